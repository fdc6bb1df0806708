# Finds the best ways to play the rest of one turn. Every bot is built on this.

from libc.stdint cimport int64_t

from ...game cimport Game
from ...rng cimport Rng
from ...rules.event cimport Event
from ...rules.state cimport State
from ..eval.evaluator cimport Evaluator
from ..eval.network cimport Network
from .candidates cimport Breadth

cdef enum:
    # A turn has at most 20 cards and 16 other decisions.
    LONGEST_LINE = 40
    MOST_LINES = 24

# Decisions up to `end`, or up to the next dice or draw that `luck.pxd` weighs.
cdef struct Line:
    float turns      # that the mover can expect to need after this turn
    float cost       # the same, less some of the turns that its rivals then need
    int errand       # the same for lines that go to the same Place for the same action
    int length
    Event decisions[LONGEST_LINE]

# The best lines, best first. The caller sets the limits.
cdef struct Shortlist:
    int most
    int most_alike   # with one errand
    int size
    Line lines[MOST_LINES]

cdef struct Planner:
    Evaluator evaluator
    Breadth breadth
    float rival_weight   # what a turn lost by every rival is worth, in turns of one's own
    unsigned guess       # picks the demand tiles that are yet to be shown
    int64_t judged       # positions, ever

    # The plan under way.
    int seat
    int64_t tired_at
    Shortlist* found
    Line line


cdef class Worker:
    cdef Planner planner
    cdef Network network


# A decision must be due. Finds at least one line.
cdef void plan(Planner* planner, State* game, Shortlist* found) noexcept nogil
cdef Line best_line(Planner* planner, State* game) noexcept nogil

# The best once each errand is misjudged by up to `noise` turns, the same way for the same seed.
cdef Line noisy_line(Planner* planner, State* game, float noise, Rng seed) noexcept nogil

# Plays the line, with the blurred chance in it.
cdef void follow(const Planner* planner, State* game, const Line* line) noexcept nogil

# Sets the `turns` and `cost` of a line from elsewhere, which may stop anywhere in the turn.
cdef void appraise(Planner* planner, const State* game, Line* line) noexcept nogil

# The line's Moves as far as they are certain: up to the first real chance event.
cdef tuple moves_of(State* game, const Line* line)
