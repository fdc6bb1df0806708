# The move and the toll.

from .bits cimport bit, has, lowest_bit, only_if
from .encounters cimport begin_visit
from .event cimport END, Event, MOVE, MOVE_IDLE, PAY
from .offers cimport offer, offer_places
from .state cimport (
    AT_TOLL, FOUNTAIN, MAX_NEUTRALS, MAX_SEATS, Places, Player, ROLLING_NEUTRAL, STAY, State,
    VISITING, mover,
)
from .tables cimport PRINTED


cdef inline Places in_reach(State* game) noexcept nogil:
    cdef int here = mover(game).place
    return bit(here) if game.turn.reach == STAY else game.reach[here][game.turn.reach]


cdef inline Event* offer_moves(State* game, Event* out) noexcept nogil:
    cdef Player* me = mover(game)
    cdef Places reach = in_reach(game)
    cdef Places staffed = only_if(me.stack > 0, reach) | me.assistants | bit(FOUNTAIN)
    out = offer_places(out, MOVE, reach & staffed)
    return offer_places(out, MOVE_IDLE, reach & ~bit(FOUNTAIN))


cdef inline void move(State* game, int place) noexcept nogil:
    cdef Player* me = mover(game)
    me.place = game.turn.site = place
    if place != FOUNTAIN:
        # Collect the assistant who is there, or else leave one.
        me.stack += 1 if has(me.assistants, place) else -1
        me.assistants ^= bit(place)
        if toll_due(game):
            game.step = AT_TOLL
            return
    begin_visit(game)


cdef inline void move_idle(State* game, int place) noexcept nogil:
    mover(game).place = game.turn.site = place
    game.step = VISITING


cdef inline int toll_due(State* game) noexcept nogil:
    # Empty seats and absent neutral merchants are NOWHERE, so they need no test of their own.
    cdef int index, here = game.turn.site, others = -1
    for index in range(MAX_SEATS):
        others += game.players[index].place == here
    for index in range(MAX_NEUTRALS):
        others += game.neutrals[index] == here
    return others * PRINTED.toll


cdef inline Event* offer_toll(State* game, Event* out) noexcept nogil:
    out = offer(out, PAY, mover(game).lira >= toll_due(game))
    return offer(out, END, True)


cdef inline void pay_toll(State* game) noexcept nogil:
    cdef int index, here = game.turn.site
    mover(game).lira -= toll_due(game)
    for index in range(MAX_SEATS):
        game.players[index].lira += (
            PRINTED.toll * ((game.players[index].place == here) & (index != game.seat))
        )
    for index in range(MAX_NEUTRALS):
        game.turn.to_scatter |= (game.neutrals[index] == here) << index
    after_toll(game)


cdef inline void move_neutral(State* game, int place) noexcept nogil:
    game.neutrals[lowest_bit(game.turn.to_scatter)] = place
    game.turn.to_scatter &= game.turn.to_scatter - 1
    after_toll(game)


cdef inline void after_toll(State* game) noexcept nogil:
    if game.turn.to_scatter:
        game.step = ROLLING_NEUTRAL
    else:
        begin_visit(game)
