"""The best turns of a position, and the verdict on another."""

import random
import threading
from itertools import islice

import pytest

from istanbul.core import Move
from istanbul.core.bots.analysis.advice import best_turns, hint, judge
from istanbul.core.bots.analysis.findings import Grade, Kind, Prize
from istanbul.core.components import Place
from tests.helpers.bot_games import aimless_games, middle_game, with_other_hidden_cards
from tests.helpers.stage import Stage

QUICK = {"effort": 0.1}


def moves(text):
    return [Move(each) for each in text.split(";")]


def plan(stage, text):
    return judge(stage.game, moves(text), effort=0.3).played.plan


def test_a_turn_is_told_to_its_end_through_every_roll_and_draw():
    sequels = 0
    for game in islice(aimless_games(3, 1), 0, None, 97):
        for turn in best_turns(game, 2, effort=0.01):
            after = game.seen_by(game.seat)
            for move in turn.moves:
                assert not after.is_chance and after.seat == game.seat
                after.play(move)
            assert after.is_chance == bool(turn.sequel)
            for event in turn.sequel:
                after.play(event)
            verbs = [event.verb for event in (*turn.moves, *turn.sequel)]
            assert verbs.index("end") == len(verbs) - 1
            sequels += bool(turn.sequel)
    assert sequels > 5


def test_advice_knows_no_hidden_card():
    for seed in range(6):
        game = middle_game(3, seed, round=8)
        twin = with_other_hidden_cards(game, random.Random(seed))
        assert best_turns(game, **QUICK) == best_turns(twin, **QUICK)


def test_the_best_turns_go_on_different_errands():
    for seed in range(6):
        turns = best_turns(middle_game(2, seed, round=1), 3, **QUICK)
        errands = [[move for move in turn.moves if move.verb in ("move", "send")] for turn in turns]
        assert len(set(map(tuple, errands))) == 3


def test_a_hinted_turn_is_judged_best_and_any_other_against_it():
    for seed in range(6):
        game = middle_game(2 + seed % 4, seed)
        first, _, third = best_turns(game, **QUICK)
        assert hint(game, **QUICK) == first
        followed = judge(game, first.moves, **QUICK)
        assert (followed.grade, followed.accuracy, followed.best) == (Grade.BEST, 100, first)
        other = judge(game, third.moves, **QUICK)
        assert other.played == third and other.best in (first, third)
        assert other.loss == pytest.approx(max(other.best.chance - third.chance, 0))


def test_a_stopped_hint_is_still_a_turn():
    stop, game = threading.Event(), middle_game()
    stop.set()
    assert game.is_legal(hint(game, effort=10**6, stop=stop).moves[0])


def test_a_hint_takes_the_winning_ruby_though_the_game_is_won_anyway():
    stage = Stage().buy(4).earn(20).approach(16)
    assert hint(stage.game).plan.prizes[0] == Prize(Kind.LAST_RUBY, Place.GEMSTONE_DEALER, 0)


def test_a_wasted_turn_is_marked_even_in_a_game_that_is_decided():
    for game in (middle_game(2, round=4), Stage().buy(2).approach(2).game):
        idle = next(move for move in game.legal_moves() if "idle" in move.args)
        verdict = judge(game, [idle, Move("end")])
        assert verdict.grade >= Grade.INACCURACY and verdict.delay > 0.4
        assert verdict.accuracy < 70
    assert verdict.grade == Grade.INACCURACY or verdict.loss > 0.06


def test_a_plan_names_what_the_turn_brings():
    stage = Stage().stock("fabric").approach(14)
    assert Prize(Kind.TILE, 14, 0, "fabric") in plan(stage, "move 14; mosque fabric; end").prizes
    sold = plan(stage.approach(11), "move 11; sell fabric")
    assert (sold.prizes[0], sold.goods[0]) == (Prize(Kind.SALE, 11, 0, lira=2), -1)
    extended = plan(stage.earn(7).approach(1), "move 1; extend; end")
    assert (extended.prizes[0], extended.lira) == (Prize(Kind.EXTENSION, 1, 0), -7)
    bought = plan(stage.earn(14).approach(16), "move 16; buy; end")
    assert (bought.prizes[0], bought.route[0]) == (Prize(Kind.RUBY, 16, 0), 16)


def test_a_plan_names_what_the_turn_prepares():
    stage = Stage().buy(4).earn(20).approach(9)
    assert Prize(Kind.LAST_RUBY, 16, 1) in plan(stage, "move 9; end").prizes


def test_only_a_part_of_one_turn_can_be_judged():
    for text in ("move 2 idle; end; move 3 idle", "move 9; bet 7; roll 1 2", "move 16"):
        with pytest.raises(ValueError, match=r"must stop|not legal"):
            judge(Stage().game, moves(text), **QUICK)
