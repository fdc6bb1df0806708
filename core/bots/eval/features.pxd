# What the network is told of a position, from one seat's side: a row of yes-or-no facts.
#
# The weights in `network.bin` belong to these facts in this order, so any change here calls for
# training again.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from ...rules.belongings cimport copies_of
from ...rules.bits cimport bit, has
from ...rules.goods cimport (
    FABRIC, FRUIT, GOOD_KINDS, Goods, JEWEL, SPICE, count_of, one, smaller_counts, total,
)
from ...rules.places cimport demand_at, mosque_need
from ...rules.state cimport (
    CARD_KINDS, DEMAND_TILES, FOUNTAIN, GEMSTONE_DEALER, GREAT_MOSQUE, LARGEST_SALE, LAST_DELIVERY,
    MAIL_LINE_COUNT, MAX_NEUTRALS, MAX_SEATS, NEAR, PLACE_COUNT, Places, Player, SMALL_MOSQUE,
    SULTANS_PALACE, State, WAINWRIGHT,
)
from ...rules.tables cimport PRINTED
from .needs cimport kinds_covered, lacking, price_of_gems, purse, short_of_delivery, short_of_tile

cdef enum:
    FEATURE_WORDS = 10
    FEATURES = 640
    TABLE_FEATURES = 128  # the first ones, which last a whole game
    PRINTED_LAYOUTS = 3

cdef struct Features:
    uint64_t words[FEATURE_WORDS]

cdef struct Writer:
    Features row
    int written


cdef inline void flags(Writer* out, uint64_t bits, int width) noexcept nogil:
    cdef int word = out.written >> 6, shift = out.written & 63
    out.row.words[word] |= bits << shift
    if shift + width > 64:
        out.row.words[word + 1] |= bits >> (64 - shift)
    out.written += width


cdef inline void one_of(Writer* out, int value, int width) noexcept nogil:
    # Sets one of `width` flags, the last for any greater value, and none for a negative one.
    flags(out, (<uint64_t>1 << max(0, min(value + 1, width))) >> 1, width)


cdef inline void gauge(Writer* out, int value, int width) noexcept nogil:
    # Sets the first `value` flags, so that near values share most of their weights.
    flags(out, (<uint64_t>1 << max(0, min(value, width))) - 1, width)


cdef inline void places(Writer* out, Places where) noexcept nogil:
    flags(out, where >> 1, PLACE_COUNT)


cdef inline Features describe_table(const State* game, int printed) noexcept nogil:
    # `printed` is which printed layout this is, or -1.
    cdef Writer out
    cdef int place
    memset(&out, 0, sizeof(Writer))
    for place in range(1, PLACE_COUNT):
        flags(&out, game.reach[place][<int>NEAR] >> (place + 1), PLACE_COUNT - place)
    one_of(&out, printed, PRINTED_LAYOUTS)
    one_of(&out, game.seats - 2, MAX_SEATS - 1)
    flags(&out, game.action_first, 1)
    return out.row


cdef inline Features describe(
    const State* game, int seat, int printed, const Features* table
) noexcept nogil:
    # Between two turns. `table` is from `describe_table`.
    cdef Writer out
    cdef const Player* me = &game.players[seat]
    cdef Places near = game.reach[me.place][<int>NEAR]
    memset(&out, 0, sizeof(Writer))
    memcpy(&out.row, table, TABLE_FEATURES // 8)
    out.written = TABLE_FEATURES
    if not me.stack:
        near &= me.assistants | bit(FOUNTAIN)
    one_of(&out, printed * PLACE_COUNT + me.place - 1, PRINTED_LAYOUTS * PLACE_COUNT)
    describe_pieces(&out, me, near)
    describe_belongings(&out, game, me)
    describe_offers(&out, game, me, near)
    describe_prospects(&out, game, me, near)
    describe_rivals(&out, game, seat, near)
    return out.row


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


cdef inline void describe_rivals(
    Writer* out, const State* game, int seat, Places near
) noexcept nogil:
    # Only what everyone sees. A rival who moves before this seat does may get somewhere first;
    # one who moves after it stays where they are, and asks a toll.
    cdef int wait = seat - game.seat + (game.seats if seat < game.seat else 0)
    cdef int index, rubies = 0, for_sultan = LAST_DELIVERY
    cdef unsigned able, anyone_able = 0, about_to = 0, buyers = 0
    cdef Places reach, reached = 0, tolls = 0, families = 0
    cdef const Player* rival
    cdef Goods needs = 0
    for index in range(GOOD_KINDS):
        needs += mosque_need(game, index) * one(index)
    for index in range(MAX_NEUTRALS):
        tolls |= bit(game.neutrals[index])
    for index in range(game.seats):
        if index == wait:
            continue
        rival = &game.players[game.seat + index - (game.seat + index >= game.seats) * game.seats]
        able = purchases_of(game, rival, needs)
        reach = game.reach[rival.place][<int>NEAR] * (index < wait)
        anyone_able |= able
        about_to |= able & purchases_at(reach)
        reached |= reach
        tolls |= bit(rival.place) * (index > wait)
        families |= bit(rival.family)
        rubies = max(rubies, rival.rubies)
        buyers += rival.lira >= game.gem_price
        for_sultan = min(for_sultan, short_of_delivery(rival.goods, game.delivery))
    gauge(out, wait, MAX_SEATS - 1)
    places(out, tolls)
    places(out, tolls & near)
    places(out, families)
    flags(out, anyone_able & 15, GOOD_KINDS)
    gauge(out, buyers, 2)
    gauge(out, 3 - for_sultan, 3)
    gauge(out, game.goal - rubies - 1, 5)
    flags(out, about_to, 6)
    flags(out, (reached & near) >> SULTANS_PALACE, 4)
    flags(out, has(reached & near, WAINWRIGHT), 1)


# Purchases, as bits: the four Mosque tiles, then the Sultan's ruby and the Dealer's.

cdef inline unsigned purchases_of(const State* game, const Player* me, Goods needs) noexcept nogil:
    return (
        kinds_covered(me.goods, needs) & ~me.tiles
        | (short_of_delivery(me.goods, game.delivery) == 0) << 4
        | (me.lira >= game.gem_price) << 5
    )


cdef inline unsigned purchases_at(Places where) noexcept nogil:
    return (
        3 * has(where, SMALL_MOSQUE) | 3 * has(where, GREAT_MOSQUE) << 2
        | has(where, SULTANS_PALACE) << 4 | has(where, GEMSTONE_DEALER) << 5
    )
