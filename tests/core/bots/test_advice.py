import random
import threading
from dataclasses import replace
from itertools import islice

import pytest

from istanbul.core import Move
from istanbul.core.bots.analysis import advice
from istanbul.core.bots.analysis.advice import Aim, Goal, hint, review
from istanbul.core.bots.analysis.aims import aim_of
from istanbul.core.components import Place
from istanbul.core.record import Record
from tests.helpers.bot_games import aimless_games, middle_game, recorded, with_other_hidden_cards
from tests.helpers.stage import Stage


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    monkeypatch.setattr(advice, "QUICK_LOOK", 15)
    monkeypatch.setattr(advice, "LONG_LOOK", 60)


@pytest.fixture(scope="module")
def record():
    return recorded(["easy", "medium"])


def aim(stage, moves):
    return aim_of(stage.game.seen_by(stage.game.seat), [Move(text) for text in moves.split(";")])


def as_seen_by(record, seat):
    game, events = record.start(), []
    for event in record.events:
        events.append(event if game.secret_of(event) in (None, seat) else event.masked())
        game.play(event)
    return replace(record, events=tuple(events))


def test_a_hint_is_legal_and_runs_to_the_end_of_the_turn_or_to_chance():
    for game in islice(aimless_games(3, 1), 0, None, 41):
        moves, after = hint(game, iterations=5).moves, game.copy()
        for move in moves:
            assert not after.is_chance and after.seat == game.seat
            after.play(move)
        assert after.is_chance or moves[-1].verb == "end"


def test_a_hint_knows_no_hidden_card():
    for seed in range(6):
        game = middle_game(3, seed, round=8)
        twin = with_other_hidden_cards(game, random.Random(seed))
        assert hint(game, iterations=30) == hint(twin, iterations=30)


def test_a_stopped_hint_is_still_a_turn():
    stop, game = threading.Event(), middle_game()
    stop.set()
    assert game.is_legal(hint(game, seconds=10**6, stop=stop).moves[0])


def test_a_hint_takes_the_winning_ruby_and_says_so():
    stage = Stage().buy(4).earn(20).approach(16)
    assert hint(stage.game, iterations=30).aim == Aim(Goal.LAST_RUBY, Place.GEMSTONE_DEALER)


def test_an_aim_names_what_the_turn_brings():
    stage = Stage().stock("fabric").approach(14)
    assert aim(stage, "move 14; mosque fabric; end") == Aim(Goal.TILE, 14, 0, "fabric")
    assert aim(stage.approach(11), "move 11; sell fabric") == Aim(Goal.SALE, 11)
    assert aim(stage.earn(7).approach(1), "move 1; extend; end") == Aim(Goal.EXTENSION, 1)
    assert aim(stage.earn(14).approach(16), "move 16; buy; end") == Aim(Goal.RUBY, 16)
    away = stage.approach(7)["assistants"][0]
    assert aim(stage, f"move 7; recall {away}; end") == Aim(Goal.ASSISTANTS, 7)


def test_an_aim_names_what_the_turn_prepares():
    found = aim(Stage(governor=9, smuggler=9), "move 2; fill; end")
    assert (found.goal, found.place, found.turns > 0) == (Goal.TILE, Place.SMALL_MOSQUE, True)


def test_the_last_turn_without_a_ruby_is_for_the_tie_break():
    stage = Stage().buy(5).end_turn()
    assert hint(stage.game, iterations=10).aim.goal == Goal.TIE_BREAK


def test_a_review_gives_the_worst_turns_each_with_a_better_one(record):
    steps = []
    lapses = review(record, 0, limit=2, progress=lambda *step: steps.append(step))
    assert len({lapse.round for lapse in lapses}) == 2
    assert steps == [(done + 1, len(steps)) for done in range(len(steps))]
    for lapse in lapses:
        game = replace(record, events=record.events[: lapse.index]).game()
        assert (game.seat, game.round) == (0, lapse.round)
        assert record.events[lapse.index :][: len(lapse.played)] == lapse.played
        assert lapse.better.moves != lapse.played
        assert 0 <= lapse.loss <= 1 and lapse.loss + lapse.turns > 0
        for move in lapse.better.moves:
            game.play(move)


def test_a_review_finds_a_wasted_turn():
    game, record = middle_game(2, round=4), recorded(["medium"] * 2, until=lambda g: g.round >= 4)
    idle = next(move for move in game.legal_moves() if "idle" in move.args)
    wasted = replace(record, events=(*record.events, idle, Move("end")))
    worst = review(wasted, 0)[0]
    assert (worst.index, worst.played) == (len(record.events), (idle, Move("end")))


def test_a_review_is_the_same_from_the_full_record_and_from_the_seats_own(record):
    own = as_seen_by(record, 1)
    assert own != record
    assert review(own, 1) == review(record, 1)


def test_a_review_stops_when_asked(record):
    stop, steps = threading.Event(), []
    review(record, 0, progress=lambda *step: steps.append(step) or stop.set(), stop=stop)
    assert len(steps) == 1


def test_a_review_of_nothing_finds_nothing(record):
    assert review(Record(2, record.layout, "before"), 0) == []
    assert review(replace(record, events=record.events[:7]), 0) == []


def test_a_review_needs_the_seat_and_its_cards(record):
    with pytest.raises(ValueError, match="hides"):
        review(as_seen_by(record, 1), 0)
    with pytest.raises(ValueError, match="seat"):
        review(record, 2)
    with pytest.raises(TypeError, match="seat"):
        review(record, None)
