# How far a player is from affording things. Unlike the rules, these look at any seat.

from libc.stdint cimport int64_t

from ...rules.belongings cimport copies_of
from ...rules.bits cimport bit, has
from ...rules.goods cimport BORROW_BITS, Goods, count_of, smaller_counts, total
from ...rules.places cimport mosque_need
from ...rules.state cimport FOUNTAIN, LAST_DELIVERY, LIRA_CARD, NEAR, Places, Player, State
from ...rules.tables cimport PRINTED, SOLD_OUT

cdef enum:
    RICH = 1000  # lira beyond which more change no decision


cdef inline int purse(const Player* me) noexcept nogil:
    # Lira, with the cards that can be turned into lira at any time.
    cdef int64_t most = RICH
    return <int>min(me.lira, most) + PRINTED.card_lira * copies_of(me.hand, LIRA_CARD)


cdef inline int public_purse(const Player* me) noexcept nogil:
    cdef int64_t most = RICH
    return <int>min(me.lira, most) + PRINTED.card_lira * copies_of(me.shown, LIRA_CARD)


cdef inline Places within_reach(const State* game, const Player* me) noexcept nogil:
    # Where the merchant could act next turn, without a card.
    cdef Places near = game.reach[me.place][<int>NEAR]
    return near if me.stack else near & (me.assistants | bit(FOUNTAIN))


cdef inline Goods lacking(Goods goods, Goods wanted) noexcept nogil:
    return wanted - smaller_counts(goods, wanted)


cdef inline unsigned kinds_covered(Goods goods, Goods wanted) noexcept nogil:
    # A bit for each good of which there is enough. The product gathers bits 3, 7, 11 and 15.
    return ((((goods | BORROW_BITS) - wanted) & BORROW_BITS) * 0x249 >> 12) & 15


cdef inline int short_of_delivery(Goods goods, int delivery) noexcept nogil:
    if delivery > LAST_DELIVERY:
        return LAST_DELIVERY
    return max(total(lacking(goods, PRINTED.delivery_goods[delivery])), delivery - total(goods))


cdef inline int short_of_tile(const State* game, const Player* me, int good) noexcept nogil:
    # SOLD_OUT for a tile that this player can never take.
    cdef int need = mosque_need(game, good)
    if need == SOLD_OUT or has(me.tiles, good):
        return SOLD_OUT
    return max(0, need - count_of(me.goods, good))


cdef inline int price_of_gems(const State* game, int rubies) noexcept nogil:
    return rubies * game.gem_price + rubies * (rubies - 1) // 2
