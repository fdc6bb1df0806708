"""Loops over the rules that run whole in C: random games, and perft."""

from .rng cimport below
from .rules.chance cimport sample_outcome
from .rules.event cimport Event, MAX_EVENTS
from .rules.invariants cimport broken_invariant
from .rules.state cimport OVER, is_chance
from .rules.turn cimport apply, generate


cdef int64_t play_out(State* game, Rng* rng) noexcept nogil:
    cdef Event events[MAX_EVENTS]
    cdef int64_t played = 0
    cdef Event chosen
    while game.step != OVER:
        if is_chance(game):
            chosen = sample_outcome(game, rng)
        else:
            chosen = events[below(rng, generate(game, events))]
        apply(game, chosen)
        played += 1
        if CHECKED and broken_invariant(game):
            return -1
    return played


cdef uint64_t count_leaves(State* game, int depth) noexcept nogil:
    cdef Event events[MAX_EVENTS]
    cdef State child
    cdef uint64_t leaves = 0
    if depth == 0:
        return 1
    cdef int index, count = generate(game, events)
    if depth == 1:
        return count
    for index in range(count):
        child = game[0]
        apply(&child, events[index])
        leaves += count_leaves(&child, depth - 1)
    return leaves


def is_checked():
    """Whether this build tests the invariants after every event."""
    return CHECKED
