"""The whole log costs what is in view."""

from types import SimpleNamespace
from unittest import mock

import pytest

from istanbul.core import Game
from istanbul.net.protocol.table import ChatLine
from istanbul.tui import routes
from istanbul.tui.present.drawings.log import Story
from istanbul.tui.present.history import History
from istanbul.tui.present.text import text_of
from istanbul.tui.screens.board import pages
from tests.helpers.pilot import at_rest, brisk, press, resize, screen_text, until
from tests.helpers.tables import EXAMPLE


def story_of(said=0, events=None):
    history = History(Game(EXAMPLE.players, layout=EXAMPLE.layout, encounters=EXAMPLE.encounters))
    history.follow(EXAMPLE.events[:events])
    at = len(history.events)
    chat = [ChatLine("Bob", f"line {n}." + " talk" * (n % 40), True, at) for n in range(said)]
    return Story(history, at, 0, ["Ada", "Ben", "Cem", "Dia", "Eve"], chat)


async def open_log(pilot, story):
    pilot.app.post(routes.ShowLog(story))
    await at_rest(pilot)
    await until(pilot, "First/last line")


def in_view(pilot):
    x, y, width, height = pilot.app.screen.query_one("Scroll").content_region
    rows = screen_text(pilot.app).split("\n")[y : y + height]
    return [row[x : x + width - 2].rstrip() for row in rows]


def all_rows(pilot, story):
    width = pilot.app.screen.query_one("Scroll").size.width - 2
    entries = reversed(list(story.entries(headings=True)))
    return [text_of(row).rstrip() for entry in entries for row in pages._rows(entry, width)]


async def news(pilot):
    pilot.app.table_changed.publish(None)
    await at_rest(pilot)


@pytest.fixture
def work(monkeypatch):
    """Counts the entries that are fetched and those that are wrapped."""
    counts, entries = SimpleNamespace(fetched=0, wrapped=mock.Mock(wraps=pages.wrap)), Story.entries

    def counted(story, headings):
        for entry in entries(story, headings):
            counts.fetched += 1
            yield entry

    monkeypatch.setattr(Story, "entries", counted)
    monkeypatch.setattr(pages, "wrap", counts.wrapped)
    return counts


async def test_opening_scrolling_and_news_cost_what_is_in_view(work):
    story = story_of(said=5000)
    async with brisk() as pilot:
        await open_log(pilot, lambda: story)
        await until(pilot, "line 4999.")
        await press(pilot, "pageup", "up")
        assert work.fetched < 200 and work.wrapped.call_count < 300
        await press(pilot, "home")
        await until(pilot, "Round 1 ")
        work.fetched = 0
        work.wrapped.reset_mock()
        await news(pilot)
        await press(pilot, "pagedown")
        await resize(pilot, 100, 30)
        assert work.fetched == 0 and work.wrapped.call_count < 500


async def test_scrolling_shows_every_row_in_order_and_stops_at_both_ends():
    story = story_of(said=30, events=100)
    async with brisk() as pilot:
        await open_log(pilot, lambda: story)
        rows, height = all_rows(pilot, story), len(in_view(pilot))
        top = last = len(rows) - height
        steps = {"up": -1, "down": 1, "pageup": 1 - height, "pagedown": height - 1}
        pages_ = len(rows) // (height - 1) + 1
        for key in ["down", *["up"] * 4, *["pageup"] * pages_, "down", *["pagedown"] * pages_]:
            await press(pilot, key)
            top = max(0, min(top + steps[key], last))
            assert in_view(pilot) == rows[top : top + height], key
        await press(pilot, "home")
        await until(pilot, lambda: in_view(pilot) == rows[:height])
        await press(pilot, "end")
        assert in_view(pilot) == rows[-height:]


async def test_a_short_log_does_not_scroll():
    story = story_of(said=2, events=10)
    async with brisk() as pilot:
        await open_log(pilot, lambda: story)
        before = screen_text(pilot.app)
        for key in ("up", "pageup", "home", "down", "end"):
            await press(pilot, key)
            assert screen_text(pilot.app) == before and "█" not in before


async def test_the_end_follows_the_game_and_what_is_being_read_stays_put():
    story = story_of()
    async with brisk() as pilot:
        await open_log(pilot, lambda: story)
        story = story._replace(chat=[ChatLine("Bob", "merhaba", True, story.at)])
        await news(pilot)
        await until(pilot, "merhaba")
        await press(pilot, "pageup")
        before = in_view(pilot)
        story.history.follow(EXAMPLE.events[:20])  # as after a takeover
        story = story._replace(at=20, chat=[ChatLine("Bob", "again", True, 20)])
        await news(pilot)
        assert in_view(pilot) == before
        await press(pilot, "pageup", "pageup", "end")
        await until(pilot, "again")
