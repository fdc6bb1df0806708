from libc.stdint cimport int64_t, uint64_t

from .rules.state cimport State

# Plays to the end, uniformly among the legal moves, and returns the number of events. The checked
# build stops early at a broken invariant.
cdef int64_t play_out(State* played, uint64_t seed) noexcept nogil

cdef extern from *:
    """
    #ifndef ISTANBUL_CHECKED
    #define ISTANBUL_CHECKED 0
    #endif
    """
    const bint CHECKED "ISTANBUL_CHECKED"
