"""Drives the application as a player would, and reads its screen."""

import asyncio
import contextlib
import os
import subprocess
import time
from pathlib import Path

from istanbul.tui.app import IstanbulApp
from istanbul.tui.launch import Overrides

SNAPSHOTS = Path(__file__).parent / "snapshots"
SMALL, LARGE = (80, 24), (120, 40)
PATIENCE = 30  # seconds; only a failing test waits that long


@contextlib.asynccontextmanager
async def running(start=None, size=SMALL, **overrides):
    """Yields the Pilot of an application started so; `overrides` are the command line's."""
    app = IstanbulApp(start, Overrides(**{"name": "Ada", "pace": 0, **overrides}))
    async with app.run_test(size=size, notifications=True) as pilot:
        yield pilot


def screen_text(app):
    """What the terminal shows, with dialogs over whatever they cover."""
    with app._context():
        update = app.screen._compositor.render_update(
            full=True, screen_stack=app._background_screens
        )
        lines = ("".join(strip.text for strip in line) for line in update.strips)
        return "".join(line.rstrip() + "\n" for line in lines)


async def until(pilot, condition):
    """Waits for a text to show, a kind of screen to be on top, or a function to return true."""
    app = pilot.app

    def holds():
        if isinstance(condition, str):
            return condition in screen_text(app)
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
    path, shown = SNAPSHOTS / f"{name}.txt", screen_text(app)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(shown, "utf-8", newline="\n")
    assert shown == path.read_text("utf-8"), "if this is meant, run with UPDATE_SNAPSHOTS=1"


def save_picture(app, path):
    """Saves the screen as a PNG. Needs rsvg-convert and the Fira Code and DejaVu fonts."""
    drawing = app.export_screenshot().replace("<svg ", '<svg xml:space="preserve" ', 1)
    subprocess.run(["rsvg-convert", "-o", str(path)], input=drawing.encode(), check=True)
