from libc.stdint cimport int64_t, uint64_t

from .rng cimport Rng
from .rules.state cimport State

# Plays to the end, uniformly among the legal moves. Returns the number of events, or -1 if the
# checked build met a broken invariant, which the game then shows.
cdef int64_t play_out(State* game, Rng* rng) noexcept nogil

# The number of event sequences of this length. Each distinct chance outcome counts once.
cdef uint64_t count_leaves(State* game, int depth) noexcept nogil

cdef extern from *:
    """
    #ifndef ISTANBUL_CHECKED
    #define ISTANBUL_CHECKED 0
    #endif
    """
    const bint CHECKED "ISTANBUL_CHECKED"
