from .rules.state cimport State


cdef class Game:
    cdef State state
    cdef readonly tuple layout

    cdef int seat_number(self, object seat) except -1
