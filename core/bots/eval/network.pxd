# A small neural network that gives a seat's chance of winning, and the turns that it needs.
#
# Its first layer is a sum of one row for each feature that holds. Positions that are judged one
# after another share most features, so only the rows that differ are added or taken away. Whole
# numbers keep those sums exact, and so a result never depends on what was judged before. The
# layer's halves are then multiplied together, which lets one fact switch another on or off.

from libc.stdint cimport int16_t

from .features cimport FEATURES, Features
from .outlook cimport Outlook

cdef enum:
    FIRST_UNITS = 384
    PAIRS = 192
    SECOND_UNITS = 32
    THIRD_UNITS = 32
    OUTPUTS = 2        # the log of the odds of winning, and the turns
    UNIT = 2048        # the whole number that stands for 1.0
    SATURATED = 4095   # the most that a unit of the first layer passes on

cdef struct Weights:
    int16_t first[FEATURES][FIRST_UNITS]
    int16_t first_bias[FIRST_UNITS]
    int16_t second[SECOND_UNITS][PAIRS]
    float second_bias[SECOND_UNITS]
    float third[SECOND_UNITS][THIRD_UNITS]
    float third_bias[THIRD_UNITS]
    float last[THIRD_UNITS][OUTPUTS]
    float last_bias[OUTPUTS]

# The first layer for the features last seen. All zero is a sound start.
cdef struct Sums:
    Features seen
    int16_t units[FIRST_UNITS]


cdef class Network:
    cdef bytes data
    cdef void* memory
    cdef Weights* weights   # within `memory`, at the start of a cache line


cdef Outlook predict(const Weights* weights, Sums* sums, const Features* row) noexcept nogil
