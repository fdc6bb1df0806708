from .rules.state cimport State

cdef dict snapshot_of(State* game)
