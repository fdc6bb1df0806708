"""The club book's page, and what the home screen and the result show of past games."""

import time
from datetime import datetime

import pytest

from istanbul.net.club.names import load_merges, names_path
from istanbul.net.storage.folders import data_folder
from istanbul.net.storage.journal import Kind
from istanbul.net.storage.saves import read_save
from istanbul.tui import routes
from istanbul.tui.device import set_served
from istanbul.tui.i18n import set_language
from istanbul.tui.present.words.dates import day_of, duration
from istanbul.tui.screens import club, home
from istanbul.tui.screens.board.analysis import AnalysisScreen
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.board.replay import ReplayScreen
from istanbul.tui.screens.club import ClubScreen
from istanbul.tui.screens.home import HomeScreen
from istanbul.tui.screens.room.result import ResultScreen, SavedResultScreen
from tests.helpers.club import finish, records
from tests.helpers.full_table import NAMES
from tests.helpers.pilot import (
    LARGE,
    LOW,
    SMALL,
    UPRIGHT,
    brisk,
    click,
    press,
    prose,
    screen_text,
    until,
)
from tests.helpers.shelf import put, shelve
from tests.helpers.tables import Tables, play_out

WEEK = 7 * 86400


async def test_the_home_screen_says_who_leads_and_opens_the_book_by_period():
    for age in (60, 61):
        finish("Bob", "Ada", when=time.time() - age * WEEK)
    finish("Ada", "Ayla:hard")
    async with brisk() as pilot:
        await until(pilot, "b Club book · Ada leads")
        await press(pilot, "b")
        await until(pilot, "Most wins Bob · 2 wins")
        await press(pilot, "down", "down")
        assert "Ada 1 3" in prose(pilot.app) and "1 win in 3 games (33%)" not in prose(pilot.app)
        await press(pilot, "up")
        assert "1 win in 3 games (33%)" in prose(pilot.app)
        await press(pilot, "right")
        await until(pilot, "Club book · 1 game ")
        assert "Ayla (hard bot) 0 1" in prose(pilot.app) and "Bob" not in prose(pilot.app)


async def test_a_book_that_fills_as_it_is_read_ends_whole_with_the_cursor_on_its_leader(
    monkeypatch,
):
    monkeypatch.setattr(club, "_FIRST_SHOWING", -1)
    monkeypatch.setattr(home, "_leaders", lambda: None)  # which would make the index first
    for number, order in enumerate(("Ada Bob", "Ada Bob", "Bob Ada")):
        finish(*order.split(), when=1e9 + number)
    async with brisk() as pilot:
        await press(pilot, "b")
        await until(pilot, "2 wins in 3 games")
        assert "Reading" not in prose(pilot.app)


async def test_an_empty_book_says_so_and_counts_what_it_cannot_read():
    put("empty", b"")
    async with brisk() as pilot:
        await press(pilot, "b", "m", "u", "down", "enter")
        await until(pilot, "No game has been finished yet.")
        await until(pilot, "1 save cannot be read")


async def test_names_are_merged_and_parted_on_the_page_with_the_likeliest_first():
    for name in ("Bob", "Bob", "Bobby"):
        finish(name, "Ada")
    async with brisk() as pilot:
        await press(pilot, "b")
        await until(pilot, "Club book · 3 games")
        await press(pilot, "m")
        assert "Bobby · 1 game Ada · 3 games, met 2 times" in prose(pilot.app).replace("► ", "")
        await press(pilot, "enter")
        await until(pilot, "Most wins Bob · 3 wins")
        assert "Bob, also Bobby" in prose(pilot.app)
        assert load_merges().into == {"Bobby": "Bob"}
        await press(pilot, "u", "enter")
        await until(pilot, "Most wins Bob · 2 wins")


async def test_two_who_have_played_each_other_are_not_merged_by_enter_alone():
    finish("Bob", "Ada")
    async with brisk() as pilot:
        await press(pilot, "b")
        await until(pilot, "Club book · 1 game")
        await press(pilot, "m", "enter")
        assert "Bob and Ada have played against each other." in prose(pilot.app)
        await press(pilot, "enter")
        assert not load_merges().into
        await press(pilot, "m", "enter", "y")
        assert load_merges().into == {"Ada": "Bob"}


async def test_the_head_to_head_gives_up_its_headings_before_a_name():
    finish("Bob", "Ayla:hard", NAMES[0])
    async with brisk(language="fr") as pilot:
        await press(pilot, "b")
        await until(pilot, f"Face-à-face + − {NAMES[0]} 1 0 Ayla (robot expert) 1 0")


@pytest.mark.parametrize("size", [UPRIGHT, LOW])
async def test_a_guest_reads_the_book_by_touch_and_sees_none_of_the_hosts_files(size):
    finish(*NAMES, when=time.time() - 60 * WEEK)
    put("empty", b"")
    names_path().write_text("{")
    async with brisk(size=size, touch=True) as pilot:
        set_served(True)
        pilot.app.post(routes.ShowClubBook())
        await until(pilot, "1 win in 1 game")
        notices = [notice.message for notice in pilot.app._notifications]
        assert notices == ["Some names may need merging again."]
        assert data_folder().name not in prose(pilot.app)
        pilot.app.clear_notifications()
        await until(pilot, lambda: "merging" not in screen_text(pilot.app))
        await click(pilot, NAMES[1][:15])
        await until(pilot, "0 wins in 1 game")
        await click(pilot, "Tonight")
        await until(pilot, "No game has been finished tonight.")


async def test_a_finished_game_leads_to_its_result_review_and_replay():
    finish("Ada", "Bob", millis=[3_725_000, 59_600])
    async with brisk() as pilot:
        await click(pilot, "Won by Ada")
        await until(pilot, SavedResultScreen)
        rows = screen_text(pilot.app).split("\n")
        assert [row.split()[2] for row in rows if "1:02:05" in row or " 1:00 " in row] == [
            "Ada",
            "Bob",
        ]
        assert "evening" not in prose(pilot.app)
        for key, screen in (("v", AnalysisScreen), ("p", ReplayScreen), ("b", ReplayScreen)):
            await press(pilot, key)
            await until(pilot, screen)
            await press(pilot, "q")
            await until(pilot, SavedResultScreen)
        await press(pilot, "q")
        await until(pilot, HomeScreen)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("size", [SMALL, LARGE, UPRIGHT, LOW])
async def test_the_result_keeps_the_longest_names_whole_beside_their_times(size, language):
    path = finish(*NAMES, millis=[3_725_000] * 5, wins=[1, 0.5, 0.5, 0, 2])
    async with brisk(size=size, language=language) as pilot:
        pilot.app.post(routes.ShowSavedResult(read_save(path)))
        await until(pilot, SavedResultScreen)
        await until(pilot, "1:02:05")
        text = screen_text(pilot.app)
        assert text.count("1:02:05") == 5
        assert all(f" {name[0]}  {name} " in text for name in NAMES)


async def test_a_game_that_was_not_timed_has_no_column_for_it():
    async with brisk() as pilot:
        pilot.app.post(routes.ShowSavedResult(read_save(finish("Ada", "Bob"))))
        await until(pilot, "Wainwright")
        assert "Time" not in screen_text(pilot.app)


async def test_the_evenings_score_splits_a_shared_win():
    path = finish("Ada", "Bob", "Cem", shared=True, wins=[0, 2, 0])
    async with brisk() as pilot:
        pilot.app.post(routes.ShowSavedResult(read_save(path)))
        await until(pilot, "The evening's score: Bob 2.5, Ada 0.5, Cem 0")


async def test_after_a_rematch_the_result_and_the_book_have_both_games():
    async with Tables() as tables, brisk() as pilot:
        session = await tables.local()
        pilot.app.post(routes.SitDown(session))
        await until(pilot, ResultScreen)
        wins = dict.fromkeys((seat.name for seat in session.table.seats), 0)
        wins[session.table.seats[session.game.winners[0]].name] += 1
        await press(pilot, "r")
        await until(pilot, GameScreen)
        await play_out(session)
        for seat in session.game.winners:
            wins[session.table.seats[seat].name] += 1 / len(session.game.winners)
        await until(pilot, "The evening's score:")
        score = next(row for row in screen_text(pilot.app).split("\n") if "evening" in row)
        assert all(f"{name} {count:g}" in score for name, count in wins.items())
        await press(pilot, "k")
        await until(pilot, ClubScreen)
        await until(pilot, "Club book · 2 games")
        assert prose(pilot.app).count("(easy") >= 2 and "Ada (" not in prose(pilot.app)


async def test_an_adjourned_game_stands_first_and_one_key_continues_it():
    begun = datetime.fromtimestamp(time.time() - WEEK).replace(hour=20, minute=0)
    path = shelve(f"{begun:%Y-%m-%d-%H%M}-ab", 9000, adjourned=True)  # as a copy would date it
    for number in range(9):
        shelve(f"later{number}", 7200)
    async with brisk() as pilot:
        await until(pilot, f"► a Round 4 · {day_of(begun.timestamp(), weekday=True)}")
        assert "Adjourned game" in screen_text(pilot.app)
        assert "Ada, Benoît, 1 bot" in screen_text(pilot.app)
        await press(pilot, "left", "a")
        await until(pilot, GameScreen)
        assert pilot.app.screen.session.save_path == path


async def test_c_continues_a_game_just_adjourned_from_its_hosts_save():
    shelve("older", 60)
    host = shelve("host", 1, id="t1", kind=Kind.HOST, adjourned=True)
    shelve("guest", 0, id="t1", kind=Kind.GUEST, adjourned=True)
    async with brisk() as pilot:
        await until(pilot, "Continue a game")
        items = pilot.app.screen.query_one("#saved").items
        assert [(item.key, item.id) for item in items if item.key] == [("c", str(host))]


@pytest.mark.parametrize("size", [(80, 21), SMALL, (80, 25), (80, 26), LOW, UPRIGHT])
async def test_the_home_menu_is_whole_at_every_size(size):
    async with brisk(size=size) as pilot:
        for label in ("On this terminal", "l Short lessons", "b Club book", "s Settings"):
            assert label in screen_text(pilot.app)


@pytest.mark.parametrize(
    ("moment", "english", "french"),
    [
        ((2024, 3, 9, 1, 5), "01:05", "01:05"),
        ((2024, 3, 2, 1, 5), "Fri 1 Mar", "ven. 1er mars"),
        ((2023, 8, 22, 20, 0), "22 Aug 2023", "22 août 2023"),
    ],
)
def test_a_game_is_dated_by_its_evening(moment, english, french, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: datetime(2024, 3, 9, 2).timestamp())
    for code, date in (("en", english), ("fr", french)):
        set_language(code)
        assert day_of(datetime(*moment).timestamp(), weekday=True) == date


def test_a_time_carries_into_minutes_and_hours():
    assert [duration(each) for each in (0, 59_600, 3_599_600)] == ["0:00", "1:00", "1:00:00"]


@pytest.mark.parametrize("size", [UPRIGHT, LOW])
async def test_a_finger_reaches_the_book_from_the_result_of_a_full_table(size):
    async with Tables() as tables, brisk(size=size, touch=True) as pilot:
        session = await tables.local(records(5)[0][0], people=NAMES)
        pilot.app.post(routes.SitDown(session))
        await until(pilot, ResultScreen)
        await click(pilot, "Club book")
        await until(pilot, "Club book · 1 game")
