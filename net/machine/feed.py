"""The host's state, numbered by revision, and the update that brings any one peer up to it."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from ..protocol.codec import pack
from ..protocol.limits import CHAT_BACKLOG
from ..protocol.log import Log, write_events
from ..protocol.messages import Hello, Update
from ..protocol.past import said_by
from ..protocol.table import ChatLine, Table


class Cursor(NamedTuple):
    """What a peer has."""

    revision: int = 0
    branch: str = ""
    seats: tuple[int, ...] = ()  # those whose cards its events show
    head: int = 0


NOTHING = Cursor()

_PACKED_KEPT = 16


class Feed:
    def __init__(self, life: str, table: Table, log: Log | None) -> None:
        self.life = life
        self.table = table
        self.log = log
        self.revision = 1
        self._table_revision = 1
        self._chat: deque[ChatLine] = deque(maxlen=CHAT_BACKLOG)
        self._digest = ""
        self._elapsed = log.timesheet.turn if log else 0
        self._packed: dict[tuple[int, int | None, tuple[int, ...]], bytes] = {}

    @property
    def head(self) -> int:
        return len(self.log.events) if self.log else 0

    def publish(self, table: Table, log: Log | None) -> None:
        new_table = table is not self.table and table != self.table
        if new_table or log is not self.log:
            self._advance()
        if new_table:
            if table.taken_back[-1:] != self.table.taken_back[-1:] and log:
                self._chat = deque(said_by(self._chat, len(log.events)), CHAT_BACKLOG)
            self.table, self._table_revision = table, self.revision
        if log is not self.log:
            self.log, self._digest = log, ""
            self._elapsed = log.timesheet.turn if log else 0

    def show_time(self, elapsed: int) -> None:
        """No revision: it goes with whatever is sent next."""
        if elapsed != self._elapsed:
            self._elapsed = elapsed
            self._packed.clear()

    def say(self, line: ChatLine) -> None:
        self._advance()
        self._chat.append(replace(line, at=self.head, revision=self.revision))

    def cursor_of(self, hello: Hello) -> Cursor:
        known = hello.life == self.life and hello.revision <= self.revision
        if hello.mark and not known:
            return NOTHING  # two copies of a save can have gone different ways on one branch
        return Cursor(hello.revision if known else 0, hello.branch, hello.seats, hello.head)

    def tip(self, seats: tuple[int, ...]) -> Cursor:
        return Cursor(self.revision, self.table.branch.id, seats, self.head)

    def start_of(self, cursor: Cursor, seats: tuple[int, ...]) -> int | None:
        """The first event that the peer lacks, or None if its log must be replaced."""
        same_view = cursor.branch == self.table.branch.id and cursor.seats == seats
        return cursor.head if same_view and cursor.head <= self.head else None

    def update(self, cursor: Cursor, seats: tuple[int, ...]) -> bytes:
        """Packed once for all the peers that stand at the same point."""
        start = self.start_of(cursor, seats)
        if not (self.log and any(seat in self.log.owners[start:] for seat in seats)):
            seats = ()  # with no card of its own to see, it gets what the public gets
        need = cursor.revision, start, seats
        packed = self._packed.get(need)
        if packed is None:
            packed = pack(self._update(*need))
            if len(self._packed) < _PACKED_KEPT:
                self._packed[need] = packed
        return packed

    def _update(self, since: int, start: int | None, seats: tuple[int, ...]) -> Update:
        update = Update(self.life, since, self.revision, start or 0, elapsed=self._elapsed)
        if start is None:
            update.reset = True
        if start is None or since < self._table_revision:
            update.table = self.table
        if self._chat and since < self._chat[-1].revision:
            update.chat = tuple(line for line in self._chat if line.revision > since)
        if self.log and (update.table or update.at < self.head):
            update.events = write_events(self.log.seen_by(seats, update.at))
            update.digest = self._digest = self._digest or self.log.digest()
            update.tally, update.timesheet = self.log.tally, self.log.timesheet
        return update

    def _advance(self) -> None:
        self.revision += 1
        self._packed.clear()
