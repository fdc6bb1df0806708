"""The parts under the bots: the odds, the network, its lessons, and the yardstick."""

import random
import struct
from itertools import product
from statistics import fmean

import pytest
from stage import Stage

from istanbul.core import Bot, Game, Move
from istanbul.core.bots.beam import beam_turn
from istanbul.core.bots.network import LAYERS, Network
from istanbul.core.bots.options import list_options, option_from
from istanbul.core.bots.practice import LESSON_BYTES, practise
from istanbul.core.bots.weights import SPITE, new_desk, trained_network

FEATURES = LAYERS[0]


def turns_by_the_rules(game, desk):
    """The best that the mover can expect, with every roll played through the real rules."""
    if game.is_chance:
        rolls = [f"roll {a} {b}" for a, b in product(range(1, 7), repeat=2)]
        return fmean(turns_by_the_rules(after(game, roll), desk) for roll in rolls)
    if game.snapshot()["step"] == "red_tile":
        return min(turns_by_the_rules(after(game, move), desk) for move in game.legal_moves())
    return list_options(desk, game, 1)[0].turns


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
    desk = new_desk(game)
    imagined = option_from(desk, game, [Move(move)]).turns
    # A plan assumes that a roll worth a jewel is kept, though rolling again may be a little better.
    slack = 0.1 if red_tile and place == 8 else 1e-3
    assert imagined == pytest.approx(turns_by_the_rules(after(game, move), desk), abs=slack)


def lessons_of(players, seed):
    lessons, _round = practise(Game(players), trained_network(), 1, SPITE, seed)
    for start in range(0, len(lessons), LESSON_BYTES):
        *words, turns = struct.unpack_from(f"{FEATURES // 64}Qf", lessons, start)
        yield sum(word << 64 * index for index, word in enumerate(words)), turns


def test_the_features_fill_their_row_to_the_last():
    assert any(row >> (FEATURES - 1) for row, _turns in lessons_of(4, 1))


def test_lessons_count_down_the_turns_of_a_game():
    games = [[turns for _row, turns in lessons_of(2, seed)] for seed in range(30)]  # last first
    assert fmean(turns[0] for turns in games) < 3
    assert 17 < fmean(turns[-1] for turns in games) < 25


def test_weights_of_the_wrong_size_are_refused():
    with pytest.raises(ValueError, match="bytes"):
        Network(b"\0" * 100)


def test_the_beam_is_a_real_opponent():
    wins = 0
    for seed in range(4):
        game, rng, easy = Game(2), random.Random(seed), Bot("easy", seed)
        while not game.is_over:
            if game.is_chance:
                game.play(game.sample_chance(rng))
            elif game.seat:
                game.play(easy.choose(game))
            else:
                for move in beam_turn(new_desk(game), game.seen_by(0), 0.002, 3):
                    game.play(move)
        wins += game.winners == [0]
    assert wins >= 3
