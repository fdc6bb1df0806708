"""The analysis of a whole game."""

import threading
from dataclasses import replace
from statistics import fmean

import pytest

from istanbul.core import Game, Move
from istanbul.core.bots.analysis import analysis as module
from istanbul.core.bots.analysis.advice import judge
from istanbul.core.bots.analysis.analysis import Analysis
from istanbul.core.bots.analysis.findings import Dice, Grade
from istanbul.core.bots.analysis.luck import luck_of
from istanbul.core.bots.search.worker import new_worker
from istanbul.core.record import Record
from tests.helpers.bot_games import as_seen_by, recorded
from tests.helpers.stage import Stage

EFFORT = 0.05


def analysed(record, **options):
    analysis = Analysis(record, EFFORT)
    analysis.run(**options)
    return analysis


@pytest.fixture(scope="module")
def record():
    return recorded(["easy", "keen"])


@pytest.fixture(scope="module")
def whole(record):
    return analysed(record)


def test_every_turn_is_reviewed_and_the_chart_ends_at_the_result(record, whole):
    game = record.game()
    assert [(turn.round, turn.seat) for turn in whole.turns] == [
        (round, seat) for round in range(1, game.round + 1) for seat in (0, 1)
    ]
    assert whole.progress == 1
    for turn, review in zip(whole.turns, whole.reviews, strict=True):
        assert sum(review.chances) == pytest.approx(1)
        assert sum(review.luck) == pytest.approx(0, abs=1e-4)
        assert turn.start in review.decisions and not review.guessed
        for at, decision in review.decisions.items():
            assert record.events[at:][: len(decision.played.moves)] == decision.played.moves
    assert whole.reviews[-1].chances == tuple(seat in game.winners for seat in (0, 1))


def test_the_weaker_player_is_the_less_accurate(whole):
    easy, tough = whole.summary(0), whole.summary(1)
    assert easy.accuracy + 5 < tough.accuracy <= 100
    assert sum(easy.grades.values()) == len(whole.turns) / 2


def test_an_analysis_repeats_whatever_the_threads(record, whole):
    assert analysed(record, threads=1).reviews == whole.reviews


def test_a_verdict_is_the_same_from_the_full_record_and_from_the_seats_own(record, whole):
    own = analysed(as_seen_by(record, 1))
    assert [review.decisions for review in own.reviews[1::2]] == [
        review.decisions for review in whole.reviews[1::2]
    ]
    assert own.reviews[0].guessed and not any(review.guessed for review in own.reviews[1::2])


def test_a_verdict_does_not_know_what_came_next(record, whole):
    cut = analysed(replace(record, events=record.events[: whole.turns[6].stop]))
    assert cut.reviews == whole.reviews[:7]


@pytest.mark.parametrize("players", [2, 5])
def test_a_spectators_record_is_judged_with_the_cards_that_it_later_shows(players):
    record = as_seen_by(recorded(["medium"] * players, seed=3), None)
    analysis, named = Analysis(record), 0
    for at, event in enumerate(record.events):
        if event.verb == "card":
            view = analysis.view_at(at)
            assert event.card in view.snapshot()["seats"][view.seat]["cards"]
            named += 1
    assert named > 5


def test_a_plan_that_parts_with_a_hidden_card_still_counts_the_hand_right():
    game = Stage().visit(6).play("draw deck; drew ?; draw deck; drew ?").game.seen_by(None)
    for discard in game.legal_moves():
        verdict = judge(game, [discard, Move("end")], effort=0.3)
        assert (verdict.played.plan.cards, verdict.best.plan.cards) == (-1, -1)


def test_hands_dealt_again_in_mid_turn_do_not_upset_it():
    record = recorded(["easy"] * 2, until=lambda game: game.round > 1)
    start = Analysis(record).turns[0].start
    events = (*record.events[: start + 1], Move("hand 1 ?"), *record.events[start + 1 :])
    assert analysed(replace(record, events=events)).reviews[0].decisions.keys() >= {start}


def test_any_beginning_of_a_game_can_be_analysed(record):
    for count in range(14):
        analysis = analysed(replace(record, events=record.events[:count]))
        assert analysis.progress == 1 and sum(analysis.opening) == pytest.approx(1)
    nothing = analysed(Record(3, record.layout, "after"))
    assert (nothing.turns, nothing.summary(0).accuracy, nothing.puzzles(0)) == ((), None, [])


def test_a_stopped_analysis_keeps_only_whole_reviews_and_can_go_on(record, whole, monkeypatch):
    stop, calls = threading.Event(), []

    def stopping(*asked, **options):
        calls.append(asked)
        if len(calls) == 9:
            stop.set()
        return judge(*asked, **options)

    monkeypatch.setattr(module, "judge", stopping)
    analysis = analysed(record, stop=stop, threads=1)
    assert 0 < analysis.progress < 0.3
    analysis.run()
    assert analysis.reviews == whole.reviews


def test_puzzles_are_the_seats_own_worst_turns_worst_first(whole):
    puzzles = whole.puzzles(0, 3)
    gravities = [puzzle.decision.gravity for puzzle in puzzles]
    everything = [d.gravity for review in whole.reviews[::2] for d in review.decisions.values()]
    assert gravities == sorted(gravities, reverse=True) and gravities[0] == max(everything)
    for puzzle in puzzles:
        assert whole.view_at(puzzle.at).seat == 0 and puzzle.decision.grade >= Grade.INACCURACY


def test_the_dice_are_counted_beside_what_was_to_be_expected(record, whole):
    rolls = [event for event in record.events if event.verb == "roll"]
    gambles = [event for event in record.events if event.verb in ("bet", "trade", "reroll")]
    assert whole.dice().mean == pytest.approx(fmean(sum(roll.args) for roll in rolls))
    assert whole.summary(0).dice.count + whole.summary(1).dice.count == len(gambles) > 0
    assert Dice((36, *[0] * 10)).expected == (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)


def chance_events():
    yield Game(4), -1
    yield Stage(2).visit(9).play("bet 8").game, 0
    yield Stage().take_tile("fabric").visit(8).play("trade spice").game, 0
    yield Stage().visit(6).play("draw deck").game, 0
    yield Stage().visit(2).play("smuggler jewel; pay").game, 0
    yield Stage().stock("fabric").visit(11).play("sell fabric").game, 0


def test_luck_averages_zero_over_the_ways_that_any_event_can_fall():
    for game, mover in chance_events():
        worker = new_worker(game)
        lucks = [(luck_of(worker, game, move, mover), p) for move, p in game.chance_outcomes()]
        assert any(luck[0] for luck, _ in lucks)
        for seat in range(game.players):
            assert sum(luck[seat] * p for luck, p in lucks) == pytest.approx(0, abs=1e-6)


def test_a_bet_that_comes_off_is_good_luck_and_bad_luck_for_the_rival():
    game = Stage(2).play("move 9; bet 10").game
    won, lost = (luck_of(new_worker(game), game, Move(f"roll {n} {n}"), 0) for n in (6, 1))
    assert won[0] > 0.02 > 0 > lost[0] and won[1] < 0 < lost[1]
