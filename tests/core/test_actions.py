"""The tables that reasons and menus read say what the move generator does."""

from collections import defaultdict

import pytest

from istanbul.core import Move
from istanbul.core.actions import ACTIONS, POWERS, REPEATS, SITES, is_final
from istanbul.core.components import (
    CARAVANSARY_DRAWS,
    GOODS,
    RED_TILE_FACE,
    WAREHOUSE_GOODS,
    Place,
)
from istanbul.core.effects import after_playing, effect
from tests.helpers.conformance import positions
from tests.helpers.stage import Stage


@pytest.fixture(scope="module")
def offered():
    """Each decision that is legal anywhere in the recorded games, by the Place of the visit."""
    found = defaultdict(set)
    for game, _event in positions():
        if (now := game.snapshot())["step"] == "visit":
            found[now["site"]].update(game.legal_moves())
    return found


@pytest.mark.parametrize("place", Place, ids=lambda place: place.name.lower())
def test_a_place_offers_its_action_and_no_other(place, offered):
    action = ACTIONS[place]
    assert {move.verb for move in offered[place]} & SITES.keys() == {action.verb}
    repeats = {move.card for move in offered[place]} & REPEATS.keys()
    assert repeats == {action.repeated_by} - {""}
    if action.variants:
        legal = {move for move in offered[place] if move.verb == action.verb}
        assert set(action.moves()) - {Move(f"send {Place.POLICE_STATION}")} == legal


def test_rubies_come_from_the_actions_that_say_so():
    sources = {
        Move(event).verb
        for game, event in positions()
        if not game.is_chance and effect(game, event).rubies
    }
    assert sources == {action.verb for action in ACTIONS.values() if action.ruby}


@pytest.mark.parametrize("verb", POWERS)
def test_a_power_needs_its_tile(verb):
    owned = [
        set(game.snapshot()["seats"][game.seat]["tiles"])
        for game, event in positions()
        if event.startswith(verb)
    ]
    assert set.intersection(*owned) == {POWERS[verb]}


@pytest.mark.parametrize("place", WAREHOUSE_GOODS)
def test_a_warehouse_gives_its_good(place):
    gained = effect(Stage().visit(place).game, "fill").goods
    assert [good for good, count in zip(GOODS, gained, strict=True) if count] == [
        WAREHOUSE_GOODS[place]
    ]


def test_the_red_tile_turns_a_die_to_its_face():
    def won(bet):
        stage = Stage().take_tile("fabric").visit(9).play(f"bet {bet}; roll 1 5")
        return effect(stage.game, "four").lira[0] == bet

    assert won(5 + RED_TILE_FACE) and not won(5 + RED_TILE_FACE + 1)


def test_the_caravansary_draws_its_cards_before_the_discard():
    stage = Stage().visit(6)
    for _draw in range(CARAVANSARY_DRAWS):
        stage.play("draw deck; drew gem")
    assert stage["step"] == "discard"


@pytest.mark.parametrize(
    ("place", "move", "final"),
    [(2, "fill", False), (2, "end", True), (9, "bet 7", True), (6, "draw deck", True)],
)
def test_a_move_is_final_if_chance_follows_or_the_turn_ends(place, move, final):
    assert is_final(Move(move), after_playing(Stage().visit(place).game, move)) == final
