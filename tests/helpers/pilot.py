"""Drives the application as a player would, and reads its screen."""

import asyncio
import contextlib
import os
import re
import time
from dataclasses import replace
from pathlib import Path
from unittest import mock

from rich.cells import cell_len

from istanbul.tui.app import IstanbulApp
from istanbul.tui.settings import Overrides

SNAPSHOTS = Path(__file__).parents[1] / "tui" / "snapshots"
SMALL, LARGE = (80, 24), (120, 40)
UPRIGHT, LOW = (44, 36), (90, 18)  # a phone, held each way
PATIENCE = 90  # seconds; only a failing test waits that long


@contextlib.asynccontextmanager
async def running(start=None, size=SMALL, motion=False, **overrides):
    """Yields the Pilot of an application started so; `overrides` are the command line's."""
    app = IstanbulApp(start, Overrides(**{"name": "Ada", "pace": 0, **overrides}))
    app.settings = replace(app.settings, motion=motion)  # or a screen would depend on the clock
    async with app.run_test(size=size, notifications=True) as pilot:
        yield pilot


async def _next_cycles(*_limits):
    for _cycle in range(4):
        await asyncio.sleep(0)


@contextlib.asynccontextmanager
async def brisk(start=None, size=SMALL, **overrides):
    """Like `running`, but Pilot waits only for its messages, and not for an idle processor."""
    with (
        mock.patch("textual.app.wait_for_idle", _next_cycles),
        mock.patch("textual.pilot.wait_for_idle", _next_cycles),
    ):
        async with running(start, size, **overrides) as pilot:
            await at_rest(pilot)
            yield pilot


async def at_rest(pilot):
    """Waits until the screen on top is there to stay, has handled its messages and is drawn."""
    app, deadline = pilot.app, time.monotonic() + PATIENCE
    while app.is_running:
        assert time.monotonic() < deadline, f"the screen never came to rest:\n{screen_text(app)}"
        screen = app.screen
        await pilot.pause(0)
        busy = any(node.message_queue_size for node in (app, screen, *screen.walk_children()))
        if screen is app.screen and screen.is_mounted and not busy:
            return


async def press(pilot, *keys):
    """Each key waits for whatever the one before has opened."""
    for key in keys:
        await pilot.press(key)
        await at_rest(pilot)


async def resize(pilot, width, height):
    """Returns once the screen has been drawn at this size."""
    await pilot.resize_terminal(width, height)
    await until(pilot, lambda: pilot.app.screen.outer_size == (width, height))
    assert screen_text(pilot.app).count("\n") == height


def screen_rows(app):
    """Each row's segments, with dialogs over whatever they cover."""
    with app._context():
        update = app.screen._compositor.render_update(True, app._background_screens)
    return [[segment for strip in row for segment in strip] for row in update.strips]


def screen_text(app):
    """What the terminal shows, with dialogs over whatever they cover."""
    lines = ("".join(segment.text for segment in row) for row in screen_rows(app))
    return "".join(line.rstrip() + "\n" for line in lines)


def prose(app):
    """The screen's words on one line, so that a sentence is found wherever it wraps."""
    top = app.screen.query("#frame")
    x, y, width, height = top.first().content_region if top else app.screen.region
    return " ".join(
        " ".join(row[x : x + width] for row in screen_text(app).split("\n")[y : y + height]).split()
    )


async def click(pilot, text):
    """Clicks on the first place where the screen shows this text."""
    await until(pilot, text)
    y, row = next(
        (y, row) for y, row in enumerate(screen_text(pilot.app).split("\n")) if text in row
    )
    await pilot.click(offset=(cell_len(row[: row.index(text)]), y))
    await at_rest(pilot)


async def until(pilot, condition):
    """Waits for a text to show, a kind of screen to be on top, or a function to return true."""
    app = pilot.app

    def holds():
        if isinstance(condition, str):
            return condition in screen_text(app) or condition in prose(app)
        if isinstance(condition, type):
            return isinstance(app.screen, condition) and app.screen.is_mounted
        return condition()

    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert app.is_running, f"the application ended while waiting for {condition!r}"
        assert time.monotonic() < deadline, f"never came: {condition!r}\n{screen_text(app)}"
        await asyncio.sleep(0.01)
    await pilot.pause(0)


def assert_snapshot(app, name):
    """Compares the screen with snapshots/NAME.txt. UPDATE_SNAPSHOTS=1 writes that file instead."""
    path = SNAPSHOTS / f"{name}.txt"
    shown = re.sub(r"(?<=127\.0\.0\.1:)\d{5}", "14530", screen_text(app))  # whichever was free
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(shown, "utf-8", newline="\n")
    assert shown == path.read_text("utf-8"), "if this is meant, run with UPDATE_SNAPSHOTS=1"
