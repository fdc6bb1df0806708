"""Plays at a board screen with a finger, and measures what the finger has to hit."""

import re
from collections import defaultdict
from itertools import count
from unittest import mock

from rich.cells import cell_len
from textual import events

from istanbul.core import Move
from istanbul.tui.device import TAP_COLUMNS, TAP_ROWS
from istanbul.tui.present.targets import Spot
from istanbul.tui.widgets import taps
from istanbul.tui.widgets.canvas import Canvas
from tests.helpers.board import way_to
from tests.helpers.pilot import PATIENCE, at_rest, screen_text

TABLET = (58, 36)
KEY_WORDS = re.compile(
    r"\b(Tab|Enter|Entrée|[Aa]rrows|[Ff]lèches|[Kk]ey|keyboard|clavier|[Pp]ress|Appuyez|type|tapez)\b"
    r"|»[a-z]|\[[a-z►]\]|\bh (more|suite)|\bm\xa0?:|← →"
)
_MINUTES = count(60, 60)  # in seconds: when each series of taps begins


def cells_by_target(drawings, regions):
    """The cells of the screen that each target covers."""
    cells = defaultdict(set)
    for name, (left, top, _width, _height) in regions.items():
        for y, line in enumerate(drawings[name], top):
            x = left
            for run in line:
                x += cell_len(run.text)
                if run.target is not None:
                    cells[run.target] |= {(n, y) for n in range(x - cell_len(run.text), x)}
    return cells


def targets(screen):
    drawings = {canvas.id: canvas.lines for canvas in screen.query(Canvas)}
    return cells_by_target(drawings, screen.regions(screen.app.size))


def is_large_enough(cells):
    """Whether each of these cells lies in a block of them as large as a fingertip."""
    block = [(x, y) for x in range(TAP_COLUMNS) for y in range(TAP_ROWS)]
    blocks = ({(left + x, top + y) for x, y in block} for left, top in cells)
    return set().union(*filter(cells.issuperset, blocks)) == cells


async def tap_cell(pilot, cell, times=1, quickly=False, drift=0):
    """Presses and releases, as a terminal sends them, each `drift` cells right of the last."""
    app, (x, y) = pilot.app, cell
    start = next(_MINUTES)
    for number in range(times):
        with mock.patch.object(taps, "DOUBLE_TAP", PATIENCE if quickly and number else 0):
            for kind in (events.MouseDown, events.MouseUp):
                event = kind(None, x + drift * number, y, 0, 0, 1, False, False, False)
                event.time = start if quickly else start + number
                app.post_message(event)
            await at_rest(pilot)


async def tap(pilot, what, times=1, quickly=False):
    """Taps a target, or else the last place where the screen shows this text."""
    if isinstance(what, str):
        rows = screen_text(pilot.app).replace("\xa0", " ").split("\n")
        shown = [
            (cell_len(row[: row.rindex(what)]), y) for y, row in enumerate(rows) if what in row
        ]
        assert shown, f"no {what!r} in\n{screen_text(pilot.app)}"
        cell = shown[-1]
    else:
        cell = min(targets(pilot.app.screen)[what])
    await tap_cell(pilot, cell, times, quickly)


async def tap_move(pilot, move):
    """Plays a move with taps alone."""
    cursor = pilot.app.screen.cursor
    for step in way_to(cursor, Move(str(move))):
        await tap(pilot, step)
        if isinstance(step, Spot) and cursor.armed:
            await tap(pilot, step)
