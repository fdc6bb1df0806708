"""`istanbul analyse`, without a screen."""

import json
from functools import partial
from pathlib import Path

import pytest

from istanbul.core import Game
from istanbul.core.bots.analysis.analysis import Analysis
from istanbul.tui.cli import analyse
from istanbul.tui.cli.console import CommandError
from istanbul.tui.cli.parser import parse
from tests.helpers.bot_games import recorded
from tests.helpers.sessions import live, table_of

SAVES = Path(__file__).parents[2] / "data" / "format1"


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    monkeypatch.setattr(analyse, "Analysis", partial(Analysis, effort=0.02))


@pytest.fixture
def game_file(tmp_path):
    record = recorded(["easy", "keen"])
    record.headers.update({"seat 0": "x[/] Zoé", "seat 1": "\x1b[31mBob"})
    (path := tmp_path / "game.txt").write_text(record.text(), "utf-8")
    return path


def test_the_figures_account_for_every_turn_and_every_turn_can_be_played(istanbul, game_file):
    ran = istanbul("analyse", game_file, "--json")
    found, events = json.loads(ran.out), recorded(["easy", "keen"]).events
    assert (ran.status, ran.err, found["format"], found["over"]) == (0, "", 1, True)
    assert found["players"][0]["name"] == "x[/] Zoé"
    assert found["turns"][-1]["chances"] == [seat in found["winners"] for seat in (0, 1)]
    for player in found["players"]:
        own = [turn for turn in found["turns"] if turn["seat"] == player["seat"]]
        assert sum(player["verdicts"].values()) == len(own)
        assert player["loss"] == pytest.approx(sum(turn["loss"] for turn in own), abs=0.01)
    for decision in (each for turn in found["turns"] for each in turn["decisions"]):
        game, best = Game(2), decision["best"]
        for event in (*events[: decision["at"]], *best["moves"], *best["sequel"]):
            game.play(event)
        assert event == "end" and decision["why"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["analyse"], ["Round 1 · x[/] Zoé", "Best turn:", "Played:", "accuracy", "expected"]),
        (["analyze", "--plain", "--lang", "fr"], ["Manche 1", "Meilleur tour", "Joué"]),
        (["analyse", "--ascii"], ["Zoe"]),
    ],
)
def test_the_text_tells_each_turn_and_then_sums_up(istanbul, game_file, flags, words):
    ran = istanbul(*flags, game_file)
    assert ran.status == 0 and "\x1b" not in ran.out
    assert [word for word in words if word not in ran.out] == []
    assert ran.out.isascii() == ("--ascii" in flags)


@pytest.mark.parametrize("name", ["finished", "unfinished", "guest"])
def test_any_save_of_the_first_release_can_be_analysed(istanbul, name):
    found = json.loads(istanbul("analyse", SAVES / f"{name}.istanbul", "--json").out)
    assert found["turns"] and all(player["accuracy"] for player in found["players"])


def test_until_the_end_a_hosts_save_shows_the_player_no_hand_but_their_own(istanbul):
    path = SAVES / "unfinished.istanbul"
    (own,) = analyse.analysis_route(parse(["analyse", str(path)])).seats
    turns = json.loads(istanbul("analyse", path, "--json").out)["turns"]
    draws = [(turn["seat"], e) for turn in turns for e in turn["events"] if e.startswith("drew")]
    assert {event for seat, event in draws if seat != own} == {"drew ?"}


def test_a_game_with_no_turn_yet_has_only_its_chances(istanbul, tmp_path):
    (path := tmp_path / "new.txt").write_text("players: 3\n")
    assert json.loads(istanbul("analyse", path, "--json").out)["turns"] == []
    assert istanbul("analyse", path).out.count("%") == 3


def test_a_bad_file_is_named(istanbul, tmp_path):
    (path := tmp_path / "bad.txt").write_text("players: 2\nmove 3\n")
    ran = istanbul("analyse", path, "--json")
    assert (ran.status, ran.out) == (1, "") and "bad.txt, line 2" in ran.err


@live
async def test_nobody_at_a_table_without_hints_can_analyse_it_before_the_end():
    for session in await table_of("Ben", hints=False):
        with pytest.raises(CommandError, match="without hints"):
            analyse.analysis_route(parse(["analyse", str(session.save_path)]))
