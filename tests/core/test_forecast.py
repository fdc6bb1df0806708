from istanbul.core import Move
from istanbul.core.forecast import action_variants, forfeits, usual_action, visit
from tests.helpers.conformance import positions
from tests.helpers.stage import Stage, two_family_members_on


def test_a_visit_pays_the_toll_on_the_way_to_the_action():
    game = Stage().play("move 2; end").game
    ahead = visit(game, Move("move 2"))
    assert (ahead.toll, ahead.action, ahead.effect.goods) == (2, Move("fill"), (2, 0, 0, 0))
    assert game == Stage().play("move 2; end").game


def test_a_visit_catches_whoever_is_there_first():
    ahead = visit(two_family_members_on(3).approach(3).game, Move("move 3"))
    assert (ahead.to_catch, ahead.effect.goods) == ([1, 2], (0, 2, 0, 0))


def test_an_action_that_cannot_be_afforded_is_named_and_has_no_effect():
    ahead = visit(Stage().game, Move("move 1"))
    assert (ahead.action, ahead.effect) == (Move("extend"), None)


def test_a_toll_that_cannot_be_paid_leaves_no_action():
    stage = Stage().play("move 3; end; move 2; end; move 2 idle; end")
    ahead = visit(stage.game, Move("move 2"))
    assert (ahead.toll, ahead.action) == (4, None)


def test_acting_first_gives_up_an_encounter_and_the_other_order_the_action():
    before, after = (
        Stage(governor=9, smuggler=2, encounters=order).play("move 2").game
        for order in ("before", "after")
    )
    assert forfeits(before, Move("fill")) == (["smuggler"], False)
    assert forfeits(before, Move("smuggler jewel")) == ([], False)
    assert forfeits(after, Move("fill")) == ([], False)
    assert forfeits(after, Move("smuggler jewel")) == ([], True)


def test_the_usual_action_is_legal_whenever_any_variant_is():
    verbs = set()
    for game, _event in positions(every=3):
        if action_variants(game):
            action = usual_action(game)
            verbs.add(action.verb)
            assert game.is_legal(action) == any(m.verb == action.verb for m in game.legal_moves())
    assert len(verbs) == 12
