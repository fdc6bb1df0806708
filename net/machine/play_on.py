"""A new game that begins at a position of another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from ...core import Move
from ...core.record import Record
from ..protocol.failures import Cause, Failure
from ..protocol.log import Log, handovers_in
from ..protocol.table import Handover, Seat, Table
from ..protocol.text import clean_name, name_key
from . import lobby
from .takeover import redeal


def seat_to_move(record: Record, at: int) -> int:
    """After that many events; in the opening, the first. Raises `Failure` if there is none."""
    game = replace(record, events=record.events[:at]).game()
    if game.is_over or not 0 <= at <= len(record.events):
        raise Failure(Cause.BAD_OPTIONS, detail="at")
    return 0 if game.snapshot()["setup"] else game.seat


def names_at(record: Record, at: int) -> list[str]:
    """Who had each seat after that many events; empty where the record does not say."""
    given = (record.headers.get(f"seat {n}", "") for n in range(record.players))
    names = [name and clean_name(name) for name in given]
    for handover in reversed(handovers_in(record)):
        if at < handover.at:
            names[handover.seat] = handover.name
    return names


def begin(
    table: Table, record: Record, at: int, seats: Sequence[Seat], rng: Random
) -> tuple[Table, Log]:
    """Starts an empty table there. The bots among `seats` are given names. Raises `Failure`."""
    former = names_at(record, at)
    for seat in _named(seats, former):
        table = lobby.sit(table, seat)
    options = table.options  # which a rematch goes by
    table = lobby.start(replace(table, options=replace(options, shuffle=False)), rng)
    log = Log.opening(table).after(record.events[:at])
    log = redeal(log, rng, _cards_shown_later(log, record.events[at:]))
    handovers = [each for each in handovers_in(record) if each.at <= at] + [
        Handover(n, name, at)
        for n, name in enumerate(former)
        if at and name and name_key(name) != name_key(table.seats[n].name)
    ]
    table = replace(table, options=options, handovers=tuple(handovers))
    return replace(table, played_on=True, inherited=len(log.events)), log


def _named(seats: Sequence[Seat], former: Sequence[str]) -> list[Seat]:
    """A bot keeps the name of a bot that had its seat, but never takes a person's."""
    names = [seat.name for seat in seats]
    for n, name in enumerate(former):
        if not names[n] and name in lobby.BOT_NAMES and name not in names:
            names[n] = name
    for n in range(len(names)):
        names[n] = names[n] or lobby.bot_name(list(filter(None, names)))
    return [replace(seat, name=name) for seat, name in zip(seats, names, strict=True)]


def _cards_shown_later(log: Log, later: Sequence[Move]) -> Mapping[int, Sequence[str]]:
    """A hidden card that was played before its owner drew another was in their hand all along."""
    game, held = log.game.copy(), dict[int, list[str]]()
    drawn: set[int] = set()
    for event in later:
        if event.verb == "hand":
            break  # cards were dealt again
        seat, unknown = game.seat, game.hidden_cards(game.seat).count("?")
        game.play(event)
        left = game.hidden_cards(seat).count("?")
        if left > unknown:
            drawn.add(seat)
        elif left < unknown and event.card and seat not in drawn:
            held.setdefault(seat, []).append(event.card)
    return held
