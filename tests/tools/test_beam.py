"""The yardstick for `hard`. With endless time and a set width, it depends on no clock."""

import math
import random
from statistics import fmean

import pytest

from istanbul.core import Game
from istanbul.core.bots.search.worker import new_worker
from tools.compiled import load


def rounds_alone(seed, seconds):
    """Against a rival who only walks about, much as the beam imagines its rivals."""
    game, rng, beam_turn = Game(2), random.Random(seed), load("benchmarks/beam.pyx").beam_turn
    while not game.snapshot()["last_round"]:
        if game.is_chance:
            moves = [game.sample_chance(rng)]
        elif game.seat:
            moves = [
                min((move for move in game.legal_moves() if "idle" in move.args), key=str),
                "end",
            ]
        else:
            moves = beam_turn(new_worker(game), game.seen_by(0), seconds, 4, widest=8)
        for move in moves:
            game.play(move)
    return game.round


def test_the_beam_reaches_the_goal_sooner_for_searching():
    pytest.importorskip("Cython")
    searching, hasty = (fmean(rounds_alone(seed, s) for seed in range(40)) for s in (math.inf, 0))
    assert searching < hasty - 0.3
