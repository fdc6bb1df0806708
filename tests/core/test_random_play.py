from collections import Counter
from random import Random

import pytest

from istanbul.core import Game, Move
from istanbul.core.components import CARDS, GOODS, SETUPS
from istanbul.core.layouts import resolve_layout


def assert_nothing_is_created_or_lost(game):
    at = game.snapshot()
    held = [card for seat in at["seats"] for card in seat["cards"]]
    assert Counter(held + at["pile"] + game.unseen_cards()) == CARDS
    assert at["deck"] == len(game.unseen_cards())
    for seat in at["seats"]:
        assert seat["stack"] + len(seat["assistants"]) == 4 + ("jewel" in seat["tiles"])
        assert seat["lira"] >= 0
        assert max(seat["goods"]) <= seat["capacity"] <= 5
    stack = (*SETUPS[game.players].mosque_tiles, None)
    for good, need in zip(GOODS, at["mosque"], strict=True):
        assert need == stack[sum(good in seat["tiles"] for seat in at["seats"])]


@pytest.mark.parametrize("encounters", ["before", "after"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_step_of_a_random_game_is_sound(players, encounters):
    rng = Random(f"{players} {encounters}")
    game = Game(players, resolve_layout("random", rng), encounters)
    replays = {viewer: game.copy() for viewer in [*range(players), None]}
    while not game.is_over:
        moves = game.legal_moves()
        assert len(set(moves)) == len(moves)
        assert [Move(str(move)) for move in moves] == moves
        move = game.sample_chance(rng) if game.is_chance else rng.choice(moves)
        assert move in moves
        if not game.is_chance:
            assert replays[game.seat].legal_moves() == moves

        owner, before, twin = game.secret_of(move), game.snapshot(), game.copy()
        game.play(move)
        assert twin.snapshot() == before != game.snapshot()

        assert_nothing_is_created_or_lost(game)
        for viewer, replay in replays.items():
            replay.play(move if owner in (None, viewer) else move.masked())
            assert replay == game.seen_by(viewer)
    assert all(replay.winners == game.winners != [] for replay in replays.values())


def test_playout_is_repeatable_and_ends_the_game():
    one, same, other = Game(4), Game(4), Game(4)
    assert one.playout(seed=1) == same.playout(seed=1) != other.playout(seed=2)
    assert one == same
    assert one.is_over
    assert one.playout() == 0


def test_playout_ends_a_game_with_unknown_cards():
    game = Game(3)
    while game.is_chance:
        game.play(game.legal_moves()[0].masked())
    game.playout(seed=3)
    assert game.is_over


def test_playouts_last_as_long_as_uniform_play_should():
    """A separate implementation of the rules averages about 2,960 events with four players."""
    lengths = [Game(4).playout(seed) for seed in range(1500)]
    assert sum(lengths) / len(lengths) == pytest.approx(2960, rel=0.03)


def test_game_that_never_ends_outgrows_no_field():
    game = Game(2)
    while game.is_chance:
        game.play(game.legal_moves()[0])
    lap = "move 9; bet 12; roll 6 6; end; move 2 idle; end; move 7; end; move 7; end"
    moves = [Move(event) for event in lap.split(";")]
    for _ in range(33_000):
        for move in moves:
            game.play(move)
    assert (game.round, game.snapshot()["seats"][0]["lira"]) == (66_001, 396_002)
