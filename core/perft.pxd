from .rules.state cimport State

# The number of event sequences of this length. Each distinct chance outcome counts once.
cdef object perft(State* game, int depth)
