"""Counts the tree of events, which checks the move generator and measures it."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from .rules.event cimport Event, MAX_MOVES
from .rules.turn cimport apply, generate

cdef int UNBROKEN_DEPTH = 6  # what C counts without looking for Ctrl-C


cdef object perft(State* game, int depth):
    cdef Event events[MAX_MOVES]
    cdef State child
    cdef uint64_t counted
    if depth <= UNBROKEN_DEPTH:
        with nogil:
            counted = count_leaves(game, depth)
        PyErr_CheckSignals()
        return counted
    leaves = 0
    for index in range(generate(game, events)):
        child = game[0]
        apply(&child, events[index])
        leaves += perft(&child, depth - 1)
    return leaves


cdef uint64_t count_leaves(State* game, int depth) noexcept nogil:
    cdef Event events[MAX_MOVES]
    cdef State child
    cdef uint64_t leaves = 0
    if depth == 0:
        return 1
    cdef int index, count = generate(game, events)
    if depth == 1:
        return count
    for index in range(count):
        child = game[0]
        apply(&child, events[index])
        leaves += count_leaves(&child, depth - 1)
    return leaves
