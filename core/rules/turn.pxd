# The rules' two entrances: `generate` lists what is legal, and `apply` plays it.
#
# A turn is a move, a toll if other merchants are there, a visit (the action and the encounters, in
# the table's order) and `end`.

from . cimport cards, chance, encounters, event as kinds, places, scoring, tiles, travel
from .belongings cimport may_hold
from .event cimport END, Event, Kind, detail_of, kind_of
from .offers cimport offer
from .state cimport (
    AT_TOLL, Cards, DISCARDING, DRAWING, FAR, FAR_CARD, FOLLOW_UP, GEM_CARD, MAIL_CARD, MOVING,
    OVER, PAYING_GOVERNOR, PAYING_SMUGGLER, SETTLING, STAY, STAY_CARD, SULTAN_CARD, State,
    USING_RED_TILE, VISITING,
)


cdef inline int generate(State* game, Event* events) noexcept nogil:
    # Fills `events`, of MAX_MOVES entries, and returns how many are legal. Changes nothing.
    cdef Cards hand = may_hold(game)
    cdef Event* out = events
    if game.step == MOVING:
        out = cards.offer_travel_cards(game, travel.offer_moves(game, out), hand)
    elif game.step == VISITING:
        out = offer_visit(game, out, hand)
    elif game.step == AT_TOLL:
        out = travel.offer_toll(game, out)
    else:
        return <int>(offer_mid_step(game, out, hand) - events)
    out = cards.offer_any_time_cards(game, out, hand)
    out = tiles.offer_yellow(game, out)
    return <int>(out - events)


cdef inline Event* offer_visit(State* game, Event* out, Cards hand) noexcept nogil:
    if not game.turn.open | game.turn.to_catch:
        return offer(out, END, True)
    if encounters.can_act(game):
        out = places.offer_action(game, out)
        out = cards.offer_sell_card(game, out, hand)
    elif game.turn.open & FOLLOW_UP:
        out = cards.offer_repeating_cards(game, out, hand)
        out = tiles.offer_green(game, out)
    out = encounters.offer_encounters(game, out)
    return offer(out, END, not game.turn.to_catch)


cdef inline Event* offer_mid_step(State* game, Event* out, Cards hand) noexcept nogil:
    # The steps that any-time plays cannot interrupt.
    if game.step == DRAWING:
        return places.offer_draws(game, out)
    elif game.step == DISCARDING:
        return encounters.offer_discards(game, out)
    elif game.step == USING_RED_TILE:
        return tiles.offer_red(game, out)
    elif game.step == PAYING_GOVERNOR:
        return encounters.offer_discards(game, encounters.offer_fee(game, out))
    elif game.step == PAYING_SMUGGLER:
        return encounters.offer_gifts(game, encounters.offer_fee(game, out))
    elif game.step == SETTLING:
        return offer(cards.offer_settling_cards(game, out, hand), END, True)
    elif game.step == OVER:
        return out
    return chance.offer_outcomes(game, out)


cdef inline void apply(State* game, Event played) noexcept nogil:
    # The event must be one that `generate` listed, or `drew ?` in place of a listed card.
    cdef Kind kind = kind_of(played)
    cdef unsigned detail = detail_of(played)
    # Three events in four are one of these. Testing for them first is quicker than a jump table.
    if kind == kinds.END:
        scoring.end_turn(game)
    elif kind > kinds.MOVE_IDLE:
        apply_other(game, kind, detail)
    elif kind == kinds.MOVE:
        travel.move(game, detail)
    else:
        travel.move_idle(game, detail)


cdef inline void apply_other(State* game, Kind kind, unsigned detail) noexcept nogil:
    if kind == kinds.PAY:
        if game.step == AT_TOLL:
            travel.pay_toll(game)
        else:
            encounters.pay_fee(game)

    elif kind in (kinds.CATCH_LIRA, kinds.CATCH_CARD):
        encounters.catch_family(game, kind == kinds.CATCH_CARD)
    elif kind == kinds.GOVERNOR:
        encounters.meet_governor(game)
    elif kind == kinds.SMUGGLER:
        encounters.meet_smuggler(game, detail)
    elif kind == kinds.DISCARD:
        encounters.discard(game, detail)
    elif kind == kinds.GIVE:
        encounters.give(game, detail)

    elif kind == kinds.EXTEND:
        places.extend(game)
    elif kind == kinds.FILL:
        places.fill(game)
    elif kind == kinds.MAIL:
        places.mail(game)
    elif kind in (kinds.DRAW_DECK, kinds.DRAW_PILE):
        places.draw(game, kind == kinds.DRAW_PILE)
    elif kind == kinds.RECALL:
        places.recall(game, detail)
    elif kind == kinds.TRADE:
        places.trade(game, detail)
    elif kind == kinds.BET:
        places.bet(game, detail)
    elif kind == kinds.SELL:
        places.sell(game, detail)
    elif kind == kinds.SEND:
        places.send(game, detail)
    elif kind == kinds.DELIVER:
        places.deliver(game, detail)
    elif kind == kinds.MOSQUE:
        places.take_tile(game, detail)
    elif kind == kinds.BUY:
        places.buy(game)

    elif kind == kinds.KEEP:
        tiles.keep_dice(game)
    elif kind == kinds.REROLL:
        tiles.reroll(game)
    elif kind == kinds.FOUR:
        tiles.turn_die_to_four(game)
    elif kind == kinds.GREEN:
        tiles.use_green(game, detail)
    elif kind == kinds.YELLOW:
        tiles.use_yellow(game, detail)

    elif kind == kinds.PLAY_LIRA:
        cards.play_lira(game)
    elif kind == kinds.PLAY_GOOD:
        cards.play_good(game, detail)
    elif kind in (kinds.PLAY_FAMILY_LIRA, kinds.PLAY_FAMILY_CARD):
        cards.play_family(game, kind == kinds.PLAY_FAMILY_CARD)
    elif kind == kinds.PLAY_FAR:
        cards.play_reach(game, FAR_CARD, FAR)
    elif kind == kinds.PLAY_STAY:
        cards.play_reach(game, STAY_CARD, STAY)
    elif kind == kinds.PLAY_FETCH:
        cards.play_fetch(game, detail)
    elif kind == kinds.PLAY_SELL:
        cards.play_sell(game)
    elif kind == kinds.PLAY_MAIL:
        cards.play_repeat(game, MAIL_CARD)
    elif kind == kinds.PLAY_SULTAN:
        cards.play_repeat(game, SULTAN_CARD)
    elif kind == kinds.PLAY_GEM:
        cards.play_repeat(game, GEM_CARD)

    elif kind == kinds.ROLL:
        chance.apply_roll(game, detail % 8, detail // 8)
    elif kind == kinds.DEMAND:
        chance.show_demand(game, detail)
    elif kind == kinds.DREW:
        chance.deal(game, detail)
