# Ways to add events to a list. Each takes the end of the list and returns its new end.
#
# They write first and then decide how far to advance: in random play a mispredicted branch costs
# more than the store.

from .event cimport Event, Kind, event
from .goods cimport GOOD_KINDS, count_of
from .state cimport Places, Player
from .tables cimport PlaceList, PLACE_LISTS


cdef inline Event* offer(Event* out, Kind kind, bint legal) noexcept nogil:
    return offer_with(out, kind, 0, legal)


cdef inline Event* offer_with(Event* out, Kind kind, unsigned detail, bint legal) noexcept nogil:
    out[0] = event(kind, detail)
    return out + legal


cdef inline Event* offer_places(Event* out, Kind kind, Places places) noexcept nogil:
    out = offer_eight_places(out, event(kind, 1), (places >> 1) & 0xFF)
    return offer_eight_places(out, event(kind, 9), places >> 9)


cdef inline Event* offer_eight_places(Event* out, Event first, unsigned places) noexcept nogil:
    cdef PlaceList found = PLACE_LISTS[places]
    cdef int index
    for index in range(8):
        out[index] = first + found.offsets[index]
    return out + found.size


cdef inline Event* offer_goods_with_room(Event* out, Kind kind, const Player* me) noexcept nogil:
    cdef int good
    for good in range(GOOD_KINDS):
        out = offer_with(out, kind, good, count_of(me.goods, good) < me.capacity)
    return out
