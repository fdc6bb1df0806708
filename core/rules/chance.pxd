# Dice, demand tiles and the deck: the outcomes, their weights, and what follows each.
#
# A game opens with the Governor's roll, the Smuggler's, both demands, and a card for each seat.

from ..rng cimport Rng, below
from .belongings cimport copies_of, count_cards, draw_card, holds, receive_card
from .bits cimport bit, has
from .event cimport DEMAND, DREW, Event, event, roll
from .goods cimport Goods
from .offers cimport offer_with
from .state cimport (
    CARD_KINDS, DEALING, DEMAND_TILES, MOVING, Market, ROLLING_ACTION, ROLLING_GOVERNOR,
    ROLLING_NEUTRAL, ROLLING_SMUGGLER, SHOWING_LARGE, SHOWING_SMALL, State, VISITING,
)
from .tables cimport PRINTED
from .tiles cimport roll_for_action
from .travel cimport move_neutral


cdef inline Event* offer_outcomes(State* game, Event* out) noexcept nogil:
    cdef int card, low_die, high_die
    if game.step == DEALING:
        for card in range(CARD_KINDS):
            out = offer_with(out, DREW, card, holds(game.unseen, card))
    elif game.step in (SHOWING_LARGE, SHOWING_SMALL):
        out = offer_demands(game, out)
    else:
        for low_die in range(1, 7):
            for high_die in range(low_die, 7):
                out[0] = roll(low_die, high_die)
                out += 1
    return out


cdef inline Event* offer_demands(State* game, Event* out) noexcept nogil:
    cdef int tile, market = game.step - SHOWING_LARGE
    cdef unsigned shown = 0
    for tile in range(game.markets[market].shown):
        shown |= bit(game.markets[market].order[tile])
    for tile in range(DEMAND_TILES):
        out = offer_with(out, DEMAND, PRINTED.demands[market][tile], not has(shown, tile))
    return out


cdef inline int count_chances(const State* game) noexcept nogil:
    # How many equally likely ways the pending chance event has to fall.
    if game.step == DEALING:
        return count_cards(game.unseen)
    if game.step in (SHOWING_LARGE, SHOWING_SMALL):
        return DEMAND_TILES - game.markets[game.step - SHOWING_LARGE].shown
    return 36


cdef inline Event outcome(State* game, int chance) noexcept nogil:
    # The event for one of those ways, from 0.
    cdef Event demands[DEMAND_TILES + 1]
    cdef int card, index = 0
    if game.step == DEALING:
        for card in range(CARD_KINDS):
            chance -= copies_of(game.unseen, card)
            index += chance >= 0
        return event(DREW, index)
    if game.step in (SHOWING_LARGE, SHOWING_SMALL):
        offer_demands(game, demands)
        return demands[chance]
    return roll(1 + chance // 6, 1 + chance % 6)


cdef inline Event sample_outcome(State* game, Rng* rng) noexcept nogil:
    return outcome(game, below(rng, count_chances(game)))


cdef inline void apply_roll(State* game, int low_die, int high_die) noexcept nogil:
    if game.step == ROLLING_ACTION:
        roll_for_action(game, low_die, high_die)
    elif game.step == ROLLING_NEUTRAL:
        move_neutral(game, low_die + high_die)
    elif game.step == ROLLING_GOVERNOR:
        game.governor = low_die + high_die
        game.step = ROLLING_SMUGGLER if game.setting_up else VISITING
    else:
        game.smuggler = low_die + high_die
        game.step = SHOWING_LARGE if game.setting_up else VISITING


cdef inline void show_demand(State* game, Goods demand) noexcept nogil:
    cdef int tile = 0, market = game.step - SHOWING_LARGE
    cdef Market* stack = &game.markets[market]
    while PRINTED.demands[market][tile] != demand:
        tile += 1
    stack.top = stack.shown
    stack.order[stack.top] = tile
    stack.shown += 1
    if not game.setting_up:
        game.step = VISITING
    elif game.step == SHOWING_LARGE:
        game.step = SHOWING_SMALL
    else:
        draw_card(game, MOVING)


cdef inline void deal(State* game, int card) noexcept nogil:
    receive_card(game, card)
    if game.setting_up:
        game.seat = (game.seat + 1) % game.seats
        game.setting_up = game.seat != 0
        if game.setting_up:
            draw_card(game, MOVING)
