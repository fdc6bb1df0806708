import pytest

from istanbul.core import IllegalMove, Move
from tests.helpers.stage import Stage


def hands(game):
    return [seat["cards"] for seat in game.snapshot()["seats"]]


def test_a_seat_sees_its_own_cards_and_a_spectator_none():
    game = Stage(cards=["gem", "lira", "far"]).game
    assert hands(game.seen_by(1)) == [["?"], ["lira"], ["?"]]
    assert hands(game.seen_by(None)) == hands(game.seen_by(0).seen_by(1))[:1] * 3


def test_views_do_not_depend_on_what_they_hide():
    one, other = Stage(cards=["gem", "lira", "far"]), Stage(cards=["gem", "sell", "mail"])
    assert one.game != other.game
    assert one.game.seen_by(0) == other.game.seen_by(0)


def test_card_from_the_pile_is_public_and_its_copy_is_played_first():
    stage = Stage(cards=["lira"]).play("card lira").visit(6)
    stage.play("draw pile; draw deck; drew lira")
    assert hands(stage.game.seen_by(1))[0] == ["?", "lira"]
    assert (stage.game.hidden_cards(0), stage.game.seen_by(1).hidden_cards(0)) == (["lira"], ["?"])
    assert hands(stage.play("discard lira").game.seen_by(1))[0] == ["?"]


def test_unknown_card_can_be_any_that_is_not_accounted_for():
    view = Stage(cards=["lira", "stay"]).draw("far").next_turn(1).draw("stay").next_turn(0).game
    assert view.seen_by(None).is_legal("card stay")
    assert not view.seen_by(1).is_legal("card stay")


def test_hand_event_names_unknown_cards_and_is_masked_for_others():
    stage = Stage(cards=["gem", "lira", "far"])
    view = stage.game.seen_by(0)
    assert view.secret_of("hand 2 far") == 2
    view.play("hand 2 far")
    view.play("hand 1 lira")
    assert view == stage.game
    view.play(Move("hand 2 far").masked())
    assert hands(view) == [["gem"], ["lira"], ["?"]]


def test_hand_event_replaces_a_hand_that_was_redealt():
    game = Stage(cards=["gem", "lira", "far"]).game
    game.play("hand 0 mail")
    assert game == Stage(cards=["mail", "lira", "far"]).game


@pytest.mark.parametrize(
    "event", ["hand 2", "hand 2 far far", "hand 2 ? ?", "hand 2 gem", "hand 3"]
)
def test_impossible_hand_event_changes_nothing(event):
    game = Stage(cards=["gem", "gem", "far"]).game
    before = game.copy()
    with pytest.raises(IllegalMove):
        game.play(event)
    assert game == before
