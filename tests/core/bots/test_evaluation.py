"""The parts under the bots: the odds and the network."""

from itertools import product
from statistics import fmean

import pytest

from istanbul.core import Move
from istanbul.core.bots.search.options import list_options, option_from
from istanbul.core.bots.search.worker import new_worker
from tests.helpers.stage import Stage


def turns_by_the_rules(game, worker):
    """The best that the mover can expect, with every roll played through the real rules."""
    if game.is_chance:
        rolls = [f"roll {a} {b}" for a, b in product(range(1, 7), repeat=2)]
        return fmean(turns_by_the_rules(after(game, roll), worker) for roll in rolls)
    if game.snapshot()["step"] == "red_tile":
        return min(turns_by_the_rules(after(game, move), worker) for move in game.legal_moves())
    return list_options(worker, game, 1)[0].turns


def after(game, move):
    game = game.copy()
    game.play(move)
    return game


@pytest.mark.parametrize("red_tile", [False, True])
@pytest.mark.parametrize(
    ("place", "move"), [(8, "trade spice"), *((9, f"bet {bet}") for bet in (5, 7, 9, 10, 11, 12))]
)
def test_the_dice_are_weighed_by_their_true_odds(place, move, red_tile):
    stage = Stage().take_tile("fabric") if red_tile else Stage()
    game = stage.visit(place).game
    worker = new_worker(game, ambition=0)
    imagined = option_from(worker, game, [Move(move)]).turns
    # A plan assumes that a roll worth a jewel is kept, though rolling again may be a little better.
    slack = 0.1 if red_tile and place == 8 else 1e-3
    assert imagined == pytest.approx(turns_by_the_rules(after(game, move), worker), abs=slack)
