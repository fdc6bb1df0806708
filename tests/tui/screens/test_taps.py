"""Playing, watching and replaying with a finger, on a phone held either way."""

import random
from dataclasses import replace

import pytest

from istanbul.core import Bot
from istanbul.net import starts
from istanbul.tui.device import set_served
from istanbul.tui.keymap import yes_key
from istanbul.tui.present.keyboard import Mode
from istanbul.tui.present.targets import Nudge, Sheet, Spot, Zone
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.board.pages import FocusHelp, WholeLog
from istanbul.tui.screens.board.replay import ReplayScreen
from istanbul.tui.screens.room.chat import ChatScreen
from istanbul.tui.screens.room.menu import TableMenu
from istanbul.tui.screens.room.result import ResultScreen
from istanbul.tui.screens.rules import RulesScreen
from tests.helpers.board import FRIENDS, after, first_time, part, seated, settled, sit
from tests.helpers.pilot import (
    LOW,
    SMALL,
    UPRIGHT,
    assert_snapshot,
    at_rest,
    brisk,
    press,
    resize,
    screen_text,
    until,
)
from tests.helpers.tables import EXAMPLE, Tables
from tests.helpers.taps import KEY_WORDS, is_large_enough, tap, tap_cell, tap_move, targets

SPICE, FRUIT, FIRST_ROW = Spot(Zone.BOARD, 3), Spot(Zone.BOARD, 4), Spot(Zone.MENU, 0)
both_ways = pytest.mark.parametrize("size", [UPRIGHT, LOW], ids=["upright", "low"])


def on_a_phone(record, people=("Ada",), size=UPRIGHT, **overrides):
    return seated(record, people, size, touch=True, **overrides)


def played(screen, record):
    return [str(event) for event in screen.keyboard.events[len(record.events) :]]


def assert_fit_for_a_finger(screen):
    assert all(map(is_large_enough, targets(screen).values())), screen_text(screen.app)
    assert not KEY_WORDS.search(screen_text(screen.app))


def before_a_sale():
    """With five players, as a turn begins; and the moves that lead to the Market."""

    def many_sales(game, _move):
        return sum(move.verb == "sell" for move in game.legal_moves()) > 8

    record = first_time(many_sales, seat=None, players=5)
    start = max(index for index, event in enumerate(record.events, 1) if event.verb == "end")
    return replace(record, events=record.events[:start]), record.events[start:]


@pytest.mark.parametrize(("size", "bots", "language"), [(UPRIGHT, 4, "en"), (LOW, 1, "fr")])
async def test_whole_games_are_played_by_taps_alone(size, bots, language):
    brain, decisions = Bot("medium", seed=1), 0
    start = starts.Play(bots=("medium",) * bots, seed=1)
    async with brisk(start, size, language=language, touch=True) as pilot:
        await until(pilot, GameScreen)
        screen = pilot.app.screen
        while True:
            await settled(pilot, screen)
            if screen.keyboard.mode is Mode.OVER:
                break
            if screen.keyboard.mode is Mode.ROLLING:
                await tap(pilot, FIRST_ROW, times=2)
            elif screen.keyboard.mode is Mode.DECIDING:
                before, move = len(screen.keyboard.events), brain.choose(screen.game)
                await tap_move(pilot, move)
                assert screen.keyboard.events[before] == move
                decisions += 1
        await until(pilot, ResultScreen)
        assert screen.session.confirmed.winners and decisions > 40


@pytest.mark.parametrize("quickly", [True, False])
async def test_a_tap_previews_and_a_second_plays(quickly):
    async with on_a_phone(record := after("")) as (pilot, screen):
        await tap(pilot, FRUIT)
        await tap(pilot, SPICE)
        assert "Then: +2▲" in part(screen, "panel") and "tap again" in part(screen, "board")
        assert played(screen, record) == []
        await tap(pilot, FRUIT)
        await tap(pilot, SPICE, times=2, quickly=quickly)
        assert played(screen, record) == ["move 3"] and "again" not in screen_text(pilot.app)


async def test_what_has_the_focus_by_default_is_not_played_by_a_first_tap():
    async with on_a_phone(record := after("move 3; fill")) as (pilot, screen):
        assert screen.cursor.choice.label == "End turn"
        await tap(pilot, "End turn")
        assert played(screen, record) == [] and "Tap it again" in part(screen, "panel")
        await tap(pilot, "End turn")
        assert played(screen, record)[0] == "end"


@pytest.mark.parametrize(("events", "moves"), [("move 3", ["fill"]), ("move 9", [])])
@pytest.mark.parametrize("drift", [0, 1], ids=["steady", "drifting"])
async def test_a_burst_of_taps_does_one_thing(events, moves, drift):
    async with on_a_phone(record := after(events)) as (pilot, screen):
        await tap_cell(pilot, min(targets(screen)[FIRST_ROW]), 5, quickly=True, drift=drift)
        assert played(screen, record) == moves and not screen.cursor.armed


async def test_a_preview_names_a_button_until_it_is_tapped_and_then_comes_before_a_hint():
    async with on_a_phone(after("")) as (pilot, screen):
        await tap(pilot, SPICE, times=2)
        assert part(screen, "panel").count("Fill up") == 2
        await tap(pilot, "Undo")
        await tap(pilot, "Hint")
        await until(pilot, "Hint:")
        await tap(pilot, FRUIT)
        assert screen.notes()[0].text == "4 · Fruit Warehouse"
        assert screen.notes()[-1].text.startswith("Hint:")


async def test_a_refused_place_says_why_however_often_it_is_tapped():
    async with on_a_phone(record := after("")) as (pilot, screen):
        await tap(pilot, "Sultan", times=2)
        assert "✗ 4 steps away; you go 2 at most." in part(screen, "panel")
        assert played(screen, record) == [] and "again" not in screen_text(pilot.app)


async def test_a_roll_takes_two_taps_and_undoing_takes_one():
    record = after("move 12; end; move 2; end; move 3; end; move 8; governor; drew gem")
    async with on_a_phone(record) as (pilot, screen):
        await tap_move(pilot, "discard lira")
        await tap(pilot, "Roll to move")
        await tap(pilot, "Undo")
        assert played(screen, record) == []
        await tap_move(pilot, "discard gem")
        await tap(pilot, "Roll to move", times=2)
        assert played(screen, record)[1].startswith("roll")


async def test_turning_the_phone_keeps_the_draft_the_picker_and_the_first_tap():
    record, to_market = before_a_sale()
    async with on_a_phone(record, FRIENDS) as (pilot, screen):
        await tap(pilot, "I am ", times=2)
        for move in to_market:
            await tap_move(pilot, move)
        await tap(pilot, "Choose the goods")
        await tap(pilot, Nudge(1, -1), times=2, quickly=True)
        await tap(pilot, "Sell ■● for")
        before = screen_text(pilot.app)
        for size in (LOW, (30, 10), UPRIGHT):
            await resize(pilot, *size)
        assert screen_text(pilot.app) == before
        await resize(pilot, *LOW)
        await tap(pilot, "Sell ■● for")
        assert "sell fabric fruit" in played(screen, record)


async def test_a_finger_can_take_the_keyboards_place_and_give_it_back():
    async with seated(after("")) as (pilot, screen):
        before = screen_text(pilot.app)
        pilot.app.change_device(touch=True)
        await until(pilot, "Tap a Place")
        assert_fit_for_a_finger(screen)
        assert screen.query_one("#board").region.width < SMALL[0] * 0.6
        pilot.app.change_device(touch=False)
        await until(pilot, lambda: screen_text(pilot.app) == before)


@both_ways
async def test_one_tap_opens_each_page_and_chat_counts_what_is_unread(size):
    async with Tables() as tables, brisk(size=size, touch=True) as pilot:
        host = await tables.host("Ada")
        bob = await tables.join(host)
        host.controls.start()
        screen = await sit(pilot, host)
        bob.say("hello")
        await until(pilot, lambda: "¶ 1 ≡" in part(screen, "keys"))
        pages = {"Help": FocusHelp, "Rules": RulesScreen, "Log": WholeLog, "Chat": ChatScreen}
        for word, page in (pages | {"Menu": TableMenu, Sheet.HOLDINGS: FocusHelp}).items():
            await tap(pilot, word)
            await until(pilot, page)
            await pilot.app.pop_screen()
        assert "¶ … ≡" in part(screen, "keys")


async def test_a_notice_covers_no_button():
    async with on_a_phone(after("")) as (pilot, screen):
        pilot.app.tell("A passing notice")
        await until(pilot, "A passing notice")
        assert screen.query_one("Toast").region.bottom < screen.query_one("#panel").region.y


async def test_someone_who_waits_for_a_seat_is_told_so():
    async with Tables() as tables, brisk(size=UPRIGHT, touch=True) as pilot:
        host = await tables.host("Ada", bots=["easy"])
        host.controls.start()
        screen = await sit(pilot, await tables.join(host, "Cy"))
        assert "You are watching until the host gives you a seat" in part(screen, "panel")


async def test_the_players_lead_to_what_each_has_and_what_the_cards_do():
    async with on_a_phone(after("")) as (pilot, _screen):
        await tap(pilot, "Ada you")
        await until(pilot, "Gain 5 lira")
        await until(pilot, "Assistants in the stack: 4.")


@both_ways
async def test_a_hint_a_complaint_and_the_dice_are_told_in_full(size):
    async with on_a_phone(after(""), size=size, language="fr") as (pilot, screen):
        await tap(pilot, "Annuler")
        assert screen.complaint and " ".join(screen.complaint.split()) in part(screen, "panel")
        await tap(pilot, "Conseil")
        await until(pilot, lambda: "→" in screen.hints.text)
        assert " ".join(screen.hints.text.split()) in part(screen, "panel")
        assert not screen.cursor.armed
        await tap_move(pilot, "move 9")
        await tap_move(pilot, "bet 12")
        assert "Ada obtient" in part(screen, "banner") + part(screen, "panel")
        assert_fit_for_a_finger(screen)


@both_ways
async def test_a_spectator_looks_back_and_reads_why_play_has_stopped(size):
    async with Tables() as tables, brisk(size=size, touch=True) as pilot:
        host = await tables.host("Ada")
        await tables.join(host)
        host.controls.start()
        screen = await sit(pilot, await tables.watch(host))
        dial = targets(screen)[Nudge(2, -1)]
        await tap(pilot, Nudge(2, -1))
        assert "Looking back." in part(screen, "banner") and targets(screen)[Nudge(2, -1)] == dial
        assert_fit_for_a_finger(screen)
        await tap(pilot, "Back to the present")
        assert not screen.scrubber.is_behind and "Undo" not in part(screen, "keys")
        await host.close()
        await until(pilot, lambda: "continues the game on their machine." in part(screen, "panel"))
        assert "Menu: details" in part(screen, "banner") + part(screen, "panel")
        assert_fit_for_a_finger(screen)


@both_ways
async def test_a_replay_is_stepped_played_and_left_by_taps(size):
    async with brisk(size=size, touch=True) as pilot:
        await pilot.app.push_screen(screen := ReplayScreen(EXAMPLE))
        await at_rest(pilot)
        assert_fit_for_a_finger(screen)
        await tap(pilot, Nudge(0, 1), times=3, quickly=True)
        assert "3/126" in part(screen, "panel")
        await tap(pilot, "Autoplay")
        await tap(pilot, "Stop")
        await tap(pilot, "To the end")
        assert "wins!" in part(screen, "banner")
        await tap(pilot, "Leave")
        await until(pilot, lambda: screen not in pilot.app.screen_stack)


@pytest.mark.parametrize("touch", [True, False])
async def test_a_guest_cannot_export_a_replay(touch, tmp_path, monkeypatch):
    (folder := tmp_path / "host").mkdir()
    monkeypatch.chdir(folder)
    async with brisk(touch=touch) as pilot:
        set_served(True)
        await pilot.app.push_screen(ReplayScreen(EXAMPLE))
        await press(pilot, "e")
        assert "xport" not in screen_text(pilot.app) and not list(folder.iterdir())


async def test_random_taps_and_turns_of_the_phone_break_nothing():
    rng = random.Random(1)
    record = replace(EXAMPLE, events=EXAMPLE.events[:200])
    async with on_a_phone(record, FRIENDS[:3], ascii=True) as (pilot, screen):
        for _step in range(80):
            if not screen.is_active:
                await pilot.app.pop_screen()
            elif rng.random() < 0.08:
                await resize(pilot, *rng.choice([UPRIGHT, LOW, (53, 36), (90, 33), (150, 45)]))
            else:
                found = targets(screen)
                rows = [at for at in found if isinstance(at, Spot) and at.zone is Zone.MENU]
                cells = found[rng.choice(rows if rows and rng.random() < 0.4 else list(found))]
                await tap_cell(pilot, rng.choice(sorted(cells)), rng.randint(1, 3), quickly=True)
        assert played(screen, record)


@pytest.mark.parametrize(("size", "language"), [(UPRIGHT, "en"), ((44, 42), "fr"), (LOW, "fr")])
async def test_a_phone_looks_as_recorded(size, language):
    record, to_market = before_a_sale()
    name = f"{size[0]}x{size[1]}-{language}"
    async with on_a_phone(record, FRIENDS, size, language=language) as (pilot, _screen):
        await tap(pilot, FIRST_ROW, times=2)
        await tap(pilot, Spot(Zone.BOARD, to_market[0].places[0]))
        assert_snapshot(pilot.app, f"touch/game-{name}")
        await tap(pilot, Spot(Zone.BOARD, to_market[0].places[0]))
        await tap(pilot, Spot(Zone.MENU, 1))
        assert_snapshot(pilot.app, f"touch/picker-{name}")


@both_ways
async def test_a_narrow_or_low_terminal_keeps_its_keys(size):
    record, _to_market = before_a_sale()
    async with seated(record, FRIENDS, size) as (pilot, screen):
        await press(pilot, yes_key())
        assert_snapshot(pilot.app, f"game-{size[0]}x{size[1]}-en")
        await press(pilot, "s", "enter", "enter")
        assert played(screen, record) == ["move 5", "mail", "end"]
