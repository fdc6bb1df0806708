from collections import Counter
from random import Random

import pytest

from istanbul.core import IllegalMove
from tests.helpers.stage import Stage, two_family_members_on


def test_move_of_three_steps_is_refused():
    with pytest.raises(IllegalMove):
        Stage().play("move 15")


def test_merchant_with_no_assistant_to_use_still_moves_idle():
    stage = Stage().visit(2).visit(3).visit(14).visit(5)
    stage.next_turn().play("move 6 idle").next_turn().play("move 13 idle")
    moves = stage.next_turn().legal("move")
    assert moves and all(move.endswith("idle") for move in moves)
    assert stage.play(moves[0]).legal() == ["end"]


def test_toll_goes_to_each_merchant_there():
    stage = Stage().play("move 2; end; move 2 idle; end; move 2")
    assert stage.legal() == ["end", "pay"]
    stage.play("pay")
    assert [stage.of(seat)["lira"] for seat in range(3)] == [4, 5, 0]


def test_neutral_merchant_is_paid_to_the_bank_and_rolled_away():
    stage = Stage(2).play("move 14; pay; roll 1 2")
    assert (stage["neutrals"], stage["lira"], stage.of(1)["lira"]) == ([3, 15, 16], 0, 3)


def test_neutral_merchant_on_the_fountain_stays_there():
    stage = Stage(2).play("move 14; pay; roll 3 4").visit(7)
    assert (stage["step"], stage["neutrals"]) == ("visit", [7, 15, 16])


def test_governor_moves_by_two_dice_and_never_to_1_or_beyond_12():
    stage = Stage().play("move 2; governor; drew gem; pay")
    rng, landed = Random(1), Counter()
    for _ in range(7200):
        game = stage.game.copy()
        game.play(game.sample_chance(rng))
        landed[game.snapshot()["governor"]] += 1
    assert sorted(landed) == list(range(2, 13))
    for place, times in landed.items():
        assert times == pytest.approx(200 * (6 - abs(7 - place)), rel=0.2)


def test_drawn_cards_are_weighted_by_their_copies_in_the_deck():
    stage = Stage(cards=["gem", "gem", "mail"]).play("move 2; governor")
    rng = Random(2)
    drawn = Counter(stage.game.sample_chance(rng).card for _ in range(6900))
    assert drawn["gem"] == 0
    for card, copies in {"mail": 1, "stay": 2, "lira": 4}.items():
        assert drawn[card] == pytest.approx(300 * copies, rel=0.2)


def test_family_member_sent_to_the_governor_meets_nobody_and_pays_no_toll():
    for order in ("before", "after"):
        stage = Stage(encounters=order).play("move 2; end; move 12; send 2; fill")
        assert stage.legal() == ["end"]
        assert stage.of(1)["lira"] == 3


def test_catch_takes_the_lowest_seat_first():
    stage = two_family_members_on(3).visit(3).play("catch lira")
    assert [stage.of(1)["family"], stage.of(2)["family"], stage["lira"]] == [12, 3, 5]


def test_catching_is_mandatory_and_comes_before_the_action():
    stage = two_family_members_on(3).visit(3)
    assert stage.legal() == ["catch card", "catch lira"]
    assert stage.play("catch lira; catch card; drew gem").legal() == ["end", "fill"]


def test_in_after_an_encounter_closes_the_action():
    stage = two_family_members_on(3, encounters="after").visit(3)
    assert stage.legal() == ["catch card", "catch lira", "fill"]
    assert stage.play("catch lira; catch lira").legal() == ["end"]


def test_in_before_the_action_closes_the_encounters():
    assert Stage().play("move 2; fill").legal() == ["end"]
    assert "governor" in Stage(encounters="after").play("move 2; fill").legal()


def test_in_before_send_closes_the_encounters():
    stage = Stage(governor=12, smuggler=12).play("move 12")
    assert "governor" in stage.legal()
    assert stage.play("send 3").legal() == ["end", "fill"]


def test_governor_is_met_once_a_turn_even_if_he_rolls_to_stay():
    assert Stage().play("move 2; governor; drew gem; pay; roll 1 1").legal("governor") == []
