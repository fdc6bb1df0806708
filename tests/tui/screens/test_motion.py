"""Pieces that walk, on a clock that the tests turn, and what is marked once they have arrived."""

from types import SimpleNamespace

import pytest

from istanbul.tui.present.history import History
from istanbul.tui.present.motion import FRAME, STILL, Motion, Mover
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.present.text import text_of, width_of
from istanbul.tui.screens.board import base
from istanbul.tui.screens.board.replay import ReplayScreen
from istanbul.tui.screens.settings import SettingsDialog
from istanbul.tui.settings import load_settings
from tests.helpers.board import after, seated
from tests.helpers.pilot import LARGE, SMALL, UPRIGHT, brisk, press, until
from tests.helpers.tables import EXAMPLE

FRIENDS = ("Zoé", "Yann", "Xan")  # initials that no Place has


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(base, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def rows(screen):
    return screen.query_one("#board").lines


def whereabouts(screen, letter="Z"):
    """The row and column of the one merchant with this letter."""
    [cell] = [(y, x) for y, row in enumerate(rows(screen)) for x in _finds(text_of(row), letter)]
    return cell


def _finds(text, letter):
    return [x for x, sign in enumerate(text) if sign == letter]


def place_under(screen, letter="Z"):
    return next(run.target.at for row in rows(screen) for run in row if letter in run.text)


def followed(*lengths):
    """The frame after the example game has been shown up to each of these lengths in turn."""
    history, motion = History(EXAMPLE.start()), Motion()
    history.follow(EXAMPLE.events)
    for length in lengths:
        motion.follow(history, length, 0)
    return motion.frame(0)


MOVES = [index for index, event in enumerate(EXAMPLE.events) if event.verb == "move"]


@pytest.mark.parametrize("size", [UPRIGHT, SMALL, LARGE, (200, 50)])
async def test_a_merchant_walks_through_the_places_between_and_then_all_is_still(size, clock):
    async with seated(after(""), FRIENDS, size, motion=True) as (pilot, screen):
        await press(pilot, "y", "g")  # two steps to the left
        path = []
        while screen._next_frame:
            path.append((whereabouts(screen)[1], place_under(screen)))
            assert len({width_of(row) for row in rows(screen)}) == 1
            clock.now += FRAME * 1.01
            screen._paint_frame()
            await until(pilot, lambda: True)
        columns, places = zip(*path, strict=True)
        assert len(set(columns)) >= 8 and list(columns) == sorted(columns, reverse=True)
        assert 12 in places and place_under(screen) == 4
        walked = rows(screen)
        pilot.app.change_settings(motion=False)
        screen.paint()
        assert rows(screen) == walked


async def test_the_frames_come_by_themselves_and_stop(clock):
    async with seated(after(""), FRIENDS, motion=True) as (pilot, screen):
        await press(pilot, "y", "g")
        assert place_under(screen) != 4
        clock.now += 1
        await until(pilot, lambda: place_under(screen) == 4)
        assert screen._next_frame is None


async def test_a_key_acts_on_the_true_position_while_the_merchant_is_on_its_way(clock):
    async with seated(after(""), FRIENDS, motion=True) as (pilot, screen):
        await press(pilot, "y", "g", "enter")
        assert screen.game.snapshot()["seats"][0]["goods"][2] == 2 and place_under(screen) != 4


async def test_an_undo_puts_the_merchant_back_at_once(clock):
    async with seated(after(""), FRIENDS, motion=True) as (pilot, screen):
        await press(pilot, "y")
        start = whereabouts(screen)
        await press(pilot, "g", "u")
        assert whereabouts(screen) == start and screen.scene().frame == STILL


async def test_a_bots_merchant_walks_too(clock):
    async with seated(after("move 4; fill", players=2), FRIENDS[:1], motion=True) as (
        pilot,
        screen,
    ):
        await press(pilot, "e")
        await until(pilot, lambda: screen.game.round == 2)
        assert Mover("place", 1) in [stride.mover for stride in screen.scene().frame.strides]


async def test_motion_is_turned_off_in_the_settings_and_stays_off(clock):
    async with seated(after(""), FRIENDS, motion=True) as (pilot, screen):
        await pilot.app.push_screen(SettingsDialog())
        await press(pilot, "m", "escape", "y", "g")
        assert place_under(screen) == 4 and screen._next_frame is None
        assert not load_settings()[0].motion


def test_nothing_moves_at_first_sight_backwards_or_over_a_leap():
    assert followed(MOVES[5], MOVES[5] + 1) != STILL
    assert followed(MOVES[5] + 1) == STILL
    assert followed(MOVES[5], MOVES[5] + 1, MOVES[5]) == STILL
    assert followed(MOVES[5], MOVES[5] + 1, MOVES[9]) == STILL


def test_a_game_played_in_an_instant_leaves_one_walk_a_piece_and_rests_within_a_second():
    history, motion = History(EXAMPLE.start()), Motion()
    history.follow(EXAMPLE.events)
    for length in range(len(EXAMPLE.events) + 1):
        motion.follow(history, length, 0)
    movers = [stride.mover for stride in motion.frame(0).strides]
    assert 0 < len(movers) == len(set(movers)) and motion.frame(1) == STILL


def marked(screen):
    """The Places with a dot, and those with an arrow."""
    runs = [run for row in rows(screen) for run in row]
    arrows = {run.target.at for run in runs if run.text in "↖↑↗←→↙↓↘" and "seat" in run.style}
    return [{run.target.at for run in runs if run.text == "•"}, arrows]


ROUND = "move 2; fill; end; move 5; mail; end; move 3; fill; end"


async def test_all_that_changed_since_ones_last_turn_is_marked_and_only_the_last_trail():
    async with seated(after(ROUND)) as (_pilot, screen):
        assert marked(screen) == [{5, 3}, {7}]
        gained = [
            [run.text for run in row if "underline" in run.style]
            for row in screen.query_one("#players").lines
        ]
        assert list(map("".join, gained)) == ["", "5₺1▲1●", "2▲"]
        trail = next(run for row in rows(screen) for run in row if run.text == "→")
        assert (trail.target, "seat-2" in trail.style) == (Spot(Zone.BOARD, 7), True)


async def test_a_replay_marks_only_the_latest_turn():
    async with brisk() as pilot:
        await pilot.app.push_screen(screen := ReplayScreen(after(ROUND), at=99))
        await pilot.pause()
        assert marked(screen) == [{3}, {7}]
