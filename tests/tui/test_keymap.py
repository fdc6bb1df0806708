from string import ascii_lowercase

import pytest

from istanbul.core.components import BETS, Place
from istanbul.tui import keymap, routes
from istanbul.tui.screens.board.replay import ReplayScreen
from tests.helpers.board import after, seated
from tests.helpers.pilot import brisk, until
from tests.helpers.tables import EXAMPLE


def keys_of(bindings):
    return [key for binding in bindings for key in binding.keys]


@pytest.mark.parametrize("screen", ["GAME", "REPLAY", "ANALYSIS", "TRIAL", "PUZZLE"])
def test_no_key_does_two_things(screen):
    bindings = getattr(keymap, screen)
    assert len(set(keys_of(bindings))) == len(keys_of(bindings))


def test_each_place_has_a_letter_and_the_other_letters_are_commands():
    assert len(keymap.PLACE_KEYS) == len(Place)
    assert set(ascii_lowercase) <= set(keys_of(keymap.GAME))


async def test_the_game_screen_answers_to_the_keymap_and_to_nothing_else():
    async with seated(after("")) as (pilot, screen):
        answered = set(screen.actions())
        await pilot.press("v", "enter")
        assert len(screen.cursor.prompt.rows) > len(BETS)
        assert answered | set(screen.actions()) == set(keys_of(keymap.GAME))


async def test_a_replay_answers_to_the_keymap_and_to_nothing_else():
    async with brisk(routes.ShowReplay(EXAMPLE)) as pilot:
        await until(pilot, ReplayScreen)
        assert set(pilot.app.screen.actions()) == set(keys_of(keymap.REPLAY))


def test_the_help_page_explains_each_key_that_the_bar_can_show():
    shown = [binding for binding in keymap.GAME if binding.label(keymap.Situation())]
    assert shown and set(shown) <= set(keymap.HELP_PAGE)
