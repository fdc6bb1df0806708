from fractions import Fraction

from istanbul.core.effects import Toll, effect, preview
from tests.helpers.conformance import positions
from tests.helpers.stage import Stage, two_family_members_on


def test_move_previews_its_assistant_and_its_toll():
    stage = Stage().play("move 2; end; move 2 idle; end")
    seen = preview(stage.game, "move 2")
    assert seen.toll == Toll(lira=4, seats=(0, 1), neutrals=0, affordable=True)
    assert (seen.effect.left, seen.effect.places, seen.final) == (2, {2, 7}, False)
    paid = preview(stage.play("move 2").game, "pay")
    assert (paid.toll, paid.effect.lira) == (seen.toll, (2, 2, -4))


def test_idle_move_and_the_fountain_have_no_toll():
    game = Stage().play("move 2; end").game
    assert preview(game, "move 2 idle").toll is None
    assert preview(Stage().visit(2).next_turn().game, "move 7").toll is None


def test_neutral_merchants_toll_cannot_be_taken_back():
    seen = preview(Stage(2).play("move 14").game, "pay")
    assert (seen.toll, seen.final) == (Toll(2, (), 1, True), True)


def test_goods_lost_to_a_full_wheelbarrow_are_shown():
    seen = effect(Stage().stock("spice").visit(5).game, "mail")
    assert (seen.goods, seen.lost, seen.lira) == ((0, 0, 1, 0), (0, 1, 0, 0), (2, 0, 0))
    assert effect(Stage().stock("spice").visit(3).game, "fill").lost == (0, 0, 0, 0)


def test_bet_shows_its_odds():
    odds = preview(Stage().visit(9).game, "bet 8").odds
    assert [(o.chance, o.effect.lira[0]) for o in odds] == [
        (Fraction(21, 36), 2),
        (Fraction(15, 36), 8),
    ]


def test_trade_shows_its_odds_and_the_jewel_that_would_not_fit():
    odds = preview(Stage().visit(8).game, "trade fruit").odds
    assert [(o.chance * 36, o.effect.goods[3], o.effect.lost[3]) for o in odds] == [
        (15, 0, 0),
        (11, 1, 0),
        (10, 2, 1),
    ]


def test_catch_names_whose_family_member_goes():
    assert effect(two_family_members_on(3).visit(3).game, "catch card").caught == 1


def test_only_a_draw_from_the_pile_takes_a_card_from_it():
    for game, event in positions(every=3):
        assert (effect(game, event).taken is not None) == (event == "draw pile")
