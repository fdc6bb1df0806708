# Finds the best ways to play the rest of one turn. Every bot is built on this.

from libc.stdint cimport int64_t, uint64_t

from ...game cimport Game
from ...rng cimport Rng
from ...rules.event cimport Event
from ...rules.state cimport State
from ..eval.evaluator cimport Evaluator
from ..eval.network cimport Network
from ..eval.outlook cimport Outlook
from .candidates cimport Breadth

cdef enum:
    # A turn has at most 20 cards and 16 other decisions.
    LONGEST_LINE = 40
    MOST_LINES = 24
    TRIED = 512   # actions that a plan remembers; a power of two

# Decisions up to `end`, or up to the next dice or draw that `luck.pxd` weighs.
cdef struct Line:
    Outlook outlook  # that the mover can expect after this turn
    float cost       # of that outlook
    int errand       # the same for lines that go to the same Place for the same action
    int length
    Event decisions[LONGEST_LINE]

# The best lines, best first. The caller sets the limits.
cdef struct Shortlist:
    int most
    int most_alike   # with one errand
    int size
    Line lines[MOST_LINES]

# The least cost to which an action has led so far in a plan, however it was reached.
cdef struct Tried:
    uint64_t key
    float cost

cdef struct Planner:
    Evaluator evaluator
    Breadth breadth
    float ambition       # see `outlook.pxd`
    unsigned guess       # picks the demand tiles that are yet to be shown
    int64_t judged       # positions, ever

    # The plan under way.
    int seat
    int64_t tired_at
    Shortlist* found
    Line line
    float hopeless   # the cost past which an action is not tried again
    uint64_t plans   # ever
    Tried tried[TRIED]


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

# Sets the `outlook` and `cost` of a line from elsewhere, which may stop anywhere in the turn.
cdef void appraise(Planner* planner, const State* game, Line* line) noexcept nogil

# The line's Moves as far as they are certain: up to the first real chance event.
cdef tuple moves_of(State* game, const Line* line)
