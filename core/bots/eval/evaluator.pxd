# Every bot measures a position the same way: by the turns that a seat still needs to reach the
# goal. Fewer is better. What would win a tie-break counts as a fraction of a turn saved.

from libc.stdint cimport uint64_t

from ...game cimport Game
from ...rules.state cimport MAX_SEATS, State
from .features cimport Features
from .network cimport Network, Sums, Weights

cdef enum:
    REMEMBERED = 4096  # positions; a power of two

cdef struct Verdict:
    uint64_t key
    float turns

cdef struct Evaluator:
    const Weights* weights
    float learned          # the network's share of a verdict, 0..1; the heuristic has the rest
    int printed            # which printed layout this is, or -1
    Features table
    Sums sums[MAX_SEATS]
    Verdict verdicts[REMEMBERED]


# `evaluator` must be all zero, and `network` must outlive it.
cdef void set_up_evaluator(Evaluator* evaluator, Game game, Network network, float learned)

cdef Features features_of(const Evaluator* evaluator, const State* game, int seat) noexcept nogil

# Between two turns, for a seat that is short of the goal.
cdef float estimate(Evaluator* evaluator, const State* game, int seat) noexcept nogil

# The same for any seat, and exact for one that has played its last turn.
cdef float turns_to_go(Evaluator* evaluator, const State* game, int seat) noexcept nogil
