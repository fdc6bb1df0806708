from cpython.object cimport PyObject

from . cimport references
from .rules.event cimport Event
from .rules.state cimport Cards


cdef class Move:
    cdef Event event
    cdef Cards faces   # the cards that a `hand` event names
    cdef int unknown   # and how many it masks
    cdef str text
    cdef readonly str verb
    cdef readonly tuple args, places, goods


cdef Move move_of(Event played)
cdef list move_list(const Event* events, int count)
cdef PyObject* known_move(object move) noexcept
cdef Move as_move(object move)
cdef list card_names(Cards cards)
