import sys

import pytest

from istanbul.core import Move
from istanbul.core.bots.player import BotChoseIllegally, BotRaised, checked_choice
from tests.helpers.stage import Stage


def test_a_bot_gets_a_view_of_its_own_to_play_on():
    game, seen = Stage().game, []

    def choose(view):
        seen.append(view.hidden_cards(1))
        view.play("move 3")
        return "MOVE 2"

    assert (checked_choice(choose, game), seen, game) == (Move("move 2"), [["?"]], Stage().game)


@pytest.mark.parametrize("chosen", ["move 13", "hand 1 ?", "dance", None, 7])
def test_anything_but_a_legal_decision_is_refused_by_name(chosen):
    with pytest.raises(BotChoseIllegally) as refused:
        checked_choice(lambda view: chosen, Stage().game)
    assert str(refused.value) == str(chosen)


def test_a_bot_cannot_end_the_program():
    with pytest.raises(BotRaised, match="SystemExit: 3"):
        checked_choice(lambda view: sys.exit(3), Stage().game)
