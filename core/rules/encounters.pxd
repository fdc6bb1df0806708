# Family members, the Governor and the Smuggler, and their order with the Place's action.

from .belongings cimport cards_to_draw, draw_card, holds, may_hold, put_on_pile
from .bits cimport bit, lowest_bit
from .event cimport (
    CATCH_CARD, CATCH_LIRA, DISCARD, Event, GIVE, GOVERNOR, PAY, PLAY_LIRA, SMUGGLER,
)
from .goods cimport GOOD_KINDS, count_of, one
from .offers cimport offer, offer_goods_with_room, offer_with
from .state cimport (
    ACTION, CARD_KINDS, Cards, FOLLOW_UP, GOVERNOR_HERE, LIRA_CARD, MAX_SEATS, PAYING_GOVERNOR,
    PAYING_SMUGGLER, POLICE_STATION, ROLLING_GOVERNOR, ROLLING_SMUGGLER, SMUGGLER_HERE, State,
    Step, VISITING, mover,
)
from .tables cimport PRINTED


cdef inline void begin_visit(State* game) noexcept nogil:
    cdef int seat, here = game.turn.site
    cdef unsigned families = 0
    for seat in range(MAX_SEATS):
        families |= (game.players[seat].family == here) << seat
    game.turn.to_catch = 0 if here == POLICE_STATION else families & ~bit(game.seat)
    game.turn.open = (
        ACTION | GOVERNOR_HERE * (game.governor == here) | SMUGGLER_HERE * (game.smuggler == here)
    )
    game.step = VISITING


cdef inline bint can_act(const State* game) noexcept nogil:
    return game.turn.open & ACTION != 0 and (not game.turn.to_catch or game.action_first)


cdef inline void begin_action(State* game) noexcept nogil:
    # Where encounters come first, acting closes them.
    game.turn.open &= GOVERNOR_HERE | SMUGGLER_HERE if game.action_first else 0


cdef inline void begin_encounter(State* game) noexcept nogil:
    # Where the action comes first, any encounter closes it.
    if game.action_first:
        close_action(game)


cdef inline void close_action(State* game) noexcept nogil:
    game.turn.open &= ~(ACTION | FOLLOW_UP)


cdef inline Event* offer_encounters(State* game, Event* out) noexcept nogil:
    if game.turn.to_catch:
        out = offer(out, CATCH_LIRA, True)
        out = offer(out, CATCH_CARD, cards_to_draw(game) > 0)
    if game.turn.open & (GOVERNOR_HERE | SMUGGLER_HERE):
        if game.turn.open & GOVERNOR_HERE:
            out = offer(out, GOVERNOR, cards_to_draw(game) > 0)
        if game.turn.open & SMUGGLER_HERE:
            out = offer_goods_with_room(out, SMUGGLER, mover(game))
    return out


cdef inline void catch_family(State* game, bint for_card) noexcept nogil:
    # The lowest seat first.
    begin_encounter(game)
    cdef int seat = lowest_bit(game.turn.to_catch)
    game.turn.to_catch &= ~bit(seat)
    return_family(game, seat, for_card)


cdef inline void return_family(State* game, int seat, bint for_card) noexcept nogil:
    game.players[seat].family = POLICE_STATION
    if for_card:
        draw_card(game, <Step>game.step)
    else:
        mover(game).lira += PRINTED.catch_reward


cdef inline void meet_governor(State* game) noexcept nogil:
    begin_encounter(game)
    game.turn.open &= ~GOVERNOR_HERE
    draw_card(game, PAYING_GOVERNOR)


cdef inline void meet_smuggler(State* game, int good) noexcept nogil:
    begin_encounter(game)
    game.turn.open &= ~SMUGGLER_HERE
    mover(game).goods += one(good)
    game.step = PAYING_SMUGGLER


cdef inline Event* offer_fee(State* game, Event* out) noexcept nogil:
    out = offer(out, PAY, mover(game).lira >= PRINTED.fee)
    return offer(out, PLAY_LIRA, holds(may_hold(game), LIRA_CARD))


cdef inline Event* offer_discards(State* game, Event* out) noexcept nogil:
    cdef Cards cards = may_hold(game)
    cdef int card
    for card in range(CARD_KINDS):
        out = offer_with(out, DISCARD, card, holds(cards, card))
    return out


cdef inline Event* offer_gifts(State* game, Event* out) noexcept nogil:
    cdef int good
    for good in range(GOOD_KINDS):
        out = offer_with(out, GIVE, good, count_of(mover(game).goods, good) > 0)
    return out


cdef inline void pay_fee(State* game) noexcept nogil:
    mover(game).lira -= PRINTED.fee
    game.step = ROLLING_GOVERNOR if game.step == PAYING_GOVERNOR else ROLLING_SMUGGLER


cdef inline void discard(State* game, int card) noexcept nogil:
    # To the Governor, or at the Caravansary.
    put_on_pile(game, card)
    game.step = ROLLING_GOVERNOR if game.step == PAYING_GOVERNOR else VISITING


cdef inline void give(State* game, int good) noexcept nogil:
    mover(game).goods -= one(good)
    game.step = ROLLING_SMUGGLER
