"""A game as its list of events, and what each viewer may see of it."""

import functools
import hashlib
import operator
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

import msgpack

from ...core import Game, IllegalMove, Move
from ...core.record import Record
from .failures import Cause, Failure
from .limits import MAX_GAME_EVENTS, MAX_SEATS
from .table import Handover, Table
from .text import clean, clean_name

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
class Tally:
    """How much of a log the seats' owners played, as opposed to the table's bots and stand-ins."""

    decisions: int = 0
    upto: int = 0  # events, as far as the last such decision and the chance that followed it


@dataclass(frozen=True, slots=True)
class Timesheet:
    """Each tuple has a number for each seat, or is empty where nothing was counted."""

    millis: tuple[int, ...] = ()  # spent on its turns
    stood_in: tuple[int, ...] = ()  # turns that a bot ended for its owner
    turn: int = 0  # milliseconds of the turn under way

    def with_stand_in(self, seat: int, players: int) -> "Timesheet":
        """After one more such turn."""
        turns = list(self.stood_in or (0,) * players)
        turns[seat] += 1
        return replace(self, stood_in=tuple(turns))


@dataclass(frozen=True, slots=True)
class Mark:
    """Lets another machine tell whether its log has all that owners played in this one."""

    game: int
    decisions: int = 0
    upto: int = 0
    digest: str = ""  # of that many events
    taken_back: str = ""  # the latest take-back


@dataclass(frozen=True, slots=True)
class Log:
    """Immutable, so that a change which cannot be saved or checked is simply dropped."""

    game: Game  # the position after the events; never played on
    events: tuple[Move, ...] = ()
    owners: tuple[int | None, ...] = ()  # for each event, the only seat that may see it
    tally: Tally = field(default=Tally(), compare=False)
    redealt: int = 0  # how many times a hand has been lost
    timesheet: Timesheet = field(default=Timesheet(), compare=False)
    _prints: dict[int, str] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def opening(cls, table: Table) -> "Log":
        options = table.options
        return cls(Game(len(table.seats), options.layout, options.encounters))

    def after(self, events: Iterable[Move], owned: Collection[int] = ()) -> "Log":
        """Tallies the decisions of the seats `owned`. Raises `Failure`: ILLEGAL, GAME_TOO_LONG."""
        added = tuple(events)
        if len(self.events) + len(added) > MAX_GAME_EVENTS:
            raise Failure(Cause.GAME_TOO_LONG)
        game = self.game.copy()
        owners = []
        decisions, upto, counts = self.tally.decisions, self.tally.upto, False
        redealt = self.redealt
        for head, event in enumerate(added, len(self.events) + 1):
            is_hand = event.is_chance and event.verb == "hand"
            redealt += is_hand
            if owned:
                if not event.is_chance:
                    counts = game.seat in owned
                    decisions += counts
                if counts and not is_hand:
                    upto = head
            try:
                owners.append(game.secret_of(event))
                game.play(event)
            except IllegalMove:
                raise Failure(Cause.ILLEGAL, detail=str(event)) from None
        tally = Tally(decisions, upto) if owned else self.tally
        events, seers = self.events + added, self.owners + tuple(owners)
        return Log(game, events, seers, tally, redealt, self.timesheet)

    def told(self, events: Iterable[Move], tally: Tally | None, owned: Collection[int]) -> "Log":
        """After events from the wire or a file. The first release kept no tally: `owned` then
        names every seat that an owner may have played. Raises `Failure`."""
        if tally is None:
            return self.after(events, owned)
        log = self.after(events)
        if not tally.decisions <= tally.upto <= len(log.events):
            raise Failure(Cause.MALFORMED)
        return Log(log.game, log.events, log.owners, tally, log.redealt, log.timesheet)

    def timed(self, sheet: Timesheet | None) -> "Log":
        """Raises `Failure` (MALFORMED)."""
        sheet = sheet or Timesheet()
        if not {len(sheet.millis), len(sheet.stood_in)} <= {0, self.game.players}:
            raise Failure(Cause.MALFORMED)
        return Log(self.game, self.events, self.owners, self.tally, self.redealt, sheet)

    def known_to(self, seats: Collection[int]) -> "Log":
        """With only those seats' cards face up."""
        opening = Log(Game(self.game.players, self.game.layout, self.game.encounters))
        return opening.told(self.seen_by(seats), self.tally, ()).timed(self.timesheet)

    def fingerprint(self, head: int) -> str:
        """Of the first `head` events, as the public sees them."""
        if head not in self._prints:
            if len(self._prints) > MAX_SEATS:
                self._prints.clear()
            self._prints[head] = _fingerprint(write_events(self.seen_by(())[:head]))
        return self._prints[head]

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


def mark_of(table: Table, log: Log | None) -> Mark:
    if not (log and (log.tally.upto or table.taken_back)):
        return Mark(table.game)
    decisions, upto, taken_back = log.tally.decisions, log.tally.upto, ""
    for latest in table.taken_back[-1:]:
        decisions, taken_back = decisions + latest.decisions, latest.branch
        upto = max(upto, min(latest.at, len(log.events)))
    return Mark(table.game, decisions, upto, log.fingerprint(upto), taken_back)


def holds(table: Table, log: Log | None, mark: Mark) -> bool:
    """Whether nothing of what `mark` stands for is lost in going on with `log`.

    An earlier game at the table is not lost, since each game has a save of its own. Nor are
    moves that have been taken back since.
    """
    if mark.game != table.game or not mark.upto:
        return mark.game <= table.game
    if not log:
        return False
    if mark.taken_back == (table.taken_back[-1].branch if table.taken_back else ""):
        return mark.upto <= len(log.events) and log.fingerprint(mark.upto) == mark.digest
    events = list(map(str, log.seen_by(())))
    for each in reversed(table.taken_back):
        events[each.at :] = each.events.split(";")
        if each.after == mark.taken_back:
            had = events[: mark.upto]
            return len(had) == mark.upto and _fingerprint(";".join(had)) == mark.digest
    return False


def _fingerprint(events: str) -> str:
    return hashlib.blake2b(events.encode(errors="replace"), digest_size=8).hexdigest()


def owned_seats(table: Table, before: Table | None = None) -> list[int]:
    """Those that an owner may have played since the table was as `before`, or ever."""
    earlier = before.seats if before else ()
    stood_in = {n for n, seat in enumerate(earlier) if seat.stand_in}
    return [
        n
        for n, seat in enumerate(table.seats)
        if not (seat.bot or (seat.stand_in and n in stood_in))
    ]


def record_of(table: Table, log: Log | None) -> Record:
    names = {f"seat {n}": seat.name for n, seat in enumerate(table.seats)}
    names |= {f"seat {each.seat} until {each.at}": each.name for each in table.handovers[::-1]}
    if programs := [f"seat {n}" for n, seat in enumerate(table.seats) if seat.program]:
        names["programs"] = ", ".join(programs)
    players = len(table.seats) if log else table.options.seats
    events = log.events if log else ()
    return Record(players, table.options.layout, table.options.encounters, events, names)


def handovers_in(record: Record) -> list[Handover]:
    """As `record_of` has noted them, the earliest first."""
    found = (re.fullmatch("seat ([0-9]) until ([0-9]{1,6})", key) for key in record.headers)
    noted = (Handover(int(m[1]), clean_name(record.headers[m[0]]), int(m[2])) for m in found if m)
    return sorted((each for each in noted if each.seat < record.players), key=lambda each: each.at)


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
