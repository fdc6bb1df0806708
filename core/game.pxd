from .notation cimport Move
from .rules.state cimport State


cdef class Game:
    cdef State state
    cdef readonly tuple layout

    cpdef Game copy(self)
    cdef bint try_play(self, Move move, State* after) noexcept
    cdef int seat_number(self, object seat) except -1
