"""The save format, which hosts and guests share: a heading, then one checksummed line an entry.

    istanbul-save 1 base
    <crc32 of the JSON, 8 hex digits> <JSON>

A journal is only ever appended to, and an entry is applied whole or not at all.
"""

import json
import re
import zlib
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

from ...core import Move
from ..protocol.address import is_ip
from ..protocol.failures import Cause, Failure
from ..protocol.limits import MAX_BATCH, MAX_SAVE
from ..protocol.log import Log, fits, read_events, write_events
from ..protocol.schema import from_data, to_data
from ..protocol.table import Table
from ..protocol.text import clean_name
from ..protocol.validation import is_token, vetted

FORMAT = 1
MAGIC = b"istanbul-save "
HEADING = MAGIC + b"%d base\n" % FORMAT
FINISHED = b'"over":true}\n'  # how the file of a finished game ends

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_HEADING = re.compile(re.escape(MAGIC) + rb"([0-9]{1,9}) ([ -~]{1,80})\r?\n")
_LINE = re.compile(rb"([0-9a-f]{8}) (\{[ -~]*\})\r?\n")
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
    draft: str | None = None  # a turn left half played; it lapses with the next events
    aside: bool | None = None  # it lapses likewise
    over: bool | None = None


@dataclass(frozen=True, slots=True)
class Saved:
    """What the entries add up to."""

    role: Role
    table: Table
    log: Log | None  # None in the lobby
    draft: tuple[Move, ...] = ()
    aside: bool = False  # the game went on otherwise, and this one has not been played since


def encode(entry: Entry) -> bytes:
    body = _to_json(to_data(entry)).encode("ascii")
    return b"%08x %s\n" % (zlib.crc32(body), body)


def parse_journal(data: bytes) -> tuple[Saved, int]:
    """Returns the state, and how many bytes hold it: any that follow are a torn tail.

    Raises `Failure`: NOT_A_SAVE, SAVE_TOO_NEW, SAVE_TOO_BIG or SAVE_DAMAGED.
    """
    offset = _heading_size(data)
    saved = None
    while (line := _LINE.match(data, offset)) and int(line[1], 16) == zlib.crc32(line[2]):
        try:
            saved = _apply(saved, from_data(Entry, json.loads(line[2])))
        except (ValueError, RecursionError, Failure):
            raise Failure(Cause.SAVE_DAMAGED, offset=offset) from None
        offset = line.end()
    if saved is None or not _is_torn(data[offset:]):
        raise Failure(Cause.SAVE_DAMAGED, offset=offset)
    return saved, offset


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
    if entry.at == 0:
        log = Log.opening(table) if table.started else None
    if entry.events:
        if not log or entry.at != len(log.events):
            raise ValueError("events out of sequence")
        log = log.after(read_events(entry.events))
    if (entry.table or entry.at == 0) and not fits(table, log):
        raise ValueError("the events are not this table's")
    aside = bool(entry.aside or (saved and saved.aside and entry.at is None))
    if entry.draft is not None:
        return Saved(role, table, log, tuple(read_events(entry.draft, MAX_BATCH)), aside)
    return Saved(role, table, log, saved.draft if saved and entry.at is None else (), aside)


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

    def archive(self) -> None:
        """Keeps a copy of the journal as it stands."""


class JournalWriter:
    """Keeps a journal up to date by writing whatever differs from what it holds."""

    def __init__(self, store: Store | None, role: Role, saved: Saved | None = None) -> None:
        self.role = role
        self.failure: Failure | None = None  # why the last write failed
        self._store = store
        self._saved = saved
        self._table: Table | None = None  # as last given, to spare comparing it at every move

    @property
    def holds_only_a_lobby(self) -> bool:
        return bool(self._saved and not self._saved.table.started)

    @property
    def draft(self) -> tuple[Move, ...]:
        return self._saved.draft if self._saved else ()

    def write_draft(self, draft: tuple[Move, ...]) -> None:
        """Of moves that follow the events last written. Raises `Failure`."""
        if self._store and self._saved and not self.failure and draft != self.draft:
            self._store.append(encode(Entry(draft=write_events(draft))), sync=True)
            self._saved = replace(self._saved, draft=draft)

    def write(self, table: Table, log: Log | None) -> None:
        """A host's write is on the disk when this returns. Raises `Failure`."""
        if self._store is None:
            return
        try:
            self._write(self._store, table, log)
        except Failure as failure:
            self.failure = failure
            raise
        self.failure = None

    def _write(self, store: Store, table: Table, log: Log | None) -> None:
        if self._saved is None or self._saved.table.game != table.game:
            self._saved = store.switch(table, self.role.key)
        old = self._saved
        new = Saved(self.role, old.table if old and table is self._table else table.lasting(), log)
        entry = _difference(old, new)
        if entry:
            if entry.at == 0 and old and old.log and not (log and log.continues(old.log)):
                store.archive()
            store.append(encode(entry), sync=self.role.kind is not Kind.GUEST)
        if old and old.draft and not (entry and entry.at is not None):
            new = replace(new, draft=old.draft)
        self._saved, self._table = new, table


def _difference(old: Saved | None, new: Saved) -> Entry | None:
    role = None if old and old.role == new.role else new.role
    table = None if old and old.table == new.table else new.table
    had = old.log.events if old and old.log else ()
    has = new.log.events if new.log else ()
    at = len(had) if has[: len(had)] == had else 0
    over = bool(new.log and new.log.game.is_over) or None
    if table and not fits(table, old.log if old else None):
        return Entry(role, table, 0, write_events(has), over=over)
    if at != len(had) or len(has) != len(had):
        return Entry(role, table, at, write_events(has[at:]), over=over)
    return Entry(role, table, over=over) if role or table else None
