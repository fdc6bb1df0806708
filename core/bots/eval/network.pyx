"""The network's weights, and its one calculation."""

cimport cython
from libc.math cimport exp
from libc.stdint cimport int32_t, uint64_t, uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from ...rules.bits cimport lowest_bit
from .features cimport FEATURE_WORDS

import sys
from array import array

# Built once for any processor, and once more for those with AVX2. The results are the same.
cdef extern from * nogil:
    """
    static void istanbul_forward(const void*, void*, const void*, float*);
    #if defined(__x86_64__) && defined(__GNUC__)
    #include <cpuid.h>
    __attribute__((target("avx2"), flatten))
    static void istanbul_forward_wide(const void* a, void* b, const void* c, float* d) {
        istanbul_forward(a, b, c, d);
    }
    static int istanbul_is_wide(void) {
        unsigned a, b, c, d;
        if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
        __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
        return (a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
    }
    #else
    #define istanbul_forward_wide istanbul_forward
    #define istanbul_is_wide() 0
    #endif
    """
    void forward_wide "istanbul_forward_wide"(const void*, void*, const void*, float*) noexcept
    bint is_wide "istanbul_is_wide"() noexcept

cdef enum:
    CACHE_LINE = 64
    TILE = 128        # units of the first layer that fit the processor's registers
    STRETCH = 8       # brings SATURATED to the top of 16 bits
    PAIR_UNIT = 4096  # stands for 1.0 in the high half of the product of two stretched units

cdef bint WIDE = is_wide()

LAYERS = (FEATURES, FIRST_UNITS, SECOND_UNITS, THIRD_UNITS, OUTPUTS)
SCALE = UNIT
CEILING = <double>SATURATED / UNIT
SIZE = sizeof(Weights)


@cython.final
cdef class Network:
    """Weights from their bytes: the fields of `Weights` in order, each number little-endian."""

    def __cinit__(self, bytes data not None):
        if len(data) != sizeof(Weights):
            raise ValueError(f"a network takes {sizeof(Weights)} bytes, not {len(data)}")
        self.data = data
        self.memory = malloc(sizeof(Weights) + CACHE_LINE)
        if not self.memory:
            raise MemoryError
        self.weights = <Weights*>((<uintptr_t>self.memory // CACHE_LINE + 1) * CACHE_LINE)
        whole = <char*>self.weights.second_bias - <char*>self.weights
        shorts, floats = array("h", data[:whole]), array("f", data[whole:])
        if sys.byteorder == "big":
            shorts.byteswap()
            floats.byteswap()
        for weight in floats:
            if not abs(weight) < 1e4:
                raise ValueError(f"a network cannot have a weight of {weight}")
        cdef bytes native = shorts.tobytes() + floats.tobytes()
        memcpy(self.weights, <const char*>native, sizeof(Weights))

    def __reduce__(self):
        return Network, (self.data,)

    def __dealloc__(self):
        free(self.memory)


cdef inline const int16_t** list_rows(
    const Weights* weights, int word, uint64_t bits, const int16_t** rows
) noexcept nogil:
    while bits:
        rows[0] = weights.first[64 * word + lowest_bit(bits)]
        bits &= bits - 1
        rows += 1
    return rows


cdef inline void catch_up(const Weights* weights, Sums* sums, const Features* row) noexcept nogil:
    # The lists end with NULL. With a count instead, gcc 12 interleaves the loops that read them,
    # and no longer adds many units at once.
    cdef const int16_t* gained[FEATURES + 1]
    cdef const int16_t* lost[FEATURES + 1]
    cdef const int16_t** last_gained = gained
    cdef const int16_t** last_lost = lost
    cdef const int16_t** change
    cdef int16_t units[TILE]
    cdef uint64_t seen, differing = 0
    cdef Py_ssize_t tile, unit
    cdef int word
    for word in range(FEATURE_WORDS):
        differing |= <uint64_t>(row.words[word] != sums.seen.words[word]) << word
    while differing:
        word = lowest_bit(differing)
        differing &= differing - 1
        seen, sums.seen.words[word] = sums.seen.words[word], row.words[word]
        last_gained = list_rows(weights, word, row.words[word] & ~seen, last_gained)
        last_lost = list_rows(weights, word, seen & ~row.words[word], last_lost)
    last_gained[0] = last_lost[0] = NULL
    for tile in range(FIRST_UNITS // TILE):
        for unit in range(TILE):
            units[unit] = sums.units[TILE * tile + unit]
        change = gained
        while change[0]:
            for unit in range(TILE):
                units[unit] += change[0][TILE * tile + unit]
            change += 1
        change = lost
        while change[0]:
            for unit in range(TILE):
                units[unit] -= change[0][TILE * tile + unit]
            change += 1
        for unit in range(TILE):
            sums.units[TILE * tile + unit] = units[unit]


cdef inline int16_t stretched(int16_t level) noexcept nogil:
    cdef int16_t nothing = 0, most = SATURATED
    level = max(level, nothing)
    level = min(level, most)
    return level * STRETCH


cdef inline void forward "istanbul_forward"(
    const void* any_weights, void* any_sums, const void* row, float* outputs
) noexcept nogil:
    cdef const Weights* weights = <const Weights*>any_weights
    cdef Sums* sums = <Sums*>any_sums
    cdef int16_t pairs[PAIRS]
    cdef int32_t dots[SECOND_UNITS]
    cdef float second[SECOND_UNITS]
    cdef float third[THIRD_UNITS]
    cdef int32_t a, b, c, d
    cdef float level, nothing = 0, odds = weights.last_bias[0], turns = weights.last_bias[1]
    cdef Py_ssize_t unit, index
    catch_up(weights, sums, <const Features*>row)
    for unit in range(PAIRS):
        a = stretched(sums.units[unit] + weights.first_bias[unit])
        b = stretched(sums.units[PAIRS + unit] + weights.first_bias[PAIRS + unit])
        pairs[unit] = a * b >> 16
    for index in range(0, SECOND_UNITS, 4):
        a = b = c = d = 0
        for unit in range(PAIRS):
            a += pairs[unit] * weights.second[index][unit]
            b += pairs[unit] * weights.second[index + 1][unit]
            c += pairs[unit] * weights.second[index + 2][unit]
            d += pairs[unit] * weights.second[index + 3][unit]
        dots[index], dots[index + 1], dots[index + 2], dots[index + 3] = a, b, c, d
    for index in range(SECOND_UNITS):
        level = dots[index] * <float>(1.0 / PAIR_UNIT / UNIT) + weights.second_bias[index]
        second[index] = max(level, nothing)
    for unit in range(THIRD_UNITS):
        third[unit] = weights.third_bias[unit]
    for index in range(SECOND_UNITS):
        for unit in range(THIRD_UNITS):
            third[unit] += second[index] * weights.third[index][unit]
    for unit in range(THIRD_UNITS):
        third[unit] = max(third[unit], nothing)
    for unit in range(THIRD_UNITS):
        odds += third[unit] * weights.last[unit][0]
        turns += third[unit] * weights.last[unit][1]
    outputs[0], outputs[1] = odds, turns


cdef Outlook predict(const Weights* weights, Sums* sums, const Features* row) noexcept nogil:
    cdef float outputs[OUTPUTS]
    if WIDE:
        forward_wide(weights, sums, row, outputs)
    else:
        forward(weights, sums, row, outputs)
    return Outlook(1 / (1 + exp(min(-outputs[0], 30))), outputs[1])
