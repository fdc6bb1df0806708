from .rules.state cimport State


cdef bytes pack(const State* game)

# `game` comes as set up for its options. False if the data is no position of such a game.
cdef bint unpack(State* game, bytes data) except -1
