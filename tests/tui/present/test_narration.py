"""Deeds that come twice, and the dice that name a Place."""

from istanbul.core import Move
from istanbul.tui.i18n import set_language
from istanbul.tui.present.user_text import mention
from istanbul.tui.present.words.narration import narrate
from tests.helpers.stage import Stage, two_family_members_on


def told(stage, events, viewer=None):
    telling = narrate(stage.game, map(Move, events.split(";")), viewer)
    return telling._replace(full=telling.full.removeprefix(f"{mention(0)} "))


def test_a_card_played_again_is_told_once_with_all_that_it_brought():
    stage = Stage(cards=["lira"]).draw("lira").draw("lira").next_turn()
    assert told(stage, "card lira; card lira").full == "plays Purse twice (+10₺)."
    assert told(stage, "card lira; card lira; card lira").full == "plays Purse 3 times (+15₺)."
    set_language("fr")
    assert told(stage, "card lira; card lira").full == "joue Bourse deux fois (+10₺)."


def test_one_card_played_for_two_different_goods_names_both():
    stage = Stage(cards=["good"]).draw("good").next_turn()
    both = told(stage, "card good fabric; card good jewel")
    assert both.full == "plays Free good twice (+1■ +1◆)."


def test_three_draws_in_a_row_are_counted():
    stage = two_family_members_on(6).visit(6).play("catch lira; catch card")
    draws = "drew lira; draw deck; drew gem; draw deck; drew lira"
    assert told(stage, draws).full == "draws 3 cards."
    assert told(stage, draws, viewer=0).full == "draws Purse×2 and Second ruby."


def test_a_doubled_action_counts_twice_in_brief():
    stage = Stage(cards=["gem"]).earn(29).approach(16)
    assert "buys a ruby twice… (in all +2★" in told(stage, "move 16; buy; card gem; buy").brief


def test_the_roll_that_moves_a_visitor_is_told_with_the_places_number():
    stage = Stage().play("move 2; smuggler jewel; pay")
    assert told(stage, "roll 4 5").full == "The Smuggler goes to the Tea House (4+5=9)."
