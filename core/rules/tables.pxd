# The numbers of `components.py`, where code without the GIL can read them.

from .event cimport Event
from .goods cimport Goods
from .state cimport (
    Cards, DEMAND_TILES, HIGHEST_ROLL, LARGEST_SALE, LAST_DELIVERY, MAIL_LINE_COUNT, MAX_SEATS,
)

cdef enum:
    SOLD_OUT = 7  # a need that no wheelbarrow can meet

cdef struct Printed:
    int toll
    int fee
    int catch_reward
    int card_lira
    int extension_price
    int full_capacity
    int last_gem_price
    int lost_bet
    Cards deck
    Goods mail_goods[MAIL_LINE_COUNT]
    int mail_lira[MAIL_LINE_COUNT]
    int jewels[HIGHEST_ROLL + 1]              # by the total rolled at the Black Market
    int payouts[2][LARGEST_SALE + 1]          # by Market, then goods sold
    Goods demands[2][DEMAND_TILES]
    Goods delivery_goods[LAST_DELIVERY + 2]   # by the size of the delivery, without "any"
    int delivery_anys[LAST_DELIVERY + 2]
    int mosque_needs[MAX_SEATS + 1][5]        # by seats, then tiles taken

# The set bits of one byte of Places, as distances from the event of the byte's first Place.
cdef struct PlaceList:
    Event offsets[8]
    int size

cdef Printed PRINTED
cdef PlaceList PLACE_LISTS[256]

cdef Goods pack_goods(object names) except? 0
