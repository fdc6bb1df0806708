import os
import subprocess
import sys
import time
from itertools import cycle

from istanbul.core.layouts import LAYOUTS, layout_name
from istanbul.net import starts
from istanbul.tui import routes
from istanbul.tui.app import IstanbulApp
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.board.replay import ReplayScreen
from istanbul.tui.screens.home import HomeScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from tests.helpers.pilot import brisk, click, press, prose, screen_text, until
from tests.helpers.tables import EXAMPLE, Tables, names_at, typed

MID_GAME = next(n + 1 for n, event in enumerate(EXAMPLE.events) if str(event) == "move 16") + 1


async def test_enter_twice_starts_a_game_against_bots():
    async with brisk() as pilot:
        await press(pilot, "enter")
        await until(pilot, LobbyScreen)
        await press(pilot, "enter")
        await until(pilot, GameScreen)
        assert sorted(seat.bot for seat in pilot.app.screen.session.table.seats) == [
            "",
            "easy",
            "easy",
        ]


async def test_play_from_the_command_line_asks_nothing():
    async with brisk(starts.Play(bots=("hard",), layout="long")) as pilot:
        await until(pilot, GameScreen)
        assert pilot.app.screen.session.game.layout == LAYOUTS["long"]


async def test_the_lobby_sets_the_table():
    async with brisk(starts.Play(bots=("easy",), lobby=True)) as pilot:
        await until(pilot, LobbyScreen)
        session = pilot.app.screen.session
        await press(pilot, "down", "down", "right", "b", "l", "e", "o", "i", "p")
        await press(pilot, *typed("Cem"), "enter")
        await until(pilot, "Players: 4 of 5")
        await press(pilot, "s")
        await until(pilot, GameScreen)
        assert [seat.bot for seat in session.table.seats] == ["", "casual", "casual", ""]
        assert (session.game.layout, session.game.encounters) == (LAYOUTS["long"], "after")
        assert session.seats == (0, 3)
        assert not session.table.options.hints


async def test_the_mouse_alone_renames_moves_and_removes_players():
    async with brisk() as pilot:
        await click(pilot, "Take turns")
        await until(pilot, LobbyScreen)
        session = pilot.app.screen.session
        await click(pilot, "Add a bot")
        await click(pilot, "Player 2")
        await click(pilot, "Rename")
        await press(pilot, *typed("Cem"))
        await click(pilot, "Confirm")
        await click(pilot, "Cem")
        await click(pilot, "Play earlier")
        await click(pilot, "easy bot")
        await click(pilot, "Remove from")
        await click(pilot, "‹ Short paths")
        assert layout_name(session.table.options.layout) is None
        await click(pilot, "Start the game")
        await until(pilot, GameScreen)
        assert names_at(session) == ["Cem", "Ada"]


async def test_every_screen_has_a_way_back(monkeypatch):
    monkeypatch.setenv("ISTANBUL_DISCOVERY", "off")
    async with brisk() as pilot:
        for keys, way_back in zip(
            ["p", "t", "h", "ho", "j", "w", "b", "r", "s"], cycle(["q", "escape"])
        ):
            for key in keys:
                before = pilot.app.screen
                await press(pilot, key)
                await until(pilot, lambda before=before: pilot.app.screen is not before)
            await press(pilot, way_back)
            await until(pilot, HomeScreen)
            assert pilot.app.router.follower is None


async def test_a_game_that_was_left_is_listed_and_goes_on():
    async with Tables() as tables, brisk() as pilot:
        session = await tables.local(events=MID_GAME)
        pilot.app.post(routes.SitDown(session))
        await until(pilot, lambda: session.can_play)
        events = list(session.events)
        await press(pilot, "m", "x")
        await until(pilot, "c Round 3 · ")
        await until(pilot, "The game is saved")
        await press(pilot, "c")
        await until(pilot, GameScreen)
        assert list(pilot.app.screen.session.events) == events


async def test_a_finished_game_is_listed_and_replays():
    async with Tables() as tables:
        await tables.local()
    async with brisk() as pilot:
        await click(pilot, "Won by")
        await click(pilot, "Replay the game")
        await until(pilot, ReplayScreen)


async def test_resume_reopens_the_latest_unfinished_game():
    for age, events in ((60, 7), (0, MID_GAME)):
        async with Tables() as tables:
            path = (await tables.local(events=events)).save_path
        os.utime(path, (time.time() - age,) * 2)
    async with brisk(starts.Resume()) as pilot:
        await until(pilot, GameScreen)
        assert pilot.app.screen.session.save_path == path
    assert "istanbul resume" in pilot.app.farewell


async def test_a_game_is_deleted_only_on_purpose():
    async with Tables() as tables:
        path = (await tables.local(events=MID_GAME)).save_path
    async with brisk() as pilot:
        await until(pilot, "x Delete")
        await press(pilot, "x", "enter")
        assert path.exists()
        await press(pilot, "x", "d")
        await until(pilot, "Welcome to the bazaar")
        assert not path.exists()


async def test_a_save_damaged_since_it_was_listed_is_explained():
    async with Tables() as tables:
        path = (await tables.local(events=MID_GAME)).save_path
    async with brisk() as pilot:
        await until(pilot, "Continue a game")
        path.write_bytes(b"something else entirely")
        await press(pilot, "c")
        await until(pilot, "Cannot open the game")
        assert "is not an Istanbul save" in prose(pilot.app)


async def test_what_the_command_line_cannot_have_ends_with_a_sentence(tmp_path):
    app = IstanbulApp(starts.Resume(file=tmp_path / "lost.save"))
    assert "lost.save" in await app.run_async(headless=True)


async def test_each_rules_page_can_be_read_to_its_end():
    async with brisk() as pilot:
        await press(pilot, "r", "right", "right")
        await until(pilot, "Wainwright")
        assert "Gemstone Dealer" not in screen_text(pilot.app)
        await press(pilot, "pagedown", "pagedown")
        await until(pilot, "Gemstone Dealer")
        await click(pilot, "Legend")
        await until(pilot, "On the board")


def test_the_home_screen_needs_no_socket_or_rules_to_appear():
    code = (
        "import sys, istanbul.tui.cli.commands, istanbul.tui.app, istanbul.tui.screens.home;"
        "print({'zmq', 'msgpack', 'istanbul.core'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
