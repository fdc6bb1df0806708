# From the turns that each seat still needs, to who will win.

from libc.math cimport exp, hypot, sqrt

from ...rules.state cimport MAX_SEATS, SETTLING, State

# How a position looks to one seat.
cdef struct Outlook:
    float win      # its chance of winning
    float finish   # the round in which it can expect to reach the goal


cdef inline float merit(Outlook outlook, float haste) noexcept nogil:
    # `haste` is the chance of winning that the seat would give to finish a round sooner.
    return outlook.win - haste * outlook.finish


cdef inline float spread(float turns) noexcept nogil:
    # The lead, in turns, that gives odds of e to 1 when the leader is this far from the goal.
    # Luck adds up turn by turn, as a random walk does.
    return 0.01 + 0.37 * sqrt(max(turns, 0))


cdef inline Outlook outlook_of(
    const State* game, int seat, const float* turns, float doubt
) noexcept nogil:
    # `turns` is for each seat. `doubt`, in turns, widens the spread.
    cdef float finish[MAX_SEATS]
    cdef float nearest = turns[0], odds = 0
    cdef int other
    for other in range(game.seats):
        finish[other] = turns[other] - (other >= game.seat and game.step < SETTLING)
        nearest = min(nearest, turns[other])
    cdef float scale = hypot(doubt, spread(nearest))
    for other in range(game.seats):
        odds += exp(min((finish[seat] - finish[other]) / scale, 30))
    return Outlook(1 / odds, game.round + finish[seat])
