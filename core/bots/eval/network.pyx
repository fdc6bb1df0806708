"""The network's weights, and its one calculation."""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from ...rules.bits cimport lowest_bit
from .features cimport FEATURE_WORDS

import struct

LAYERS = (FEATURES, FIRST_UNITS, SECOND_UNITS)
SCALE = UNIT
CEILING = SATURATED // UNIT


@cython.final
cdef class Network:
    """Weights from their bytes: the fields of `Weights` in order, each number little-endian."""

    def __cinit__(self, bytes data not None):
        if len(data) != sizeof(Weights):
            raise ValueError(f"a network takes {sizeof(Weights)} bytes, not {len(data)}")
        numbers = f"{len(data) // 2}h"
        cdef bytes native = struct.pack(f"={numbers}", *struct.unpack(f"<{numbers}", data))
        memcpy(&self.weights, <const char*>native, sizeof(Weights))


cdef inline void catch_up(const Weights* weights, Sums* sums, const Features* row) noexcept nogil:
    cdef int16_t units[FIRST_UNITS]  # a local copy, which the compiler can keep in registers
    cdef const int16_t* change
    cdef uint64_t gained, lost
    cdef int word, unit
    memcpy(units, sums.units, sizeof(units))
    for word in range(FEATURE_WORDS):
        gained = row.words[word] & ~sums.seen.words[word]
        lost = sums.seen.words[word] & ~row.words[word]
        while gained:
            change = weights.first[64 * word + lowest_bit(gained)]
            gained &= gained - 1
            for unit in range(FIRST_UNITS):
                units[unit] += change[unit]
        while lost:
            change = weights.first[64 * word + lowest_bit(lost)]
            lost &= lost - 1
            for unit in range(FIRST_UNITS):
                units[unit] -= change[unit]
    memcpy(sums.units, units, sizeof(units))
    sums.seen = row[0]


cdef float predict(const Weights* weights, Sums* sums, const Features* row) noexcept nogil:
    cdef int16_t active[FIRST_UNITS]
    cdef int16_t level, nothing = 0, most = SATURATED
    cdef int32_t second
    cdef int64_t result = <int64_t>weights.last_bias * UNIT * UNIT
    cdef int unit, index
    catch_up(weights, sums, row)
    for unit in range(FIRST_UNITS):
        level = sums.units[unit] + weights.first_bias[unit]
        level = max(level, nothing)
        active[unit] = min(level, most)
    for index in range(SECOND_UNITS):
        second = weights.second_bias[index] * UNIT
        for unit in range(FIRST_UNITS):
            second += active[unit] * weights.second[index][unit]
        result += <int64_t>max(second, 0) * weights.last[index]
    return <float>(result * (1.0 / UNIT / UNIT / UNIT))
