from collections import Counter

import pytest

from istanbul.core import Move
from istanbul.core.reasons import Reason, Why, why_not
from tests.helpers.conformance import positions, recorded_games
from tests.helpers.stage import Stage


@pytest.mark.parametrize(
    ("events", "move", "reason"),
    [
        ("", "move 15", Reason(Why.TOO_FAR, 2, 3)),
        ("card far", "move 2", Reason(Why.TOO_NEAR, 3, 1)),
        ("", "end", Reason(Why.MOVE_FIRST)),
        ("", "card gem", Reason(Why.NO_CARD)),
        ("", "yellow 2", Reason(Why.NO_TILE, good="fruit")),
        ("move 2", "move 3", Reason(Why.ALREADY_MOVED)),
        ("move 2", "buy", Reason(Why.WRONG_PLACE)),
        ("move 2; fill", "fill", Reason(Why.ACTION_CLOSED)),
        ("move 2; fill", "governor", Reason(Why.ENCOUNTERS_CLOSED)),
        ("move 3", "governor", Reason(Why.NOBODY_HERE)),
        ("move 2; governor", "pay", Reason(Why.CHANCE_DUE)),
        ("move 2; governor; drew gem", "fill", Reason(Why.FINISH_STEP)),
        ("move 2; end; move 2", "fill", Reason(Why.TOLL_FIRST)),
        ("move 1", "extend", Reason(Why.LIRA, 7, 2)),
        ("card far; move 16", "buy", Reason(Why.LIRA, 14, 2)),
        ("card far; move 13", "deliver", Reason(Why.GOODS, 1, 0, "fabric")),
        ("move 14", "mosque spice", Reason(Why.GOODS, 2, 0, "spice")),
        ("move 14", "mosque jewel", Reason(Why.WRONG_PLACE)),
        ("move 6", "draw pile", Reason(Why.PILE_EMPTY)),
    ],
)
def test_refusal_names_its_cause(events, move, reason):
    stage = Stage(cards=["far"])
    assert why_not((stage.play(events) if events else stage).game, move) == reason


def test_refusals_that_take_some_play_to_reach():
    stage = Stage().stock("fabric").visit(11)
    assert why_not(stage.game, "sell fabric fabric") == Reason(Why.NOT_IN_DEMAND, 1, 2, "fabric")
    assert why_not(stage.visit(2).game, "smuggler fabric") == Reason(Why.NO_ROOM, good="fabric")
    assert why_not(stage.stock().visit(13).game, "deliver") == Reason(Why.NAME_ANY_GOODS, 1)


def test_every_refusal_in_recorded_games_has_a_true_and_specific_reason():
    played = {step["play"] for game in recorded_games() for step in game["steps"]}
    decisions = sorted((move for move in map(Move, played) if not move.is_chance), key=str)
    moves = list({(move.verb, move.card): move for move in decisions}.values())
    vague = Counter()
    for game, _event in positions(every=7):
        for move in moves:
            reason = why_not(game, move)
            assert (reason is None) == game.is_legal(move)
            if reason and reason.why in (Why.LIRA, Why.GOODS):
                assert reason.have < reason.need
            if reason and reason.why is Why.NOT_NOW:
                vague[move.verb] += 1
    # These only ever answer a step that is not under way.
    assert set(vague) == {"pay", "discard", "give", "keep", "reroll", "four"}
