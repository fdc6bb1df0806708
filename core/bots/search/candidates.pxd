# Which legal decisions deserve a thought.
#
# Most ways to play a turn differ only in when a card is played, or are plainly wasteful. So a
# card waits for the moment that it is needed, and what can be done at any time waits for the end.

from ...rules cimport event as kinds
from ...rules.belongings cimport copies_of, holds
from ...rules.bits cimport bit, count_bits, has
from ...rules.encounters cimport can_act
from ...rules.event cimport Event, Kind, detail_of, kind_of
from ...rules.goods cimport FABRIC, Goods, JEWEL, count_of, one, total
from ...rules.places cimport demand_at, sellable
from ...rules.state cimport (
    AT_TOLL, BLACK_MARKET, CARD_KINDS, FABRIC_WAREHOUSE, FAMILY_CARD, FAR_CARD, FETCH_CARD,
    FOLLOW_UP, FOUNTAIN, FRUIT_WAREHOUSE, GEMSTONE_DEALER, GEM_CARD, GOOD_CARD, GREAT_MOSQUE,
    GREEN_TILE, LARGEST_SALE, LARGE_MARKET, LIRA_CARD, MAIL_CARD, MAX_NEUTRALS, MOVING, NEAR,
    POLICE_STATION, POST_OFFICE, Places, Player, SELL_CARD, SETTLING, SMALL_MARKET, SMALL_MOSQUE,
    STAY_CARD, SULTANS_PALACE, SULTAN_CARD, State, TEA_HOUSE, USED_SELL_CARD, VISITING, WAINWRIGHT,
    YELLOW_TILE, mover,
)
from ...rules.tables cimport PRINTED
from ...rules.travel cimport toll_due
from ...rules.turn cimport generate
from ..eval.needs cimport purse, short_of_delivery, short_of_tile

cdef enum:
    TIMID_BET = 6  # lower ones are only for the last few lira of a price

cdef enum Breadth:
    NAIVE      # as PLAIN, and the family member stays at home
    PLAIN      # no Governor, no Smuggler, and only the simplest cards
    USUAL
    THOROUGH   # every sale, recall, bet and gift too


cdef inline int list_candidates(State* game, Breadth breadth, Event* events) noexcept nogil:
    # As `generate`, but fewer: always at least one.
    cdef int index, kept = 0, count = generate(game, events)
    if game.step == SETTLING:
        return 1  # cards are listed first, and each improves the tie-break
    for index in range(count):
        if is_candidate(game, events[index], breadth):
            events[kept] = events[index]
            kept += 1
    return kept if kept else 1


cdef inline bint is_candidate(State* game, Event decision, Breadth breadth) noexcept nogil:
    cdef Player* me = mover(game)
    cdef Kind kind = kind_of(decision)
    cdef unsigned detail = detail_of(decision)
    if kind == kinds.MOVE:
        return True
    elif kind == kinds.MOVE_IDLE:
        return game.turn.reach == NEAR and (me.stack <= 1 or has(occupied(game), detail))
    elif kind == kinds.END:
        return not wastes_action(game) and (game.step != AT_TOLL or me.lira < toll_due(game))
    elif kind in (kinds.CATCH_LIRA, kinds.CATCH_CARD):
        return not (game.action_first and wastes_action(game))
    elif kind in (kinds.GOVERNOR, kinds.SMUGGLER):
        return breadth > PLAIN and not (game.action_first and wastes_action(game))
    elif kind == kinds.DISCARD:
        return holds(me.hand, detail) or <int>detail == least_missed(game)
    elif kind == kinds.GIVE:
        return breadth == THOROUGH or <int>detail == most_plentiful(me.goods)
    elif kind == kinds.BET:
        return breadth == THOROUGH or detail >= TIMID_BET or brings_a_purchase(game, detail)
    elif kind == kinds.RECALL:
        return breadth == THOROUGH or count_bits(me.assistants & ~detail) <= (breadth == USUAL)
    elif kind == kinds.SELL:
        return breadth == THOROUGH or (
            total(detail) + (breadth == USUAL) >= min(total(sellable(game)), LARGEST_SALE)
        )
    elif kind == kinds.SEND:
        return breadth != NAIVE
    elif kind == kinds.YELLOW:
        return game.step == MOVING and not me.stack
    elif kind >= kinds.PLAY_LIRA:
        return is_card_needed(game, kind, detail, breadth)
    return True


cdef inline bint is_afterthought(State* game, Event decision) noexcept nogil:
    # What is worth trying just before `end`.
    if kind_of(decision) in (kinds.PLAY_FAMILY_LIRA, kinds.PLAY_FAMILY_CARD):
        return holds(mover(game).hand, FAMILY_CARD)
    return kind_of(decision) == kinds.YELLOW


cdef inline bint leads_to_encounter(State* game, Event decision) noexcept nogil:
    if kind_of(decision) == kinds.MOVE:
        return detail_of(decision) in (game.governor, game.smuggler)
    return kind_of(decision) in (kinds.GOVERNOR, kinds.SMUGGLER, kinds.YELLOW)


cdef inline bint may_open_a_way(State* game, Event decision) noexcept nogil:
    # Whether it could allow an action that is not to be had without it.
    if kind_of(decision) == kinds.SMUGGLER:
        return can_act(game) and LARGE_MARKET <= game.turn.site <= GREAT_MOSQUE
    return kind_of(decision) != kinds.GOVERNOR


cdef inline bint is_routine(State* game, Event decision) noexcept nogil:
    # Whether it takes or forgoes an action, and is worth much the same whatever came before it.
    if game.step != VISITING or not can_act(game):
        return False
    return kind_of(decision) == kinds.END or kinds.FILL <= kind_of(decision) <= kinds.SELL


cdef inline bint is_card_needed(State* game, Kind kind, int good, Breadth breadth) noexcept nogil:
    # The rules also offer whatever an unknown card could be, which no plan may count on.
    cdef Player* me = mover(game)
    if kind == kinds.PLAY_LIRA:
        return holds(me.hand, LIRA_CARD) and is_short_of_lira(game)
    elif kind == kinds.PLAY_GOOD:
        return holds(me.hand, GOOD_CARD) and is_short_of(game, good)
    elif kind == kinds.PLAY_MAIL:
        return holds(me.hand, MAIL_CARD)
    elif kind == kinds.PLAY_SULTAN:
        return holds(me.hand, SULTAN_CARD)
    elif kind == kinds.PLAY_GEM:
        return holds(me.hand, GEM_CARD)
    elif breadth <= PLAIN:
        return False
    elif kind == kinds.PLAY_FAR:
        return holds(me.hand, FAR_CARD)
    elif kind == kinds.PLAY_STAY:
        return holds(me.hand, STAY_CARD)
    elif kind == kinds.PLAY_FETCH:
        return holds(me.hand, FETCH_CARD) and not me.stack and game.turn.reach == NEAR
    elif kind == kinds.PLAY_SELL:
        return holds(me.hand, SELL_CARD)
    return holds(me.hand, FAMILY_CARD) and (
        game.turn.site == POLICE_STATION and can_act(game)
        or kind == kinds.PLAY_FAMILY_LIRA and is_short_of_lira(game)
    )


cdef inline Places occupied(State* game) noexcept nogil:
    cdef Places found = 0
    cdef int index
    for index in range(game.seats):
        found |= bit(game.players[index].place)
    for index in range(MAX_NEUTRALS):
        found |= bit(game.neutrals[index])
    return found


cdef inline bint wastes_action(State* game) noexcept nogil:
    # Whether an action is open that can only do good.
    cdef int site = game.turn.site
    return can_act(game) and (
        FABRIC_WAREHOUSE <= site <= POST_OFFICE
        or site in (BLACK_MARKET, TEA_HOUSE)
        or site == FOUNTAIN and not mover(game).stack
    )


cdef inline bint brings_a_purchase(State* game, int lira) noexcept nogil:
    lira += purse(mover(game))
    return lira == game.gem_price or lira == PRINTED.extension_price


cdef inline int most_plentiful(Goods goods) noexcept nogil:
    # A jewel only if there is nothing else.
    cdef int good, most = FABRIC
    for good in range(<int>JEWEL):
        if count_of(goods, good) > count_of(goods, most):
            most = good
    return most if count_of(goods, most) else <int>JEWEL


cdef inline int least_missed(State* game) noexcept nogil:
    # A face to give to an unknown card that is thrown away, or -1.
    cdef int card, step
    for step in range(CARD_KINDS if mover(game).unknown else 0):
        card = (FETCH_CARD + step) % CARD_KINDS
        if holds(game.unseen, card) and not holds(mover(game).hand, card):
            return card
    return -1


cdef inline int next_expense(State* game) noexcept nogil:
    cdef Player* me = mover(game)
    cdef int site = game.turn.site
    if game.step == MOVING:
        return PRINTED.fee if me.tiles & YELLOW_TILE and not me.stack else 0
    if game.step == AT_TOLL:
        return toll_due(game)
    if game.step != VISITING:
        return PRINTED.fee
    if site == WAINWRIGHT and can_act(game) and me.capacity < PRINTED.full_capacity:
        return PRINTED.extension_price
    if site == GEMSTONE_DEALER and can_act_or_repeat(game, GEM_CARD):
        return game.gem_price if game.gem_price <= PRINTED.last_gem_price else 0
    if FABRIC_WAREHOUSE <= site <= FRUIT_WAREHOUSE and game.turn.open & FOLLOW_UP:
        return PRINTED.fee if me.tiles & GREEN_TILE else 0
    return 0


cdef inline bint is_short_of_lira(State* game) noexcept nogil:
    # And only by what the cards in hand could make up.
    cdef Player* me = mover(game)
    cdef int within_reach = purse(me) + PRINTED.catch_reward * holds(me.hand, FAMILY_CARD)
    return me.lira < next_expense(game) <= within_reach


cdef inline bint can_act_or_repeat(State* game, int card) noexcept nogil:
    return can_act(game) or game.turn.open & FOLLOW_UP and holds(mover(game).hand, card)


cdef inline bint is_short_of(State* game, int good) noexcept nogil:
    # Whether one more of this good would help with the action at hand.
    cdef Player* me = mover(game)
    cdef int missing, site = game.turn.site, cards = copies_of(me.hand, GOOD_CARD)
    if site == SULTANS_PALACE and can_act_or_repeat(game, SULTAN_CARD):
        missing = short_of_delivery(me.goods, game.delivery)
        return short_of_delivery(me.goods + one(good), game.delivery) < missing <= cards
    if not can_act(game):
        return False
    if site in (SMALL_MOSQUE, GREAT_MOSQUE):
        return good // 2 == site - SMALL_MOSQUE and 0 < short_of_tile(game, me, good) <= cards
    if site in (LARGE_MARKET, SMALL_MARKET) and total(sellable(game)) < LARGEST_SALE:
        return game.turn.done & USED_SELL_CARD or (
            count_of(me.goods, good) < count_of(demand_at(game, site - LARGE_MARKET), good)
        )
    return False
