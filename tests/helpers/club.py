"""Finished games for the club book, written without playing them."""

import functools
import os
import time
from dataclasses import replace
from itertools import count
from pathlib import Path

from istanbul.core.record import parse_record
from istanbul.net.protocol.log import Timesheet, write_events
from istanbul.net.protocol.table import Seat
from istanbul.net.storage.journal import HEADING, Entry, Kind, dated, encode
from tests.helpers.board import conformance_records
from tests.helpers.shelf import FINISHED_GAME, put

SHARED_WIN = parse_record((Path(__file__).parents[1] / "data/games/shared-win.txt").read_bytes())

_numbers = count(1)


@functools.cache
def records(players):
    """Each with its last position, shortest first."""
    games = ((record, record.game()) for record in conformance_records())
    fitting = [(record, game) for record, game in games if game.is_over and game.players == players]
    return sorted(fitting, key=lambda pair: pair[1].round)


def finish(*order, when=None, which=0, name=None, folder=None, kind=Kind.LOCAL, **more):
    """Saves a game that these finished in this order. "Ayla:hard" is a bot.

    `which` picks a longer game, and with `shared` the first two of three tie. `stood_in`, `millis`
    and `wins` follow the order. `handovers` is called with the seats in that order and the number
    of events. The rest is the table's.
    """
    number, when = next(_numbers), when or time.time()
    record, game = records(len(order))[which]
    if more.pop("shared", False):
        record, game = SHARED_WIN, SHARED_WIN.game()
    seats = sorted(range(len(order)), key=game.ranks.__getitem__)

    def by_seat(values):
        return tuple(values[seats.index(seat)] for seat in range(len(values)))

    role = replace(FINISHED_GAME.role, kind=kind, key=FINISHED_GAME.table.host_key)
    wins = more.pop("wins", [0] * len(order))
    players = [
        Seat(who, bot, key="" if bot else f"key{n}" if n else role.key, wins=wins[n])
        for n, (who, _colon, bot) in enumerate(each.partition(":") for each in order)
    ]
    sheet = Timesheet(by_seat(more.pop("millis", ())), by_seat(more.pop("stood_in", ())))
    if "handovers" in more:
        more["handovers"] = more["handovers"](seats, len(record.events))
    rules = {"seats": len(order), "layout": tuple(record.layout), "encounters": record.encounters}
    aside = more.pop("aside", None)
    table = replace(
        FINISHED_GAME.table,
        options=replace(FINISHED_GAME.table.options, **rules),
        seats=by_seat(players),
        **{"id": f"{number:016x}"} | more,
    )
    entry = Entry(role, table, 0, write_events(record.events), None, sheet, aside=aside, over=True)
    path = put(name or f"game{number}", HEADING + dated(encode(entry), when), folder=folder)
    os.utime(path, (when, when))
    return path
