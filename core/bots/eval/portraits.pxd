# What everyone can see of a player, as the features that describe them to their rivals.
#
# It seldom changes while somebody else's turn is planned, so the last one is kept.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from ...rules.belongings cimport hand_size
from ...rules.bits cimport bit, has
from ...rules.goods cimport GOOD_KINDS, Goods, count_of, one
from ...rules.places cimport mosque_need
from ...rules.state cimport (
    GEMSTONE_DEALER, GREAT_MOSQUE, POLICE_STATION, Places, Player, SMALL_MOSQUE, SULTANS_PALACE,
    State,
)
from .needs cimport (
    kinds_covered, price_of_gems, public_purse, short_of_delivery, within_reach,
)
from .rows cimport Writer, flags, gauge, one_of, places, writer

cdef enum:
    PORTRAIT_WORDS = 3

# All zero is a sound start.
cdef struct Portrait:
    uint64_t words[PORTRAIT_WORDS]
    unsigned able     # purchases that the player can afford: see below
    int for_sultan    # goods that they lack

    # What it was made from.
    Player player
    uint64_t prices


cdef inline uint64_t prices_of(const State* game) noexcept nogil:
    cdef uint32_t tiles
    memcpy(&tiles, game.tiles_taken, sizeof(tiles))
    return <uint64_t>tiles << 16 | game.delivery << 8 | game.gem_price


cdef inline void refresh(Portrait* portrait, const State* game, int seat) noexcept nogil:
    cdef const Player* player = &game.players[seat]
    if portrait.prices != prices_of(game) or memcmp(&portrait.player, player, sizeof(Player)):
        portrait.prices = prices_of(game)
        memcpy(&portrait.player, player, sizeof(Player))
        portray(portrait, game, player)


cdef inline void portray(Portrait* portrait, const State* game, const Player* me) noexcept nogil:
    cdef Writer out = writer(portrait.words, 0)
    cdef Places near = within_reach(game, me)
    cdef int good, lira = public_purse(me), to_go = game.goal - me.rubies
    portrait.able = purchases_of(game, me)
    portrait.for_sultan = short_of_delivery(me.goods, game.delivery)
    memset(portrait.words, 0, sizeof(portrait.words))
    places(&out, bit(me.place))
    places(&out, me.assistants)
    places(&out, bit(me.family))
    flags(&out, has(near, POLICE_STATION) and me.family == POLICE_STATION, 1)
    one_of(&out, me.stack, 5)
    one_of(&out, lira, 32)
    gauge(&out, lira // 5, 10)
    one_of(&out, lira - game.gem_price + 12, 21)
    one_of(&out, (lira - price_of_gems(game, max(to_go, 1)) + 30) // 2 - 1, 20)
    for good in range(GOOD_KINDS):
        gauge(&out, count_of(me.goods, good), 5)
    gauge(&out, me.capacity - 2, 3)
    flags(&out, me.tiles, GOOD_KINDS)
    one_of(&out, to_go + 1, 8)
    gauge(&out, hand_size(me), 4)
    flags(&out, portrait.able, 6)
    flags(&out, portrait.able & purchases_at(near), 6)
    one_of(&out, portrait.for_sultan, 4)


# Purchases, as bits: the four Mosque tiles, then the Sultan's ruby and the Dealer's.

cdef inline unsigned purchases_of(const State* game, const Player* me) noexcept nogil:
    cdef Goods needs = 0
    cdef int good
    for good in range(GOOD_KINDS):
        needs += mosque_need(game, good) * one(good)
    return (
        kinds_covered(me.goods, needs) & ~me.tiles
        | (short_of_delivery(me.goods, game.delivery) == 0) << 4
        | (public_purse(me) >= game.gem_price) << 5
    )


cdef inline unsigned purchases_at(Places where) noexcept nogil:
    return (
        3 * has(where, SMALL_MOSQUE) | 3 * has(where, GREAT_MOSQUE) << 2
        | has(where, SULTANS_PALACE) << 4 | has(where, GEMSTONE_DEALER) << 5
    )
