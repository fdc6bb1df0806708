import pytest

from tests.helpers.stage import Stage


@pytest.mark.parametrize(("players", "price"), [(2, 15), (3, 14), (4, 12), (5, 12)])
def test_dealers_first_price_depends_on_the_players(players, price):
    assert Stage(players)["gem"] == price


def sold_out_dealer(last_buyer_holds="stay"):
    stage = Stage(3, cards=["far", "far", last_buyer_holds])
    for hero, rubies in enumerate([4, 4, 1]):
        stage.next_turn(hero).buy(rubies)
    return stage.earn(60).visit(16)


def test_dealers_last_price_is_23():
    stage = sold_out_dealer()
    lira = stage["lira"]
    assert stage["gem"] == 23
    stage.play("buy")
    assert (stage["gem"], stage["lira"]) == (None, lira - 23)
    assert stage.visit(16).legal("buy") == []


def test_gem_card_is_useless_at_a_sold_out_dealer():
    stage = sold_out_dealer("gem").play("buy")
    assert stage["lira"] > 24
    assert stage.legal("card") == []


def test_mosque_tile_that_needs_three_goods_costs_one():
    stage = Stage().take_tile("fabric").next_turn(1)
    assert stage["mosque"][0] == 3
    assert stage.stock("fabric").visit(14).legal("mosque") == []
    stage.extend(1).take_tile("fabric")
    assert (stage["goods"][0], stage["tiles"], stage["mosque"][0]) == (2, ["fabric"], 4)


def test_both_tiles_of_a_mosque_give_a_ruby():
    stage = Stage().take_tile("fabric").take_tile("fruit")
    assert stage["rubies"] == 0
    assert stage.take_tile("spice")["rubies"] == 1


def test_third_extension_gives_a_ruby_and_is_the_last():
    stage = Stage().extend(2)
    assert stage["rubies"] == 0
    assert (stage.extend(1)["rubies"], stage["capacity"]) == (1, 5)
    assert stage.earn(7).visit(1).legal("extend") == []


def test_post_office_pays_2_2_3_3_4_and_starts_again():
    stage, paid = Stage(), []
    for _ in range(6):
        before = stage.visit(5)["lira"]
        paid.append(stage.play("mail")["lira"] - before)
    assert paid == [2, 2, 3, 3, 4, 2]


def test_sultans_any_good_is_charged_and_chosen_by_the_player():
    stage = Stage().stock().visit(13)
    assert stage.legal("deliver") == [f"deliver {g}" for g in ("fabric", "fruit", "jewel", "spice")]
    assert stage.play("deliver spice")["goods"] == [1, 0, 1, 1]


def test_goods_to_spare_buy_nothing_at_a_sold_out_palace():
    stage = Stage(3, cards=["far", "sultan"])
    for hero in (0, 1):
        stage.next_turn(hero).extend(3).deliver().deliver().deliver()
    assert stage["sultan"] is None
    assert min(stage["goods"]) >= 1
    assert stage.legal("card") == []
    assert stage.stock().visit(13).legal("deliver") == []
    assert stage["goods"] == [5, 5, 5, 5]


def test_caravansary_allows_one_card_from_the_pile_and_one_from_the_deck():
    stage = Stage(cards=["lira"]).play("card lira").visit(6).play("draw pile")
    assert stage.legal() == ["draw deck"]
    assert stage.play("draw deck; drew gem; discard gem")["cards"] == ["lira"]


def test_pile_becomes_the_deck_when_a_card_must_be_drawn_from_an_empty_one():
    stage = Stage()
    while stage["deck"] > 1:
        stage.draw(stage.game.unseen_cards()[0])
    stage.visit(6).play("draw deck").let_chance_fall()
    pile = stage["pile"]
    stage.play("draw deck")
    assert (stage["deck"], stage["pile"]) == (len(pile), [])
    assert stage.legal() == sorted({f"drew {card}" for card in pile})


def test_fountain_is_reachable_with_an_empty_stack_and_recalls_only_some():
    stage = Stage().visit(2).visit(3).visit(9).visit(11).next_turn()
    assert stage["stack"] == 0
    stage.play("move 7; recall 2 9")
    assert (stage["stack"], stage["assistants"]) == (2, [3, 11])


@pytest.mark.parametrize(
    ("dice", "jewels"), [("3 3", 0), ("3 4", 1), ("4 4", 1), ("4 5", 2), ("5 6", 3)]
)
def test_black_market_gives_jewels_by_the_total_of_two_dice(dice, jewels):
    stage = Stage().extend(1).visit(8).play(f"trade spice; roll {dice}")
    assert stage["goods"] == [0, 1, 0, jewels]


def test_demand_tiles_repeat_in_their_first_order_with_no_event():
    stage = Stage()
    shown = [stage["small"]]
    for sale in range(6):
        stage.stock("spice").visit(11).play("sell spice")
        assert stage.game.is_chance == (sale < 4)
        stage.let_chance_fall()
        shown.append(stage["small"])
    assert shown[5:] == shown[:2]
    assert len(set(map(tuple, shown))) == 5
