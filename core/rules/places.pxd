# The action of each Place, in the order of their numbers: when it is legal, then what it does.

from .belongings cimport (
    cards_to_draw, collect_assistant, draw_card, gain, take_from_pile, what_fits,
)
from .bits cimport bit, has, lowest_bit
from .encounters cimport begin_action
from .event cimport (
    BET, BUY, DELIVER, DRAW_DECK, DRAW_PILE, EXTEND, Event, FILL, MAIL, MOSQUE, RECALL, SELL, SEND,
    TRADE,
)
from .goods cimport (
    FABRIC, FRUIT, GOOD_KINDS, Goods, JEWEL, SPICE, count_of, covers, one, smaller_counts, total,
)
from .offers cimport offer, offer_places, offer_with
from .state cimport (
    ACTION, BLACK_MARKET, CARAVANSARY, DEMAND_TILES, DISCARDING, DRAWING, FABRIC_WAREHOUSE,
    FOLLOW_UP, FOUNTAIN, FRUIT_WAREHOUSE, GEMSTONE_DEALER, GREAT_MOSQUE, HIGHEST_ROLL,
    LARGEST_SALE, LARGE_MARKET, LOWEST_BET, MAIL_LINE_COUNT, Market, PLACE_COUNT, POLICE_STATION,
    POST_OFFICE, Places, Player, ROLLING_ACTION, SENT_FAMILY, SHOWING_LARGE, SMALL_MARKET,
    SMALL_MOSQUE, SPICE_WAREHOUSE, SULTANS_PALACE, State, Step, TEA_HOUSE, USED_SELL_CARD,
    VISITING, WAINWRIGHT, mover,
)
from .tables cimport PRINTED


cdef inline Event* offer_action(State* game, Event* out) noexcept nogil:
    cdef int site = game.turn.site
    if site == WAINWRIGHT:
        return offer(out, EXTEND, can_extend(game))
    elif site in (FABRIC_WAREHOUSE, SPICE_WAREHOUSE, FRUIT_WAREHOUSE):
        return offer(out, FILL, True)
    elif site == POST_OFFICE:
        return offer(out, MAIL, True)
    elif site == CARAVANSARY:
        return offer_draws(game, out) if cards_to_draw(game) >= 2 else out
    elif site == FOUNTAIN:
        return offer_recalls(game, out)
    elif site == BLACK_MARKET:
        return offer_trades(out)
    elif site == TEA_HOUSE:
        return offer_bets(out)
    elif site in (LARGE_MARKET, SMALL_MARKET):
        return offer_sales(game, out)
    elif site == POLICE_STATION:
        return offer_errands(game, out)
    elif site == SULTANS_PALACE:
        return offer_deliveries(game, out)
    elif site == SMALL_MOSQUE:
        return offer_tile(game, offer_tile(game, out, FABRIC), SPICE)
    elif site == GREAT_MOSQUE:
        return offer_tile(game, offer_tile(game, out, FRUIT), JEWEL)
    elif site == GEMSTONE_DEALER:
        return offer(out, BUY, can_buy(game))
    return out


cdef inline Player* act(State* game) noexcept nogil:
    # Spends the action, and returns who takes it.
    begin_action(game)
    return mover(game)


cdef inline Player* act_with_follow_up(State* game) noexcept nogil:
    begin_action(game)
    game.turn.open |= FOLLOW_UP
    return mover(game)


# Wainwright

cdef inline bint can_extend(State* game) noexcept nogil:
    cdef Player* me = mover(game)
    return (me.lira >= PRINTED.extension_price) & (me.capacity < PRINTED.full_capacity)


cdef inline void extend(State* game) noexcept nogil:
    cdef Player* me = act(game)
    me.lira -= PRINTED.extension_price
    me.capacity += 1
    me.rubies += me.capacity == PRINTED.full_capacity


# Warehouses

cdef inline void fill(State* game) noexcept nogil:
    cdef Player* me = act_with_follow_up(game)
    me.goods += what_fits(me, me.capacity * one(game.turn.site - FABRIC_WAREHOUSE))


# Post Office

cdef inline void mail(State* game) noexcept nogil:
    cdef Player* me = act_with_follow_up(game)
    gain(game, PRINTED.mail_goods[game.mail_line])
    me.lira += PRINTED.mail_lira[game.mail_line]
    game.mail_line = (game.mail_line + 1) % MAIL_LINE_COUNT


# Caravansary

cdef inline Event* offer_draws(State* game, Event* out) noexcept nogil:
    return offer(offer(out, DRAW_DECK, True), DRAW_PILE, game.pile_size > 0)


cdef inline void draw(State* game, bint from_pile) noexcept nogil:
    cdef Step then = DRAWING if game.step == VISITING else DISCARDING
    begin_action(game)
    if from_pile:
        take_from_pile(game)
        game.step = then
    else:
        draw_card(game, then)


# Fountain

cdef inline Event* offer_recalls(State* game, Event* out) noexcept nogil:
    cdef Places away = mover(game).assistants
    cdef Places some = away
    while some:
        out = offer_with(out, RECALL, some, True)
        some = (some - 1) & away
    return out


cdef inline void recall(State* game, Places places) noexcept nogil:
    cdef Player* me = act(game)
    while places:
        collect_assistant(me, lowest_bit(places))
        places &= places - 1


# Black Market and Tea House

cdef inline Event* offer_trades(Event* out) noexcept nogil:
    cdef int good
    for good in range(GOOD_KINDS - 1):  # all but the jewel
        out = offer_with(out, TRADE, good, True)
    return out


cdef inline void trade(State* game, int good) noexcept nogil:
    begin_action(game)
    gain(game, one(good))
    game.step = ROLLING_ACTION


cdef inline Event* offer_bets(Event* out) noexcept nogil:
    cdef int number
    for number in range(LOWEST_BET, HIGHEST_ROLL + 1):
        out = offer_with(out, BET, number, True)
    return out


cdef inline void bet(State* game, int number) noexcept nogil:
    begin_action(game)
    game.turn.bet = number
    game.step = ROLLING_ACTION


cdef inline void reward_roll(State* game, int rolled) noexcept nogil:
    if game.turn.site == BLACK_MARKET:
        gain(game, PRINTED.jewels[rolled] * one(JEWEL))
    else:
        mover(game).lira += game.turn.bet if rolled >= game.turn.bet else PRINTED.lost_bet
    game.step = VISITING


# Markets: 0 is the Large one and 1 the Small

cdef inline Goods demand_at(const State* game, int market) noexcept nogil:
    return PRINTED.demands[market][game.markets[market].order[game.markets[market].top]]


cdef inline Goods sellable(State* game) noexcept nogil:
    if game.turn.done & USED_SELL_CARD:
        return mover(game).goods
    return smaller_counts(mover(game).goods, demand_at(game, game.turn.site - LARGE_MARKET))


cdef inline Event* offer_sales(State* game, Event* out) noexcept nogil:
    # Counts down through every bundle within `most`, as an odometer would.
    cdef Goods most = sellable(game)
    cdef Goods sale = most
    while sale:
        out = offer_with(out, SELL, sale, total(sale) <= LARGEST_SALE)
        sale = next_smaller_bundle(sale, most)
    return out


cdef inline Goods next_smaller_bundle(Goods bundle, Goods most) noexcept nogil:
    cdef Goods lowest = one(lowest_bit(bundle) // 4)
    return bundle - lowest + (most & (lowest - 1))


cdef inline void sell(State* game, Goods goods) noexcept nogil:
    cdef int market = game.turn.site - LARGE_MARKET
    cdef Market* stack = &game.markets[market]
    cdef Player* me = act(game)
    me.goods -= goods
    me.lira += PRINTED.payouts[market][total(goods)]
    if stack.shown < DEMAND_TILES:
        game.step = SHOWING_LARGE + market
    else:
        stack.top = (stack.top + 1) % DEMAND_TILES


# Police Station

cdef inline Event* offer_errands(State* game, Event* out) noexcept nogil:
    cdef Places everywhere = bit(PLACE_COUNT + 1) - bit(1)
    if mover(game).family != POLICE_STATION:
        return out
    return offer_places(out, SEND, everywhere & ~bit(POLICE_STATION))


cdef inline void send(State* game, int place) noexcept nogil:
    act(game).family = game.turn.site = place
    game.turn.done |= SENT_FAMILY
    game.turn.open |= ACTION


# Sultan's Palace

cdef inline bint can_deliver(State* game) noexcept nogil:
    cdef Goods goods = mover(game).goods
    return covers(goods, PRINTED.delivery_goods[game.delivery]) and total(goods) >= game.delivery


cdef inline Event* offer_deliveries(State* game, Event* out) noexcept nogil:
    if not can_deliver(game):
        return out
    cdef Goods spare = mover(game).goods - PRINTED.delivery_goods[game.delivery]
    cdef int first, second, anys = PRINTED.delivery_anys[game.delivery]
    if anys == 0:
        return offer(out, DELIVER, True)
    for first in range(GOOD_KINDS):
        if anys == 1:
            out = offer_with(out, DELIVER, one(first), covers(spare, one(first)))
            continue
        for second in range(first, GOOD_KINDS):
            out = offer_with(
                out, DELIVER, one(first) + one(second), covers(spare, one(first) + one(second))
            )
    return out


cdef inline void deliver(State* game, Goods anys) noexcept nogil:
    cdef Player* me = act_with_follow_up(game)
    me.goods -= PRINTED.delivery_goods[game.delivery] + anys
    me.rubies += 1
    game.delivery += 1


# Mosques

cdef inline int mosque_need(const State* game, int good) noexcept nogil:
    return PRINTED.mosque_needs[game.seats][game.tiles_taken[good]]


cdef inline bint can_take_tile(State* game, int good) noexcept nogil:
    cdef Player* me = mover(game)
    return (count_of(me.goods, good) >= mosque_need(game, good)) & (not has(me.tiles, good))


cdef inline Event* offer_tile(State* game, Event* out, int good) noexcept nogil:
    return offer_with(out, MOSQUE, good, can_take_tile(game, good))


cdef inline void take_tile(State* game, int good) noexcept nogil:
    cdef Player* me = act(game)
    me.goods -= one(good)
    me.tiles |= bit(good)
    me.rubies += has(me.tiles, good ^ 1)  # the other tile of this Mosque
    me.stack += good == JEWEL             # the blue tile's fifth assistant
    game.tiles_taken[good] += 1


# Gemstone Dealer

cdef inline bint can_buy(State* game) noexcept nogil:
    return (game.gem_price <= PRINTED.last_gem_price) & (mover(game).lira >= game.gem_price)


cdef inline void buy(State* game) noexcept nogil:
    cdef Player* me = act_with_follow_up(game)
    me.lira -= game.gem_price
    me.rubies += 1
    game.gem_price += 1
