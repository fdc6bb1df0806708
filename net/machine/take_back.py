"""Taking back confirmed moves: how far, who must agree, and what it does to a table and its log.

It counts as an owner's decision, which a log from before it lacks. So wherever two copies of a game
are compared, the one that still has the moves gives way.
"""

from dataclasses import replace
from random import Random

from ...core import Game
from ..protocol import past
from ..protocol.failures import Cause, Failure
from ..protocol.limits import MOST_REFUSALS
from ..protocol.log import Log, Tally
from ..protocol.table import Asking, Deed, Presence, Table
from . import lobby
from .takeover import redeal


def deciders(log: Log, inherited: int = 0) -> list[int | None]:
    """For each event, the seat that chose it; None for chance, and for another game's events."""
    game, seats = Game(log.game.players, log.game.layout, log.game.encounters), list[int | None]()
    for event in log.events:
        seats.append(None if event.is_chance or len(seats) < inherited else game.seat)
        game.play(event)
    return seats


def points(log: Log, seat: int, inherited: int = 0) -> list[int]:
    """Where a seat can go back to, in events: to its latest roll or draw, and to that turn's start.

    Nearest first, and only one if its latest turn had no chance before its last move.
    """
    chosen, found = deciders(log, inherited), []
    for n in reversed(range(len(chosen))):
        if chosen[n] == seat and (n == 0 or chosen[n - 1] != seat):
            found.append(n)
        elif found and chosen[n] not in (seat, None):
            break
    return list(dict.fromkeys(found[:1] + found[-1:]))


def asking(table: Table, log: Log, seat: int, at: int, id: str = "") -> Asking:
    """The request, with whoever must agree to it. Raises `Failure` if it cannot be made."""
    asker = lobby.seat_at(table, seat)
    if not table.options.take_backs:
        raise Failure(Cause.TAKE_BACK_FORBIDDEN)
    if table.asking or table.held or log.game.is_over:
        raise Failure(Cause.NOT_NOW)
    if at not in points(log, seat, table.inherited):
        raise Failure(Cause.NOTHING_TO_TAKE_BACK)
    people = {
        n: other
        for n, other in enumerate(table.seats)
        if not (other.bot or other.program or other.stand_in) and other.key != asker.key
    }
    awaited = tuple(n for n, other in people.items() if other.presence is not Presence.GONE)
    undone = set(deciders(log)[at:])
    for n, other in people.items():
        if n not in awaited and (n in undone or not awaited):
            raise Failure(Cause.CANNOT_AGREE, detail=other.name)
    if awaited and asker.refusals >= MOST_REFUSALS:
        raise Failure(Cause.REFUSED_TOO_OFTEN)
    if awaited and at < asker.refused_at:
        raise Failure(Cause.ALREADY_REFUSED)
    return Asking(id, seat, at, awaited)


def agreed(table: Table, key: str) -> Table:
    assert table.asking
    awaited = tuple(n for n in table.asking.awaited if table.seats[n].key != key)
    return replace(table, asking=replace(table.asking, awaited=awaited))


def dropped(table: Table, head: int, deed: Deed, by: str = "") -> Table:
    """However a request comes to nothing, it has stopped the others' game, and so it counts.

    One that was withdrawn may be made again, as for more of the turn.
    """
    assert table.asking
    seat = table.asking.seat
    refusals = table.seats[seat].refusals + 1
    at = table.seats[seat].refused_at if deed is Deed.WITHDREW else head
    table = lobby.with_seat(replace(table, asking=None), seat, refusals=refusals, refused_at=at)
    return past.remark(table, deed, seat, head, by)


def carried_out(table: Table, log: Log, rng: Random) -> tuple[Table, Log]:
    assert table.asking
    seat, at = table.asking.seat, table.asking.at
    table = past.taken_back(table, log, at, past.take_back_id(lobby.new_id(rng), table, log, at))
    table = replace(
        past.remark(table, Deed.TOOK_BACK, seat, at),
        seats=tuple(replace(each, refused_at=min(each.refused_at, at)) for each in table.seats),
        asking=None,
        overtime=False,
    )
    shorter = Log.opening(table).told(log.events[:at], Tally(0, at), ())
    # Since a takeover, the host may not know a card that now returns to a hand.
    return table, redeal(shorter.timed(replace(log.timesheet, turn=0)), rng)
