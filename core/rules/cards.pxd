# The bonus cards: when each may be played, then what it does. `cards` is from `may_hold`.

from .belongings cimport any_of, collect_assistant, holds, put_on_pile
from .encounters cimport close_action, return_family
from .event cimport (
    Event, PLAY_FAMILY_CARD, PLAY_FAMILY_LIRA, PLAY_FAR, PLAY_FETCH, PLAY_GEM, PLAY_GOOD,
    PLAY_LIRA, PLAY_MAIL, PLAY_SELL, PLAY_STAY, PLAY_SULTAN,
)
from .goods cimport one
from .offers cimport offer, offer_goods_with_room, offer_places
from .places cimport can_buy, can_deliver
from .state cimport (
    ACTION, Card, Cards, FAMILY_CARD, FAR_CARD, FETCH_CARD, FOLLOW_UP, GEMSTONE_DEALER, GEM_CARD,
    GOOD_CARD, LIRA_CARD, MAIL_CARD, NEAR, POLICE_STATION, POST_OFFICE, Reach, SELL_CARD,
    SENT_FAMILY, SMALL_MARKET, STAY_CARD, SULTANS_PALACE, SULTAN_CARD, State, USED_SELL_CARD,
    mover,
)
from .tables cimport PRINTED


# At any time. The first two also settle.

cdef inline Event* offer_settling_cards(State* game, Event* out, Cards cards) noexcept nogil:
    out = offer(out, PLAY_LIRA, holds(cards, LIRA_CARD))
    if holds(cards, GOOD_CARD):
        out = offer_goods_with_room(out, PLAY_GOOD, mover(game))
    return out


cdef inline Event* offer_any_time_cards(State* game, Event* out, Cards cards) noexcept nogil:
    cdef bint can_return = holds(cards, FAMILY_CARD) & (mover(game).family != POLICE_STATION)
    if not cards & (any_of(LIRA_CARD) | any_of(GOOD_CARD)) | can_return:
        return out
    out = offer(out, PLAY_FAMILY_LIRA, can_return)
    out = offer(out, PLAY_FAMILY_CARD, can_return)
    return offer_settling_cards(game, out, cards)


cdef inline void play_lira(State* game) noexcept nogil:
    put_on_pile(game, LIRA_CARD)
    mover(game).lira += PRINTED.card_lira


cdef inline void play_good(State* game, int good) noexcept nogil:
    put_on_pile(game, GOOD_CARD)
    mover(game).goods += one(good)


cdef inline void play_family(State* game, bint for_card) noexcept nogil:
    put_on_pile(game, FAMILY_CARD)
    if game.turn.done & SENT_FAMILY:
        close_action(game)
    return_family(game, game.seat, for_card)


# Before moving

cdef inline Event* offer_travel_cards(State* game, Event* out, Cards cards) noexcept nogil:
    if not cards & (any_of(FAR_CARD) | any_of(STAY_CARD) | any_of(FETCH_CARD)):
        return out
    cdef bint unchanged = game.turn.reach == NEAR
    out = offer(out, PLAY_FAR, holds(cards, FAR_CARD) & unchanged)
    out = offer(out, PLAY_STAY, holds(cards, STAY_CARD) & unchanged)
    if holds(cards, FETCH_CARD):
        out = offer_places(out, PLAY_FETCH, mover(game).assistants)
    return out


cdef inline void play_reach(State* game, Card card, Reach reach) noexcept nogil:
    put_on_pile(game, card)
    game.turn.reach = reach


cdef inline void play_fetch(State* game, int place) noexcept nogil:
    put_on_pile(game, FETCH_CARD)
    collect_assistant(mover(game), place)


# While the action is open

cdef inline Event* offer_sell_card(State* game, Event* out, Cards cards) noexcept nogil:
    return offer(
        out,
        PLAY_SELL,
        holds(cards, SELL_CARD) & (game.turn.site == SMALL_MARKET) & (mover(game).goods != 0)
        & (game.turn.done & USED_SELL_CARD == 0),
    )


cdef inline void play_sell(State* game) noexcept nogil:
    put_on_pile(game, SELL_CARD)
    game.turn.done |= USED_SELL_CARD


# As a follow-up

cdef inline Event* offer_repeating_cards(State* game, Event* out, Cards cards) noexcept nogil:
    if game.turn.site == SULTANS_PALACE:
        return offer(out, PLAY_SULTAN, holds(cards, SULTAN_CARD) and can_deliver(game))
    if game.turn.site == GEMSTONE_DEALER:
        return offer(out, PLAY_GEM, holds(cards, GEM_CARD) and can_buy(game))
    return offer(out, PLAY_MAIL, holds(cards, MAIL_CARD) & (game.turn.site == POST_OFFICE))


cdef inline void play_repeat(State* game, Card card) noexcept nogil:
    put_on_pile(game, card)
    game.turn.open = game.turn.open & ~FOLLOW_UP | ACTION
