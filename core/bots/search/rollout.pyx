"""Plays turns out: see `rollout.pxd`."""

from ...rules.chance cimport sample_outcome
from ...rules.event cimport END, Event, SELL, detail_of, kind_of
from ...rules.goods cimport total
from ...rules.state cimport LARGE_MARKET, ROLLING_ACTION, is_chance, mover
from ...rules.tables cimport PRINTED
from ...rules.turn cimport apply
from .planner cimport best_line


cdef Played finish_turn(Planner* planner, State* game, Line line, Rng* rng) noexcept nogil:
    cdef Played played = Played(Outlook(0, 0), 0, 0)
    cdef Outlook expected
    cdef Event decision
    cdef bint rolled
    cdef int index, sold
    while True:
        for index in range(line.length):
            decision = line.decisions[index]
            played.site = game.turn.site or mover(game).place
            if kind_of(decision) == SELL:
                sold = total(detail_of(decision))
                played.sale = PRINTED.payouts[played.site - LARGE_MARKET][sold]
            apply(game, decision)
            if kind_of(decision) == END:
                return played
            if is_chance(game):
                break
        rolled = game.step == ROLLING_ACTION
        while is_chance(game):
            apply(game, sample_outcome(game, rng))
        expected = line.outlook
        line = best_line(planner, game)
        if rolled:
            played.luck.win += line.outlook.win - expected.win
            played.luck.turns += line.outlook.turns - expected.turns


cdef void shift_chances(
    Outlook* outlooks, const Outlook* shares, int seats, int seat, float gained
) noexcept nogil:
    cdef float rest = 0, least = 1e-9
    cdef int other
    for other in range(seats):
        rest += (shares[other].win + least) * (other != seat)
    for other in range(seats):
        if other != seat:
            outlooks[other].win += gained * (-(shares[other].win + least) / rest)
    outlooks[seat].win += gained
