import pytest

from istanbul.core.layouts import distance
from istanbul.core.standings import decided_by, settlement, standings
from tests.helpers.stage import Stage


def level_on_rubies_and_lira(cards=("far", "far", "stay")):
    """Seats 0 and 1 each need one ruby, and have equal lira and no goods once they buy it."""
    stage = Stage(3, cards=cards)
    for hero in (0, 1):
        stage.next_turn(hero).buy(4).earn(30)
    # Seat 1 will pay 23 to seat 0's 22, and 2 lira of toll that widen the gap by 4.
    while gap := stage.of(1)["lira"] - stage.of(0)["lira"] - 5:
        win = min(12, abs(gap)) if abs(gap) > 2 else 3
        stage.visit(9, 0 if gap > 0 else 1).play(f"bet {win + (abs(gap) == 1)}; roll 6 6")
    return stage


def both_buy(stage):
    while not stage.next_turn(0).game.is_legal("move 16") or stage.of(1)["place"] not in (1, 9):
        for seat, (here, there) in enumerate([(10, 11), (9, 1), (5, 2)]):
            walk(stage, there if stage.of(seat)["place"] == here else here)
    return stage.play("move 16; buy; end; move 16; pay; buy").finish().game


def walk(stage, place):
    idle = [move for move in stage.game.legal_moves() if "idle" in move.args]
    step = min(idle, key=lambda move: distance(stage.game.layout, move.places[0], place))
    stage.play(f"{step}; end")


def with_assistants(stage):
    for hero in (0, 1):
        stage.visit(7, hero)
        if stage["assistants"]:
            stage.play("recall " + " ".join(map(str, stage["assistants"])))
    return stage


def test_complete_tie_is_a_shared_win():
    game = both_buy(with_assistants(level_on_rubies_and_lira()))
    assert (game.winners, decided_by(game)) == ([0, 1], "shared")
    assert [(standing.seat, standing.rank) for standing in standings(game)] == [
        (0, 1),
        (1, 1),
        (2, 3),
    ]


@pytest.mark.parametrize("seat", [0, 1])
def test_tie_on_rubies_goes_to_most_lira_before_goods(seat):
    stage = level_on_rubies_and_lira().visit(9, seat).play("bet 3; roll 6 6")
    game = both_buy(with_assistants(stage.next_turn(1 - seat).stock("fruit")))
    assert (game.winners, decided_by(game)) == ([seat], "lira")


@pytest.mark.parametrize("seat", [0, 1])
def test_tie_on_lira_goes_to_most_goods_before_cards(seat):
    stage = level_on_rubies_and_lira().next_turn(seat).stock("fruit")
    game = both_buy(with_assistants(stage.next_turn(1 - seat).draw("gem")))
    assert (game.winners, decided_by(game)) == ([seat], "goods")


@pytest.mark.parametrize("seat", [0, 1])
def test_tie_on_goods_goes_to_most_cards(seat):
    game = both_buy(with_assistants(level_on_rubies_and_lira().next_turn(seat).draw("gem")))
    assert (game.winners, decided_by(game)) == ([seat], "cards")
    assert game.seen_by(None).winners == [seat]


def test_last_round_is_played_out_and_then_each_seat_settles():
    stage = Stage(cards=["lira"]).draw("good").buy(5)
    last_round = stage["round"]
    stage.end_turn()
    assert (stage["last_round"], stage["step"]) == (True, "move")
    stage.wander()
    stage.wander()
    assert (stage["step"], stage["seat"], stage["round"]) == ("settle", 0, last_round)
    assert list(map(str, settlement(stage.game))) == ["card lira", "card good fabric", "end"]
    assert list(map(str, settlement(stage.game.seen_by(1)))) == ["end"]
    stage.play("end; end; end")
    assert (stage.game.winners, decided_by(stage.game), settlement(stage.game)) == (
        [0],
        "rubies",
        [],
    )


def test_two_players_need_six_rubies():
    stage = Stage(2).buy(5)
    assert not stage["last_round"]
    assert stage.buy()["last_round"]
