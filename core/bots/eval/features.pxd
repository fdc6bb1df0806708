# What the network is told of a position, from one seat's side: a row of yes-or-no facts.
#
#   words   0..1    2..10                            11..13       14..25
#           table   the seat, and what is on offer   only rival   or up to four, in turn order
#
# Of rivals it holds only what everyone sees. A weights file belongs to these facts in this order,
# and names them by `features_hash`, so any change here calls for training again.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from ...rules.belongings cimport copies_of, holds
from ...rules.bits cimport bit, has
from ...rules.goods cimport (
    FABRIC, FRUIT, GOOD_KINDS, Goods, JEWEL, ONE_OF_EACH, SPICE, count_of, smaller_counts, total,
)
from ...rules.places cimport demand_at, mosque_need
from ...rules.state cimport (
    CARD_KINDS, DEMAND_TILES, FAR, FAR_CARD, GEMSTONE_DEALER, GEM_CARD, GOOD_CARD, GREAT_MOSQUE,
    LARGEST_SALE, LAST_DELIVERY, MAIL_LINE_COUNT, MAX_NEUTRALS, MAX_SEATS, NEAR, PLACE_COUNT,
    POLICE_STATION, Places, Player, SMALL_MOSQUE, SULTANS_PALACE, State, WAINWRIGHT,
)
from ...rules.tables cimport PRINTED
from .needs cimport (
    kinds_covered, lacking, price_of_gems, purse, short_of_delivery, short_of_tile, within_reach,
)
from .portraits cimport PORTRAIT_WORDS, Portrait, purchases_at, refresh
from .rows cimport Writer, flags, gauge, one_of, places, writer

cdef enum:
    TABLE_WORDS = 2
    FIRST_RIVAL_WORD = 11
    FEATURE_WORDS = 26
    FEATURES = 1664
    PRINTED_LAYOUTS = 3

cdef struct Features:
    uint64_t words[FEATURE_WORDS]

# What describing one table's positions keeps from each to the next.
cdef struct Describer:
    int printed   # which printed layout this is, or -1
    uint64_t table[TABLE_WORDS]
    Portrait portraits[MAX_SEATS]


cdef inline void set_up_describer(
    Describer* describer, const State* game, int printed
) noexcept nogil:
    cdef Writer out = writer(describer.table, 0)
    cdef int place
    cdef Places near
    memset(describer, 0, sizeof(Describer))
    describer.printed = printed
    for place in range(1, PLACE_COUNT):
        near = game.reach[place][<int>NEAR] if printed < 0 else 0
        flags(&out, near >> (place + 1), PLACE_COUNT - place)
    one_of(&out, printed, PRINTED_LAYOUTS)
    one_of(&out, game.seats - 2, MAX_SEATS - 1)
    flags(&out, game.action_first, 1)


cdef inline void describe(
    Describer* describer, const State* game, int seat, Features* row
) noexcept nogil:
    # Between two turns.
    cdef Writer out = writer(row.words, 64 * TABLE_WORDS)
    cdef const Player* me = &game.players[seat]
    cdef Places near = within_reach(game, me)
    memset(row, 0, sizeof(Features))
    memcpy(row.words, describer.table, sizeof(describer.table))
    one_of(&out, describer.printed * PLACE_COUNT + me.place - 1, PRINTED_LAYOUTS * PLACE_COUNT)
    describe_pieces(&out, me, near)
    describe_belongings(&out, game, me)
    describe_offers(&out, game, me, near)
    describe_prospects(&out, game, me, near)
    describe_extras(&out, game, me)
    describe_rivals(&out, describer.portraits, game, seat, near)


cdef inline void describe_pieces(Writer* out, const Player* me, Places near) noexcept nogil:
    places(out, bit(me.place))
    places(out, near)
    places(out, me.assistants)
    places(out, me.assistants & near)
    places(out, bit(me.family))
    gauge(out, me.stack, 5)


cdef inline void describe_belongings(
    Writer* out, const State* game, const Player* me
) noexcept nogil:
    cdef int good, card
    one_of(out, purse(me), 40)
    gauge(out, purse(me) // 4, 14)
    for good in range(GOOD_KINDS):
        gauge(out, count_of(me.goods, good), 5)
    gauge(out, me.capacity - 2, 3)
    flags(out, me.tiles, GOOD_KINDS)
    gauge(out, game.goal - me.rubies, 6)
    for card in range(CARD_KINDS):
        gauge(out, copies_of(me.hand, card), 2)
    gauge(out, me.unknown, 2)


cdef inline void describe_offers(
    Writer* out, const State* game, const Player* me, Places near
) noexcept nogil:
    cdef int good, market
    gauge(out, game.gem_price - 12, 12)
    gauge(out, game.delivery - 4, 7)
    for good in range(GOOD_KINDS):
        one_of(out, -1 if has(me.tiles, good) else mosque_need(game, good) - 2, 5)
    for market in range(2):
        one_of(out, game.markets[market].order[game.markets[market].top], DEMAND_TILES)
        gauge(out, total(smaller_counts(me.goods, demand_at(game, market))), LARGEST_SALE)
    one_of(out, game.mail_line, MAIL_LINE_COUNT)
    one_of(out, game.pile[game.pile_size - 1] if game.pile_size else -1, CARD_KINDS)
    places(out, bit(game.governor))
    places(out, bit(game.smuggler))
    flags(out, has(near, game.governor) + 2 * has(near, game.smuggler), 2)


cdef inline void describe_prospects(
    Writer* out, const State* game, const Player* me, Places near
) noexcept nogil:
    # How close each source of rubies is.
    cdef bint gems_left = game.gem_price <= PRINTED.last_gem_price
    cdef int good, lira = purse(me), for_sultan = short_of_delivery(me.goods, game.delivery)
    cdef int for_tile[GOOD_KINDS]
    cdef Goods due = lacking(me.goods, PRINTED.delivery_goods[game.delivery])
    one_of(out, lira - game.gem_price + 12 if gems_left else -1, 25)
    one_of(out, (lira - price_of_gems(game, game.goal - me.rubies) + 30) // 2 - 1, 16)
    gauge(out, 7 - for_sultan, 7)
    gauge(out, 5 - short_of_delivery(me.goods, game.delivery + 1), 5)
    for good in range(GOOD_KINDS):
        for_tile[good] = short_of_tile(game, me, good)
        gauge(out, 3 - for_tile[good], 3)
        flags(out, count_of(due, good) > 0 and game.delivery <= LAST_DELIVERY, 1)
    places(out, near & (
        bit(WAINWRIGHT) * (lira >= PRINTED.extension_price and me.capacity < PRINTED.full_capacity)
        | bit(SULTANS_PALACE) * (for_sultan == 0)
        | bit(SMALL_MOSQUE) * (for_tile[<int>FABRIC] == 0 or for_tile[<int>SPICE] == 0)
        | bit(GREAT_MOSQUE) * (for_tile[<int>FRUIT] == 0 or for_tile[<int>JEWEL] == 0)
        | bit(GEMSTONE_DEALER) * (gems_left and lira >= game.gem_price)
    ))


cdef inline void describe_extras(Writer* out, const State* game, const Player* me) noexcept nogil:
    # What a card or a sale would add.
    cdef int market, sold, sale = 0, lira = purse(me)
    for market in range(2):
        sold = min(total(smaller_counts(me.goods, demand_at(game, market))), LARGEST_SALE)
        sale = max(sale, PRINTED.payouts[market][sold])
    one_of(out, (lira + sale - game.gem_price + 8) // 2, 14)
    one_of(out, total(me.goods), 14)
    flags(out, kinds_covered(me.goods, me.capacity * ONE_OF_EACH), GOOD_KINDS)
    places(out, game.reach[me.place][<int>FAR] * holds(me.hand, FAR_CARD))
    flags(out, short_of_delivery(me.goods, game.delivery) <= copies_of(me.hand, GOOD_CARD), 1)
    flags(out, holds(me.hand, GEM_CARD) and lira >= price_of_gems(game, 2), 1)
    gauge(out, me.rubies - game.goal + 1, 2)


cdef inline void describe_rivals(
    Writer* out, Portrait* portraits, const State* game, int seat, Places near
) noexcept nogil:
    # A rival who moves before this seat does may get somewhere first; one who moves after it
    # stays where they are, and asks a toll.
    cdef int wait = seat - game.seat + (game.seats if seat < game.seat else 0)
    cdef int index, other, slot, rubies = 0, for_sultan = LAST_DELIVERY, richest = 0
    cdef unsigned anyone_able = 0, about_to = 0, buyers = 0
    cdef bint sooner
    cdef Places reach, reached = 0, tolls = 0, families = 0
    cdef const Player* rival
    cdef Portrait* portrait
    for index in range(MAX_NEUTRALS):
        tolls |= bit(game.neutrals[index])
    for index in range(1, game.seats):
        other = seat + index - (seat + index >= game.seats) * game.seats
        rival = &game.players[other]
        portrait = &portraits[other]
        refresh(portrait, game, other)
        slot = 0 if game.seats == 2 else MAX_SEATS - 1 if index == game.seats - 1 else index
        memcpy(
            &out.words[FIRST_RIVAL_WORD + slot * PORTRAIT_WORDS],
            portrait.words,
            sizeof(portrait.words),
        )
        sooner = index + wait >= game.seats
        reach = game.reach[rival.place][<int>NEAR] * sooner
        anyone_able |= portrait.able
        about_to |= portrait.able & purchases_at(reach)
        reached |= reach
        tolls |= bit(rival.place) * (not sooner)
        families |= bit(rival.family)
        rubies = max(rubies, rival.rubies)
        richest = max(richest, <int>min(rival.lira, 99))
        buyers += portrait.able >> 5
        for_sultan = min(for_sultan, portrait.for_sultan)
    gauge(out, wait, MAX_SEATS - 1)
    one_of(out, game.seats - 1 - seat, MAX_SEATS)
    places(out, tolls)
    places(out, tolls & near)
    places(out, families)
    flags(out, families & near & ~bit(POLICE_STATION) != 0, 1)
    flags(out, anyone_able & 15, GOOD_KINDS)
    gauge(out, buyers, 2)
    gauge(out, 3 - for_sultan, 3)
    gauge(out, game.goal - rubies, 6)
    flags(out, about_to, 6)
    flags(out, (reached & near) >> SULTANS_PALACE, 4)
    flags(out, has(reached & near, WAINWRIGHT), 1)
    gauge(out, (purse(&game.players[seat]) - richest + game.gem_price + 4) // 4, 5)
