"""A game as its list of events, and what each viewer may see of it."""

import functools
import hashlib
import operator
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import msgpack

from ...core import Game, IllegalMove, Move
from ...core.record import Record
from .failures import Cause, Failure
from .limits import MAX_GAME_EVENTS
from .table import Table
from .text import clean

_MAX_NOTATION = 200  # characters: `hand` with all 26 cards

# The digest is part of the protocol, so its fields are fixed whatever a snapshot gains.
_BOARD_FIELDS = operator.itemgetter(
    *("round", "seat", "governor", "smuggler", "neutrals", "mail", "sultan", "gem", "mosque"),
    *("large", "small", "deck", "pile"),
)
_SEAT_FIELDS = operator.itemgetter(
    *("place", "stack", "assistants", "family", "lira", "rubies", "capacity", "goods", "tiles"),
    "cards",
)


@dataclass(frozen=True, slots=True)
class Log:
    """Immutable, so that a change which cannot be saved or checked is simply dropped."""

    game: Game  # the position after the events; never played on
    events: tuple[Move, ...] = ()
    owners: tuple[int | None, ...] = ()  # for each event, the only seat that may see it

    @classmethod
    def opening(cls, table: Table) -> "Log":
        options = table.options
        return cls(Game(len(table.seats), options.layout, options.encounters))

    def after(self, events: Iterable[Move]) -> "Log":
        """Raises `Failure`: ILLEGAL or GAME_TOO_LONG."""
        added = tuple(events)
        if len(self.events) + len(added) > MAX_GAME_EVENTS:
            raise Failure(Cause.GAME_TOO_LONG)
        game = self.game.copy()
        owners = []
        for event in added:
            try:
                owners.append(game.secret_of(event))
                game.play(event)
            except IllegalMove:
                raise Failure(Cause.ILLEGAL, detail=str(event)) from None
        return Log(game, self.events + added, self.owners + tuple(owners))

    def seen_by(self, seats: Collection[int], start: int = 0) -> list[Move]:
        """The one filter through which events reach anyone but the host."""
        return [
            event if owner is None or owner in seats else event.masked()
            for event, owner in zip(self.events[start:], self.owners[start:], strict=True)
        ]

    def continues(self, earlier: "Log") -> bool:
        """Whether `earlier` is, as far as the public can tell, how this log begins."""
        return self.seen_by(())[: len(earlier.events)] == earlier.seen_by(())

    def digest(self) -> str:
        """Of the public position only: any hash over a hand would give the hand away."""
        public = self.game.seen_by(None).snapshot()
        fields = (_BOARD_FIELDS(public), [_SEAT_FIELDS(seat) for seat in public["seats"]])
        return hashlib.blake2b(msgpack.packb(fields), digest_size=8).hexdigest()


def fits(table: Table, log: Log | None) -> bool:
    """Whether `log` is of a game with this table's seats and options."""
    if log is None:
        return not table.started
    game, options = log.game, table.options
    played = (game.players, tuple(game.layout), game.encounters)
    return table.started and played == (len(table.seats), options.layout, options.encounters)


def record_of(table: Table, log: Log | None) -> Record:
    names = {f"seat {n}": seat.name for n, seat in enumerate(table.seats)}
    players = len(table.seats) if log else table.options.seats
    events = log.events if log else ()
    return Record(players, table.options.layout, table.options.encounters, events, names)


def write_events(events: Iterable[Move]) -> str:
    return ";".join(map(str, events))


def read_events(text: str, limit: int = MAX_GAME_EVENTS) -> list[Move]:
    """Raises `Failure`: ILLEGAL for what is not notation, MALFORMED past the limit."""
    if text.count(";") >= limit:
        raise Failure(Cause.MALFORMED)
    return [_read_event(part) for part in text.split(";")] if text else []


@functools.lru_cache(maxsize=2048)
def _read_event(text: str) -> Move:
    if len(text) <= _MAX_NOTATION:
        try:
            return Move(text)
        except IllegalMove:
            pass
    raise Failure(Cause.ILLEGAL, detail=clean(text, 40))
