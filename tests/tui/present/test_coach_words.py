"""The coach's sentences say what its plans hold, and no more."""

from dataclasses import replace

import pytest

from istanbul.core import Move
from istanbul.core.bots.analysis.findings import Candidate, Decision, Grade, Kind, Plan, Prize
from istanbul.tui.present.words.analysis import verdict
from istanbul.tui.present.words.coach import comparison, percent, reason, whole_turn
from tests.helpers.stage import Stage

IDLE = Plan((9,), (), 0, (0, 0, 0, 0), 0, 0, 0)


def turn(*prizes, moves="end", sequel="", **plan):
    moves, sequel = (tuple(Move(e) for e in text.split(";") if e) for text in (moves, sequel))
    return Candidate(moves, sequel, 0.5, 15, replace(IDLE, prizes=prizes, **plan))


def compared(played, best, delay=0.0):
    return comparison(Decision(played, best, 0.1, delay, Grade.MISTAKE, 40))


def ruby(wait, kind=Kind.RUBY):
    return Prize(kind, 13, wait)


def test_a_better_turn_is_not_praised_for_a_ruby_that_the_played_one_gets_sooner():
    told = compared(turn(ruby(1), lira=3), turn(Prize(Kind.TILE, 14, 0, "fabric"), ruby(3)), 0.8)
    assert told == (
        "The better turn saves about 0.8 turns in the whole race. "
        "That is worth a longer wait for the next ruby. "
        "Played: +3₺, then a ruby (Sultan) next turn. Better: the ■ tile, then a ruby (Sultan) in "
        "3 turns."
    )


@pytest.mark.parametrize(
    ("best", "why"),
    [
        (turn(rivals_tolls=2), "rivals must pay a toll"),
        (turn(rivals_finish=1.2), "costs the rivals about 1.2 turns"),
        (turn(moves="bet 9"), "the gamble wins more games"),
        (turn(lira=1), "close finishes"),
    ],
)
def test_a_turn_that_is_no_faster_is_said_to_be_better_for_what_it_does_instead(best, why):
    assert "no faster" in compared(turn(), best) and why in compared(turn(), best)


def test_a_reason_names_what_the_goods_are_for():
    gathering = turn(Prize(Kind.SALE, 10, 1, lira=18), ruby(3), ruby(3), goods=(2, 0, 0, 0))
    assert reason(gathering) == (
        "It brings +2■. That leads to a sale for 18₺ next turn and 2 rubies (Sultan) in 3 turns."
    )
    assert reason(turn(ruby(0, Kind.LAST_RUBY))) == "It brings the last ruby."
    assert reason(turn(moves="bet 7", lira=4.9)).startswith("It brings +5₺ on average.")


def test_a_line_goes_on_through_its_draws_and_rolls():
    line = turn(moves="move 9; governor", sequel="drew lira; pay; roll 3 4; bet 7; roll 3 4; end")
    assert whole_turn(Stage(governor=9).game, line) == (
        "Tea House → ♛ Meet the Governor → draw (say Purse) → Pay 2₺ → Bet on 7 → "
        "dice (say 7) → End turn"
    )


def test_a_verdicts_cost_is_the_difference_of_the_figures_beside_it_or_else_in_turns():
    played, best = replace(turn(), chance=0.374), replace(turn(), chance=0.426)
    assert verdict(Decision(played, best, 0.052, 0.3, Grade.INACCURACY, 60)) == "?! Inaccuracy −6"
    assert verdict(Decision(played, played, 0, 1.4, Grade.INACCURACY, 30)).endswith("−1.4 turns")


def test_only_a_certainty_reads_as_one():
    assert [percent(chance) for chance in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]
