# Every bot measures a position the same way: by a seat's `Outlook`.

from libc.stdint cimport uint64_t

from ...game cimport Game
from ...rules.state cimport MAX_SEATS, State
from .features cimport Describer
from .network cimport Network, Sums, Weights
from .outlook cimport Outlook

cdef enum:
    REMEMBERED = 2048  # positions; a power of two

cdef struct Remembered:
    uint64_t key
    Outlook outlook

cdef struct Evaluator:
    Sums sums[MAX_SEATS]
    const Weights* weights
    float learned   # the network's share in the turns, 0..1; the heuristic has the rest
    Describer describer
    Remembered remembered[REMEMBERED]


# `evaluator` must be all zero, and `network` must outlive it.
cdef void set_up_evaluator(Evaluator* evaluator, Game game, Network network, float learned)

# Between two turns, from what this seat knows. It is exact where the game leaves no doubt.
cdef Outlook evaluate(Evaluator* evaluator, const State* game, int seat) noexcept nogil

# The same for every seat, with chances that sum to 1.
cdef void evaluate_all(Evaluator* evaluator, const State* game, Outlook* outlooks) noexcept nogil

# Whether the seat's chance is past any doubt that the network could weigh.
cdef bint is_decided(const State* game, int seat) noexcept nogil
