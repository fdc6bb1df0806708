import json

import pytest

from tests.helpers.conformance import GAMES, recorded_games, start_of


@pytest.mark.parametrize("number", range(len(recorded_games())))
def test_every_step_of_a_recorded_game_matches(number):
    recorded = recorded_games()[number]
    game = start_of(recorded)
    for index, step in enumerate(recorded["steps"]):
        assert game.winners == []
        assert sorted(map(str, game.legal_moves())) == step["legal"], f"step {index}"
        game.play(step["play"])
        if "then" in step:
            snapshot = game.snapshot()
            assert {key: snapshot[key] for key in step["then"]} == step["then"], f"step {index}"
    assert game.is_over
    assert game.legal_moves() == []
    assert game.winners == recorded["winners"]


@pytest.mark.parametrize("case", json.loads((GAMES / "perft.json").read_text()))
def test_perft_matches(case):
    recorded = recorded_games()[case["game"]]
    game = start_of(recorded)
    for step in recorded["steps"][: case["after"]]:
        game.play(step["play"])
    assert [game.perft(depth) for depth in range(1, 6)] == case["leaves"]
