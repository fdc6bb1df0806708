"""What holds for every screen around the game."""

import os
import random
from itertools import cycle
from string import ascii_lowercase

import pytest
from rich.cells import cell_len
from textual import events

from istanbul.net import connect
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.tui import routes
from istanbul.tui.app import IstanbulApp
from tests.helpers.pilot import (
    LARGE,
    SMALL,
    assert_snapshot,
    at_rest,
    brisk,
    resize,
    screen_rows,
    screen_text,
)
from tests.helpers.tour import fix_what_varies, tour

HOSTILE = {
    "markup": "[/]x[b]\x1b[31m\x9b2J\u202e\x07[@click=q]",
    "wide": "漢字שלום👩‍👩‍👧" * 1000,
}
WITHOUT_NAMES = ("rules", "settings", "hosting", "name")


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x40"])
@pytest.mark.parametrize("language", ["en", "fr"])
async def test_each_screen_matches_its_snapshot_and_needs_only_letters(language, size, monkeypatch):
    fix_what_varies(monkeypatch)
    async with brisk(size=size, language=language) as pilot:
        async for name in tour(pilot):
            assert_snapshot(pilot.app, f"around/{name}-{language}-{size[0]}x{size[1]}")
            # An AZERTY keyboard needs Shift for digits and most punctuation.
            keys = [item.key for item in pilot.app.screen.items() if item.key]
            assert set(keys) <= set(ascii_lowercase) and len(set(keys)) == len(keys), name


async def test_ascii_and_no_color_hold_on_every_screen(monkeypatch):
    fix_what_varies(monkeypatch)
    monkeypatch.setenv("NO_COLOR", "1")
    async with brisk(language="fr", ascii=True) as pilot:
        async for name in tour(pilot, friend="Zoé 漢", without=("rules-t", "rules-c", "lobby-g")):
            assert screen_text(pilot.app).isascii(), name
            styles = {
                segment.style for row in screen_rows(pilot.app) for segment in row if segment.style
            }
            colours = {colour for style in styles for colour in (style.color, style.bgcolor)}
            assert all(colour is None or colour.is_default for colour in colours), name


@pytest.mark.parametrize("kind", HOSTILE)
async def test_a_friends_name_and_chat_stay_text(kind, monkeypatch):
    text = HOSTILE[kind]
    fix_what_varies(monkeypatch, text)
    async with brisk() as pilot:
        async for name in tour(pilot, friend=text, says=text, without=WITHOUT_NAMES):
            shown = screen_text(pilot.app)
            assert not set(shown) & set("\x1b\x9b\x07\u202e"), name
            assert max(map(cell_len, shown.splitlines())) <= SMALL[0], name
            if name in ("chat", "table-menu"):
                edges = {
                    cell_len(row[: row.rindex("│")]) for row in shown.splitlines() if "│" in row
                }
                assert len(edges) == 1, name
            if kind == "markup" and name in (
                "finder",
                "lobby-host",
                "chat",
                "table-menu",
                "result",
            ):
                assert "[/]x[b]" in shown, name


async def test_every_screen_survives_a_tiny_terminal(monkeypatch):
    fix_what_varies(monkeypatch)
    sizes = cycle([(1, 1), (24, 7)])
    alike = ("rules-p", "rules-c", "rules-t", "lobby-guest", "hosting", "seat")
    async with brisk() as pilot:
        async for _name in tour(pilot, without=alike):
            # Each screen opens at the last one's size, and is then drawn at the other.
            await resize(pilot, *next(sizes))


KEYS = [
    *"abceghijlmnopqrstuvwxy",
    *["enter"] * 8,
    *["up", "down", "left", "right", "escape"] * 3,
    *["tab", "space", "pagedown", "end", "backspace", "left_square_bracket"],
]


# RANDOM_RUNS=100 looks further.
@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_RUNS", 2))))
async def test_random_keys_clicks_and_resizes_break_nothing(seed, monkeypatch, tmp_path):
    async def nobody_there(start, _name):
        raise Failure(Cause.NOBODY_THERE, address=start.address)

    # Whatever address the keys spell, nothing is sent to it.
    monkeypatch.setenv("ISTANBUL_DISCOVERY", "off")
    monkeypatch.setattr(connect, "_join", nobody_there)
    monkeypatch.setattr(IstanbulApp, "exit", lambda _app: None)  # or q would end the run
    monkeypatch.chdir(tmp_path)
    rng, visited = random.Random(seed), set()
    async with brisk() as pilot:
        app = pilot.app
        for _step in range(80):
            await _do_anything(pilot, rng)
            visited.add(type(app.screen))
            if rng.random() < 0.05:
                app.post(routes.ShowHome())
                await at_rest(pilot)
        assert app.is_running
    assert len(visited) >= 4


async def _do_anything(pilot, rng):
    app, draw = pilot.app, rng.random()
    if draw < 0.06:
        await resize(pilot, *rng.choice([SMALL, LARGE, (rng.randint(1, 130), rng.randint(1, 45))]))
    elif draw < 0.25:
        await pilot.click(offset=(rng.randrange(app.size.width), rng.randrange(app.size.height)))
    else:
        # Often several at once, as when typing ahead of a slow terminal.
        for key in rng.choices(KEYS, k=rng.choice((1, 1, 3))):
            app.post_message(events.Key(key, key if len(key) == 1 else None))
    await at_rest(pilot)
