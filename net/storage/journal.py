"""The save format, which hosts and guests share: a heading, then one checksummed line an entry.

    istanbul-save 1 base
    <crc32 of the JSON, 8 hex digits> <JSON>

A journal grows by whole entries, and is written afresh only if its file is lost or far too long.
"""

import hashlib
import json
import re
import zlib
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

from ...core import Move
from ..protocol import past
from ..protocol.address import is_ip
from ..protocol.failures import Cause, Failure
from ..protocol.limits import MAX_BATCH, MAX_SAVE
from ..protocol.log import (
    Log,
    Tally,
    Timesheet,
    fits,
    holds,
    mark_of,
    owned_seats,
    read_events,
    write_events,
)
from ..protocol.schema import from_data, to_data
from ..protocol.table import Remark, Table
from ..protocol.text import clean_name
from ..protocol.validation import is_token, vetted

FORMAT = 1
MAGIC = b"istanbul-save "
HEADING = MAGIC + b"%d base\n" % FORMAT
FINISHED = b'"over":true}\n'  # how the file of a finished game ends

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_HEADING = re.compile(re.escape(MAGIC) + rb"([0-9]{1,9}) ([ -~]{1,80})\r?\n")
_LINE = re.compile(rb"([0-9a-f]{8}) (\{[ -~]*\})\r?\n")
_OPEN_LINE = re.compile(rb"([0-9a-f]{8}) \{")
_END = re.compile(rb"\}\r?\n")
_HOLE = bytes(16)


class Kind(StrEnum):
    LOCAL = "local"
    HOST = "host"
    GUEST = "guest"


@dataclass(frozen=True, slots=True)
class Role:
    """Who keeps this journal, and how they reach the table."""

    kind: Kind
    name: str
    key: str  # their public key
    ip: str = ""  # a guest's host, or what a host binds (empty for every interface)
    port: int = 0
    secret: str = ""  # the table's CURVE key in hex; empty if it has no password


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a journal: whatever has changed."""

    role: Role | None = None
    table: Table | None = None
    at: int | None = None  # how many events precede `events`: all so far, or 0 to replace them
    events: str | None = None
    tally: Tally | None = None  # after `events`
    timesheet: Timesheet | None = None  # likewise
    remark: Remark | None = None  # one more, in place of the whole table
    draft: str | None = None  # moves that are not confirmed; they lapse with the next events
    submitted: bool | None = None  # the draft is final, and is to be sent again
    aside: bool | None = None  # it lapses like a draft
    over: bool | None = None


@dataclass(frozen=True, slots=True)
class Saved:
    """What the entries add up to."""

    role: Role
    table: Table
    log: Log | None  # None in the lobby
    draft: tuple[Move, ...] = ()
    aside: bool = False  # the game went on otherwise, and this one has not been played since
    submitted: bool = False


def encode(entry: Entry) -> bytes:
    body = _to_json(to_data(entry)).encode("ascii")
    return b"%08x %s\n" % (zlib.crc32(body), body)


def dated(line: bytes, now: float) -> bytes:
    """An entry of a finished game with `ended`, in seconds since the epoch; any other as it is."""
    if not line.endswith(FINISHED):
        return line
    body = b'{"ended":%d,%s' % (now, line[line.index(b"{") + 1 : -1])
    return b"%08x %s\n" % (zlib.crc32(body), body)


def encode_whole(saved: Saved) -> bytes:
    """A journal of one entry."""
    entry = _difference(None, saved)
    assert entry
    if saved.draft:
        entry = replace(entry, draft=write_events(saved.draft), submitted=saved.submitted or None)
    return HEADING + encode(replace(entry, aside=saved.aside or None))


def parse_journal(data: bytes) -> tuple[Saved, int]:
    """Returns the state, and how many bytes hold it: any that follow are a torn tail.

    Raises `Failure`: NOT_A_SAVE, SAVE_TOO_NEW, SAVE_TOO_BIG or SAVE_DAMAGED.
    """
    offset = _heading_size(data)
    saved = None
    while line := _entry_at(data, offset):
        body, end = line
        try:
            saved = _apply(saved, from_data(Entry, json.loads(body)))
        except (ValueError, RecursionError, Failure):
            raise Failure(Cause.SAVE_DAMAGED, offset=offset) from None
        offset = end
    if saved is None or not _is_torn(data[offset:]):
        raise Failure(Cause.SAVE_DAMAGED, offset=offset)
    return saved, offset


def _entry_at(data: bytes, offset: int) -> tuple[bytes, int] | None:
    """The JSON of the line that starts there, if its checksum is right, and where it ends."""
    line = _LINE.match(data, offset)
    if line and int(line[1], 16) == zlib.crc32(line[2]):
        return line[2], line.end()
    # A last line whose end is spoilt looks torn, but its checksum can prove that it is all there.
    if last := _OPEN_LINE.match(data, offset):
        for spoilt in (1, 2, 3):
            body = data[last.end() - 1 : -spoilt] + b"}"
            if int(last[1], 16) == zlib.crc32(body):
                return body, len(data)
    return None


def _is_torn(tail: bytes) -> bool:
    """A write that was cut short lacks its end, or after a power cut has a hole before it."""
    end = _END.search(tail)
    return not end or (end.end() == len(tail) and _HOLE in tail)


def _heading_size(data: bytes) -> int:
    if not data.startswith(MAGIC):
        raise Failure(Cause.NOT_A_SAVE)
    heading = _HEADING.match(data)
    if not heading:
        raise Failure(Cause.SAVE_DAMAGED)
    if (int(heading[1]), heading[2]) != (FORMAT, b"base"):
        raise Failure(Cause.SAVE_TOO_NEW, version=int(heading[1]))
    if len(data) > MAX_SAVE:
        raise Failure(Cause.SAVE_TOO_BIG)
    return heading.end()


def _apply(saved: Saved | None, entry: Entry) -> Saved:
    role = _vetted_role(entry.role) if entry.role else saved and saved.role
    table = vetted(entry.table) if entry.table else saved and saved.table
    log = saved.log if saved else None
    if not (role and table):
        raise ValueError("the first entry has a role and a table")
    if role.kind is not Kind.GUEST and role.key != table.host_key:
        raise ValueError("someone else hosts this table")
    if entry.remark:
        table = past.with_remark(table, *vetted(replace(table, remarks=(entry.remark,))).remarks)
    if entry.at == 0:
        log = Log.opening(table) if table.started else None
    if entry.events:
        if not log or entry.at != len(log.events):
            raise ValueError("events out of sequence")
        owned = owned_seats(table, saved.table if saved and entry.at else None)
        events = read_events(entry.events)
        sheet = entry.timesheet or _inferred_sheet(table, log, events, owned)
        log = log.told(events, entry.tally, owned).timed(sheet)
    if (entry.table or entry.at == 0) and not fits(table, log):
        raise ValueError("the events are not this table's")
    lasts = saved and entry.at is None
    saved = replace(saved, role=role, table=table) if saved and lasts else Saved(role, table, log)
    if entry.draft is not None:
        draft = tuple(read_events(entry.draft, MAX_BATCH))
        saved = replace(saved, draft=draft, submitted=bool(entry.submitted))
    return replace(saved, aside=True) if entry.aside else saved


def _inferred_sheet(table: Table, log: Log, events: list[Move], owned: list[int]) -> Timesheet:
    """Where the first release hosted, there are no times, but the table shows the stand-ins."""
    sheet, players = Timesheet(stood_in=log.timesheet.stood_in), len(table.seats)
    if any(seat.stand_in for seat in table.seats):
        for turn in range(sum(event.verb == "end" for event in events)):
            seat = (log.game.seat + turn) % players
            if table.seats[seat].stand_in and seat not in owned:
                sheet = sheet.with_stand_in(seat, players)
    return sheet


def _vetted_role(role: Role) -> Role:
    if not (is_token(role.key) and re.fullmatch("([0-9a-f]{64})?", role.secret)):
        raise ValueError("not a key")
    if role.port > 65535 or ((role.ip or role.kind is Kind.GUEST) and not is_ip(role.ip)):
        raise ValueError("not an address")
    return replace(role, name=clean_name(role.name))


class Store(Protocol):
    """Where journals are kept. Each method raises `Failure` having changed nothing."""

    def switch(self, table: Table, key: str) -> Saved | None:
        """Turns to the journal of this game and this player, and returns what it already holds."""

    def append(self, line: bytes, *, sync: bool) -> None: ...

    def is_sound(self) -> bool:
        """Whether the journal is where it was, as it was left, and fit to be added to."""

    def rewrite(self, saved: Saved) -> None: ...

    def check_room(self) -> None:
        """Raises `Failure` if the last line that could not be written still could not."""

    def set_aside(self, saved: Saved) -> None:
        """Keeps this as a saved game of its own."""


class JournalWriter:
    """Keeps a journal up to date by writing whatever differs from what it holds."""

    def __init__(self, store: Store | None, role: Role, saved: Saved | None = None) -> None:
        self.role = role
        self.saved = saved
        self.failure: Failure | None = None  # why it cannot write
        self._store = store
        self._table: Table | None = None  # as last given, to spare comparing it at every move

    @property
    def holds_only_a_lobby(self) -> bool:
        return bool(self.saved and not self.saved.table.started)

    def write_draft(self, draft: tuple[Move, ...], submitted: bool) -> None:
        """Of moves that follow the events last written. Raises `Failure`."""
        saved = self.saved
        if not (self._store and saved) or self.failure:
            return
        if (draft, submitted) != (saved.draft, saved.submitted):
            entry = Entry(draft=write_events(draft), submitted=submitted or None)
            self._store.append(encode(entry), sync=True)
            self.saved = replace(saved, draft=draft, submitted=submitted)

    def write(self, table: Table, log: Log | None) -> None:
        """A host's write is on the disk when this returns. Raises `Failure`."""
        try:
            if self._store and self._write(self._store, table, log):
                self.failure = None
        except Failure as failure:
            self.failure = failure
            raise

    def mend(self, table: Table, log: Log | None) -> None:
        """Between writes: puts back a journal that has vanished, and sees if a failure is over."""
        store = self._store
        if not store or (not self.failure and store.is_sound()):
            return
        try:
            if not self._write(store, table, log):
                store.check_room()
            self.failure = None
        except Failure as failure:
            self.failure = failure

    def _write(self, store: Store, table: Table, log: Log | None) -> bool:
        """Returns whether there was anything to write."""
        if self.saved is None or self.saved.table.game != table.game:
            self.saved = store.switch(table, self.role.key)
        old = self.saved
        lost = bool(old and not store.is_sound())
        if old and lost:
            store.rewrite(old)
        new = Saved(self.role, old.table if old and table is self._table else table.lasting(), log)
        entry = _difference(old, new)
        if entry:
            if entry.at == 0 and old and not holds(table, log, mark_of(old.table, old.log)):
                store.set_aside(_as_another_game(old))
            store.append(encode(entry), sync=self.role.kind is not Kind.GUEST)
        if old and not (entry and entry.at is not None):
            new = replace(old, role=new.role, table=new.table, log=log)
        self.saved, self._table = new, table
        return lost or bool(entry)


def _as_another_game(saved: Saved) -> Saved:
    """Under an id that every copy of this branch comes to, so that its players can meet again."""
    table = saved.table
    other = hashlib.sha256(f"{table.id} {table.branch.id}".encode()).hexdigest()[:16]
    return replace(saved, table=replace(table, id=other, played_on=True), aside=True)


def _difference(old: Saved | None, new: Saved) -> Entry | None:
    role = None if old and old.role == new.role else new.role
    table = None if old and old.table == new.table else new.table
    had = old.log.events if old and old.log else ()
    has = new.log.events if new.log else ()
    same_past = old and old.table.taken_back[-1:] == new.table.taken_back[-1:]
    at = len(had) if same_past and has[: len(had)] == had else 0
    over = bool(new.log and new.log.game.is_over) or None
    tally = new.log.tally if new.log else None
    sheet = new.log.timesheet if new.log and new.log.timesheet != Timesheet() else None
    if table and not fits(table, old.log if old else None):
        return Entry(role, table, 0, write_events(has), tally, sheet, over=over)
    if at != len(had) or len(has) != len(had):
        return Entry(role, table, at, write_events(has[at:]), tally, sheet, over=over)
    if old and table and table.remarks and table == past.with_remark(old.table, table.remarks[-1]):
        return Entry(role, remark=table.remarks[-1], over=over)
    return Entry(role, table, over=over) if role or table else None
