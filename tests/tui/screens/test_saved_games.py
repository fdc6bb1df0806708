"""The home screen's list of saves."""

import threading
from unittest import mock

from istanbul.net.storage import files, saves
from istanbul.net.storage.folders import saves_folder
from istanbul.tui.present.drawings import menus
from istanbul.tui.present.text import text_of
from istanbul.tui.screens import home
from istanbul.tui.screens.board.game import GameScreen
from tests.helpers.pilot import brisk, press, prose, screen_text, until
from tests.helpers.shelf import put, shelve


def rows(pilot):
    return [item for item in pilot.app.screen.query_one("#saved").items if item.usable]


def cursor(pilot):
    menu = pilot.app.screen.query_one("#saved")
    return menu.current.id if menu.active else None


async def test_c_and_the_cursor_go_to_the_latest_ordinary_game_that_can_be_continued():
    for number in range(25):
        shelve(f"won{number}", number, over=True)
    put("broken", b"notes")
    shelve("aside", aside=True)
    shelve("older", 200)
    path = shelve("meant", 100)
    with files.open_locked(shelve("busy")):
        async with brisk() as pilot:
            await until(pilot, lambda: len(rows(pilot)) == 30)
            assert cursor(pilot) == str(path)
            headings = {
                text_of(item.label)
                for item in pilot.app.screen.query_one("#saved").items
                if item.label
            }
            assert {"Open in another terminal", "Set aside", "Cannot be opened"} <= headings
            await until(pilot, "A more recent save cannot be opened")
            await press(pilot, "c")
            await until(pilot, GameScreen)
            assert pilot.app.screen.session.save_path == path


async def test_a_save_that_cannot_be_opened_says_why_and_can_be_deleted():
    path = shelve("game")
    path.write_bytes(path.read_bytes().replace(b"move", b"mave", 1))
    async with brisk() as pilot:
        await until(pilot, "Cannot be opened")
        await press(pilot, "right")
        await until(pilot, "game.istanbul is damaged at byte 21")
        await press(pilot, "enter")
        await until(pilot, "Cannot open the game")
        assert "is damaged at byte 21" in prose(pilot.app)
        await press(pilot, "enter", "x", "d")
        await until(pilot, "Welcome to the bazaar")
        assert not path.exists()


async def test_a_save_open_elsewhere_is_kept_and_can_be_continued_once_it_is_free():
    path = shelve("game")
    with files.open_locked(path) as lock:
        async with brisk() as pilot:
            await until(pilot, "Open in another terminal")
            await press(pilot, "right", "x")
            await until(pilot, lambda: pilot.app._notifications)
            assert "close it there to delete it" in next(iter(pilot.app._notifications)).message
            assert path.exists() and isinstance(pilot.app.screen, home.HomeScreen)
            lock.close()
            await until(pilot, "Continue a game")


async def test_a_game_in_the_archive_is_set_aside_and_resumes():
    path = shelve("game", folder=saves_folder() / "archive")
    async with brisk() as pilot:
        await until(pilot, "Set aside")
        assert cursor(pilot) is None and not rows(pilot)[0].key
        await press(pilot, "right")
        await until(pilot, "Another version of this game")
        await press(pilot, "enter")
        await until(pilot, GameScreen)
        assert pilot.app.screen.session.save_path == path


async def test_a_long_list_is_usable_while_it_fills_and_draws_only_the_rows_in_view(monkeypatch):
    finished = shelve("won", over=True).read_bytes()
    paths = [put(f"won{number}", finished, number + 1) for number in range(200)]
    unfinished = [shelve(f"old{number}", 9000 + number) for number in range(2)]
    go_on, read_journal = threading.Event(), saves.read_journal

    def held_back(path):
        if path not in unfinished:
            go_on.wait()
        return read_journal(path)

    monkeypatch.setattr(saves, "read_journal", held_back)
    monkeypatch.setattr(home, "_FIRST_BATCH", -1)
    async with brisk() as pilot:
        try:
            await until(pilot, "Continue a game")
            await press(pilot, "right")
            assert "Won by" not in screen_text(pilot.app)
        finally:
            go_on.set()
        await until(pilot, lambda: len(rows(pilot)) == 203)
        assert cursor(pilot) == str(unfinished[0])
        with mock.patch.object(menus, "_page_row", wraps=menus._page_row) as drawn:
            await press(pilot, "end")
            assert "Continue a game" not in screen_text(pilot.app)
        assert cursor(pilot) == str(paths[-1])
        assert 0 < drawn.call_count < 100
