# cython: boundscheck=False, wraparound=False
# distutils: extra_compile_args = -march=native -fno-math-errno -fno-trapping-math
"""The network's first layer in floating point, forwards and backwards, for `learner.py`.

One feature in ten holds, so this adds rows where a matrix product would multiply by zeros. It goes
through the units a tile at a time, so that the weights in use fit the processor's cache. A tile
holds both factors of its pairs. The last row is the bias, as a feature that always holds.
"""

from libc.math cimport sqrtf
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from istanbul.core.bots.eval.features cimport FEATURES, FEATURE_WORDS
from istanbul.core.bots.eval.network cimport FIRST_UNITS, SATURATED, UNIT
from istanbul.core.rules.bits cimport lowest_bit

cdef enum:
    SAMPLES = 1024
    ROWS = FEATURES + 1
    WIDTH = 64
    HALF = 32
    TILES = FIRST_UNITS // WIDTH
    MOST_HOLDING = 768
    END = 0xFFFF   # of a list: see `list_rows` in network.pyx

BATCH = SAMPLES
SHAPE = (TILES, ROWS, WIDTH)


cdef class Batch:
    """What the way back needs of the way forward."""

    cdef uint16_t rows[SAMPLES][MOST_HOLDING]   # that hold in each sample
    cdef uint16_t samples[ROWS][SAMPLES + 32]   # in which each row holds; padded for the cache
    cdef int sample_count[ROWS]
    cdef float levels[TILES][SAMPLES][WIDTH]

    def forward(self, const uint8_t[:, ::1] batch, float[:, :, ::1] weights, float[:, ::1] pairs):
        cdef float sums[WIDTH]
        cdef float nothing = 0, most = <float>SATURATED / UNIT
        cdef const float* row
        cdef Py_ssize_t tile, sample, index, unit
        with nogil:
            memset(self.sample_count, 0, sizeof(self.sample_count))
            for sample in range(SAMPLES):
                self.index(sample, <const uint64_t*>&batch[sample, 0])
            for tile in range(TILES):
                for sample in range(SAMPLES):
                    for unit in range(WIDTH):
                        sums[unit] = 0
                    index = 0
                    while self.rows[sample][index] != END:
                        row = &weights[tile, self.rows[sample][index], 0]
                        index += 1
                        for unit in range(WIDTH):
                            sums[unit] += row[unit]
                    for unit in range(WIDTH):
                        self.levels[tile][sample][unit] = min(max(sums[unit], nothing), most)
                    row = self.levels[tile][sample]
                    for unit in range(HALF):
                        pairs[sample, tile * HALF + unit] = row[unit] * row[HALF + unit]

    cdef inline void index(self, Py_ssize_t sample, const uint64_t* words) noexcept nogil:
        cdef uint64_t bits
        cdef int word, row, count = 0
        for word in range(FEATURE_WORDS + 1):
            bits = words[word] if word < FEATURE_WORDS else 1
            while bits:
                row = 64 * word + lowest_bit(bits)
                bits &= bits - 1
                self.rows[sample][count] = row
                count += 1
                self.samples[row][self.sample_count[row]] = sample
                self.sample_count[row] += 1
        self.rows[sample][count] = END

    def backward(self, const float[:, ::1] at_pairs, float[:, :, ::1] slopes):
        cdef float sums[WIDTH]
        cdef float a, b, at_pair, most = <float>SATURATED / UNIT
        cdef float* level
        cdef Py_ssize_t tile, sample, row, index, unit
        with nogil:
            for tile in range(TILES):
                for sample in range(SAMPLES):
                    level = self.levels[tile][sample]
                    for unit in range(HALF):
                        a, b = level[unit], level[HALF + unit]
                        at_pair = at_pairs[sample, tile * HALF + unit]
                        level[unit] = at_pair * b * ((a > 0) & (a < most))
                        level[HALF + unit] = at_pair * a * ((b > 0) & (b < most))
                for row in range(ROWS):
                    for unit in range(WIDTH):
                        sums[unit] = 0
                    self.samples[row][self.sample_count[row]] = END
                    index = 0
                    while self.samples[row][index] != END:
                        level = self.levels[tile][self.samples[row][index]]
                        index += 1
                        for unit in range(WIDTH):
                            sums[unit] += level[unit]
                    for unit in range(WIDTH):
                        slopes[tile, row, unit] = sums[unit]


def descend(float[:, ::1] state, float rate, float kept):
    """A step of AdamW. The rows are the weights, their slopes, and the slopes' two moments."""
    cdef float* weights = &state[0, 0]
    cdef float* slopes = &state[1, 0]
    cdef float* momentum = &state[2, 0]
    cdef float* variance = &state[3, 0]
    cdef float slope, fast = 0.1, slow = 0.001, least = 1e-6
    cdef float tiny = 1e-12  # keeps unused weights out of slow subnormal arithmetic
    cdef Py_ssize_t index
    with nogil:
        for index in range(state.shape[1]):
            slope = slopes[index] + tiny
            momentum[index] += fast * (slope - momentum[index])
            variance[index] += slow * (slope * slope - variance[index])
            weights[index] = (
                kept * weights[index] - rate * momentum[index] / (sqrtf(variance[index]) + least)
            )
