"""Sits a test at the game screen, and finds its way to a move as a player would."""

import contextlib
from dataclasses import replace
from functools import cache

from rich.cells import cell_len

from istanbul.core import Move
from istanbul.core.record import Record
from istanbul.tui import routes
from istanbul.tui.present.keyboard import Mode
from istanbul.tui.present.targets import Nudge, Reveal, Spot, Zone
from istanbul.tui.present.text import text_of
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.widgets.canvas import Canvas
from tests.helpers.conformance import recorded_games, start_of
from tests.helpers.pilot import SMALL, brisk, until
from tests.helpers.tables import EXAMPLE, Tables

FRIENDS = ("Ada", "Kemal", "Leyla", "Bob", "Zoé")


@cache
def conformance_records():
    return [
        Record(
            game["players"],
            start_of(game).layout,
            game["encounters"],
            tuple(Move(step["play"]) for step in game["steps"]),
        )
        for game in recorded_games()
    ]


def first_time(condition, seat=0, players=None):
    """A conformance game, cut where a decision of this seat first meets `condition(game, move)`."""
    for record in conformance_records():
        if players in (None, record.players):
            game = record.start()
            for index, move in enumerate(record.events):
                if not move.is_chance and seat in (None, game.seat) and condition(game, move):
                    return replace(record, events=record.events[:index])
                game.play(move)
    raise LookupError("no conformance game has such a position")


def after(events, players=3):
    """A game on the short layout, with the Governor at the Black Market and a Purse for seat 0."""
    deal = "; ".join(f"drew {card}" for card in ["lira", "far", "far", "far", "far"][:players])
    opening = (
        "roll 4 4; roll 2 2; demand fabric spice fruit jewel jewel;"
        f"demand fabric spice spice fruit jewel; {deal}; {events}"
    )
    moves = tuple(Move(text) for text in opening.split(";") if text.strip())
    return Record(players, EXAMPLE.layout, "before", moves)


async def sit(pilot, session):
    pilot.app.post(routes.SitDown(session))
    await until(pilot, lambda: isinstance(pilot.app.screen, GameScreen))
    await until(pilot, lambda: any(part.lines for part in pilot.app.screen.query(Canvas)))
    await pilot.pause()
    return pilot.app.screen


@contextlib.asynccontextmanager
async def seated(record, people=("Ada",), size=SMALL, **overrides):
    """Yields the Pilot and the game screen of a table that has followed this record."""
    async with Tables() as tables, brisk(size=size, **overrides) as pilot:
        yield pilot, await sit(pilot, await tables.local(record, people=people))


@contextlib.asynccontextmanager
async def hosting():
    """Yields the Pilot and the game screen of Ada's table, and the session of her guest Bob."""
    async with Tables() as tables, brisk() as pilot:
        host = await tables.host("Ada")
        bob = await tables.join(host)
        host.controls.start()
        yield pilot, await sit(pilot, host), bob


async def settled(pilot, screen):
    """Waits for the rivals, and for the screen, which plays leftover cards without a key."""
    keyboard = screen.keyboard
    await until(pilot, lambda: keyboard.mode is not Mode.WAITING and screen.game == keyboard.view())


def part(screen, name):
    """The words of one part of the table, on one line."""
    return " ".join(" ".join(map(text_of, screen.query_one(f"#{name}").lines)).split())


def dial_settings(cursor):
    """Turns the open prompt's dials through every combination, yielding each turn to make."""
    rows = [row for row, choice in enumerate(cursor.prompt.rows) if choice.step]

    def revolution(rows):
        if rows:
            first = cursor.prompt.rows[rows[0]].value
            while True:
                yield from revolution(rows[1:])
                yield Nudge(rows[0], 1)
                if cursor.prompt.rows[rows[0]].value == first:
                    return

    return revolution(rows)


def way_to(cursor, move):
    """Yields each Spot to choose and each dial to turn. The caller does so before the next."""
    while True:
        for nudge in dial_settings(cursor):
            if cursor.prompt.spot_of(move):
                break
            yield nudge
        spot = cursor.prompt.spot_of(move)
        if spot.zone is Zone.MENU and cursor.prompt.rows[spot.at].step:
            spot = Spot(Zone.MENU, len(cursor.prompt.rows) - 2)
        choices = cursor.prompt.rows if spot.zone is Zone.MENU else cursor.prompt.places
        last = not choices[spot.at].opens
        yield spot
        if last:
            return


def arrows_to(screen, spot):
    """Yields the arrow keys that take the focus to a Place or a row."""
    cursor, layout = screen.cursor, screen.game.layout
    for _press in range(40):
        zone, at = cursor.focus
        if cursor.focus == spot:
            return
        if zone is not spot.zone:
            yield "right" if spot.zone is Zone.MENU else "left"
        elif zone is Zone.MENU:
            yield "down" if at < spot.at else "up"
        else:
            (row, column), (to_row, to_column) = (divmod(layout.index(p), 4) for p in (at, spot.at))
            across = "right" if column < to_column else "left"
            yield across if row == to_row else "down" if row < to_row else "up"
    raise AssertionError(f"the arrows never reach {spot}")


async def press_move(pilot, move):
    """Plays a move with the arrows and Enter alone."""
    screen = pilot.app.screen
    for step in way_to(screen.cursor, Move(str(move))):
        nudging = isinstance(step, Nudge)
        for key in arrows_to(screen, Spot(Zone.MENU, step.row) if nudging else step):
            await pilot.press(key)
        await pilot.press("right" if nudging else "enter")


def position_of(screen, wanted):
    """A cell on the screen whose target satisfies `wanted`, or None."""
    for canvas in screen.query(Canvas):
        for y, line in enumerate(canvas.lines):
            for index, run in enumerate(line):
                if run.text and wanted(run.target):
                    return canvas.region.x + cell_len(text_of(line[:index])), canvas.region.y + y
    return None


async def click_move(pilot, move):
    """Plays a move with the mouse alone."""
    screen = pilot.app.screen
    for step in way_to(screen.cursor, Move(str(move))):
        while not (position := position_of(screen, lambda target, step=step: _same(target, step))):
            await pilot.click(offset=position_of(screen, _reveals_rows))
        await pilot.click(offset=position)


def _same(target, other):
    return type(target) is type(other) and target == other


def _reveals_rows(target):
    return isinstance(target, Reveal) and target.spot.zone is Zone.MENU
