"""Random games, whole in C.

This loop has a module to itself: as their only caller, it gets the rules compiled into it.
"""

from .rng cimport Rng, below, next_random
from .rules.chance cimport sample_outcome
from .rules.event cimport Event, MAX_MOVES
from .rules.invariants cimport broken_invariant
from .rules.state cimport OVER, is_chance
from .rules.turn cimport apply, generate


cdef int64_t play_out(State* played, uint64_t seed) noexcept nogil:
    # Locals cannot alias each other, which spares the compiler many loads.
    cdef State game = played[0]
    cdef Rng rng = next_random(&seed)
    cdef Event events[MAX_MOVES]
    cdef int64_t count = 0
    cdef Event chosen
    while game.step != OVER:
        if is_chance(&game):
            chosen = sample_outcome(&game, &rng)
        else:
            chosen = events[below(&rng, generate(&game, events))]
        apply(&game, chosen)
        count += 1
        if CHECKED and broken_invariant(&game):
            break
    played[0] = game
    return count


def is_checked():
    """Whether this build tests the invariants after every event."""
    return CHECKED
