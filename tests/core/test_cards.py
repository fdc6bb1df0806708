from tests.helpers.stage import Stage, two_family_members_on


def test_all_playable_cards_are_offered():
    stage = (
        Stage(cards=["lira"])
        .draw("far")
        .draw("stay")
        .draw("good")
        .draw("fetch")
        .visit(2)
        .next_turn()
    )
    played = {move.card for move in stage.game.legal_moves()}
    assert played == {None, "lira", "far", "stay", "good", "fetch"}


def test_only_one_far_or_stay_a_turn():
    stage = Stage(cards=["far"]).draw("stay").next_turn().play("card stay")
    assert stage.legal() == ["move 6", "move 6 idle"]


def test_family_card_closes_a_sent_action():
    stage = Stage(cards=["family"]).play("move 12; send 5; card family lira")
    assert (stage.legal(), stage["family"], stage["lira"]) == (["end"], 12, 5)


def test_family_card_closes_a_sent_actions_follow_ups():
    stage = Stage(cards=["family"]).draw("mail").visit(12).play("send 5; mail")
    assert "card mail" in stage.legal()
    assert stage.play("card family lira").legal() == ["end"]


def test_family_card_lets_the_member_be_sent_again_from_the_police_station():
    stage = Stage(cards=["family"]).play("move 12; send 5").visit(12)
    assert stage.legal("send") == []
    assert len(stage.play("card family lira").legal("send")) == 15


def test_in_before_sell_card_waits_for_catches():
    stage = two_family_members_on(11, cards=["sell"]).stock("fabric").visit(11)
    assert stage.play("catch lira").legal("card") == []
    assert stage.play("catch lira").legal("card") == ["card sell"]


def test_in_before_sell_card_closes_nothing():
    stage = Stage(cards=["sell"], governor=11).stock("fabric").visit(11).play("card sell")
    assert stage.legal() == ["end", "governor", "sell fabric", "sell fabric fabric"]


def test_two_repeating_cards_give_three_actions_one_by_one():
    stage = Stage(cards=["mail"]).draw("mail").visit(5).play("mail; card mail")
    assert stage.legal() == ["end", "mail"]
    assert stage.play("mail; card mail; mail")["mail"] == 3


def test_lira_card_may_pay_for_an_encounter_but_no_other_card_interrupts_it():
    stage = Stage(cards=["good"]).play("move 2; governor; drew lira")
    assert stage.legal() == ["card lira", "discard good", "discard lira", "pay"]


def test_yellow_tile_fetches_from_the_merchants_own_place_once_a_turn():
    stage = Stage().earn(10).take_tile("fruit")
    assert stage.play("yellow 15").legal("yellow") == []
    assert 15 not in stage["assistants"]


def test_red_tile_turns_only_a_die_below_four_and_a_reroll_is_final():
    stage = Stage().take_tile("fabric").visit(9).play("bet 12; roll 4 5")
    assert stage.legal() == ["keep", "reroll"]
    assert stage.play("reroll; roll 1 1")["step"] == "visit"


def test_longest_list_of_moves_fits_the_buffer():
    """Builds the 144 moves that `MAX_EVENTS` is sized for, less the 8 that need room for goods."""
    stage = Stage(5, cards=["sell"], governor=11, encounters="after")
    stage.extend(3).take_tile("fruit").take_tile("jewel").earn(20)
    stage.draw("lira").draw("family").visit(12).play("send 1")
    stage.visit(12, 1).play("send 11").next_turn(0).stock()
    stage.visit(7).play("recall " + " ".join(map(str, stage["assistants"])))
    stage.visit(2).visit(3).visit(9).visit(6).visit(11).play("card sell")
    assert len(stage.legal("sell")) == 125
    assert len(stage.legal()) == 144 - 8
