# What a line leads to, some turns later: an expectimax search over whole turns.

from libc.stdint cimport int64_t

from ...rng cimport Rng
from ...rules.state cimport State
from ..eval.outlook cimport Outlook
from .planner cimport Line, Planner

# What ends a search early. Several threads may share one.
cdef struct Limits:
    double deadline         # by `clock.now`
    int64_t positions       # that one search may judge
    volatile bint stopped

cdef struct Depth:
    int turns        # of the mover's own to look at, after this one
    float leeway     # how much worse than the best, in turns, the lines tried may be in all
    bint wild        # dice fall anyhow and rivals play noisily: truer, but only over many worlds

cdef struct Search:
    Planner* planner
    const Limits* limits
    Depth depth
    Rng world        # deals the rivals' unknown cards, and makes every other guess
    bint cut_short   # the outlook means nothing

    int seat
    int64_t round
    float first_sight   # the chance of winning that the line began with
    int64_t last_position


# The turns of the outlook are those needed after the present one, as a Line's are.
cdef Outlook look_ahead(Search* search, const State* view, const Line* line) noexcept nogil
