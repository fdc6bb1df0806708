"""Fills the C tables of `tables.pxd`, once, on import."""

from .event cimport END, event
from .goods cimport ONE_OF_EACH, one

from .. import components


cdef Goods pack_goods(object names) except? 0:
    return sum([one(components.GOODS.index(name)) for name in names])


cdef object pack_counts(object counts):
    return sum([count << (4 * index) for index, count in enumerate(counts)])


cdef void load_prices():
    PRINTED.toll = components.TOLL
    PRINTED.fee = components.FEE
    PRINTED.catch_reward = components.CATCH_REWARD
    PRINTED.card_lira = components.CARD_LIRA
    PRINTED.extension_price = components.EXTENSION_PRICE
    PRINTED.full_capacity = components.FULL_CAPACITY
    PRINTED.last_gem_price = components.LAST_GEM_PRICE
    PRINTED.lost_bet = components.LOST_BET
    PRINTED.deck = pack_counts(components.CARDS.values())


cdef void load_places():
    for line, (first, second, lira) in enumerate(components.MAIL_LINES):
        PRINTED.mail_goods[line] = pack_goods([first, second])
        PRINTED.mail_lira[line] = lira
    for lowest, jewels in components.JEWEL_ROLLS:
        for rolled in range(lowest, HIGHEST_ROLL + 1):
            PRINTED.jewels[rolled] = jewels
    for market, place in enumerate(components.PAYOUTS):
        PRINTED.payouts[market] = [0, *components.PAYOUTS[place]]
        PRINTED.demands[market] = [pack_counts(tile) for tile in components.DEMANDS[place]]
    for size in range(LAST_DELIVERY + 1):
        due = components.SULTAN_TRACK[:size]
        PRINTED.delivery_goods[size] = pack_goods([good for good in due if good != "any"])
        PRINTED.delivery_anys[size] = due.count("any")
    PRINTED.delivery_goods[LAST_DELIVERY + 1] = SOLD_OUT * ONE_OF_EACH
    for seats, setup in components.SETUPS.items():
        PRINTED.mosque_needs[seats] = [*setup.mosque_tiles, *[SOLD_OUT] * 5][:5]


cdef void load_place_lists():
    for places in range(256):
        offsets = [event(END, index) for index in range(8) if places >> index & 1]
        PLACE_LISTS[places].size = len(offsets)
        PLACE_LISTS[places].offsets = offsets + [0] * (8 - len(offsets))


load_prices()
load_places()
load_place_lists()
