# A small neural network that says how many more turns a player needs.
#
# Its first layer is a sum of one row for each feature that holds. Positions that are judged one
# after another share most features, so only the rows that differ are added or taken away. Whole
# numbers keep those sums exact, and so a result never depends on what was judged before.

from libc.stdint cimport int16_t, int32_t

from .features cimport FEATURES, Features

cdef enum:
    FIRST_UNITS = 128
    SECOND_UNITS = 16
    UNIT = 1024        # the whole number that stands for 1.0
    SATURATED = 4096   # the most that a unit of the first layer passes on

cdef struct Weights:
    int16_t first[FEATURES][FIRST_UNITS]
    int16_t first_bias[FIRST_UNITS]
    int16_t second[SECOND_UNITS][FIRST_UNITS]
    int16_t second_bias[SECOND_UNITS]
    int16_t last[SECOND_UNITS]
    int16_t last_bias

# The first layer for the features last seen. All zero is a sound start.
cdef struct Sums:
    Features seen
    int16_t units[FIRST_UNITS]


cdef class Network:
    cdef Weights weights


cdef float predict(const Weights* weights, Sums* sums, const Features* row) noexcept nogil
