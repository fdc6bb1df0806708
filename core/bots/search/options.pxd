cimport cython

from .planner cimport Line


@cython.final
cdef class Option:
    cdef Line line
    cdef readonly tuple moves
