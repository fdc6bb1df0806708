"""Journals on disk."""

import contextlib
import hashlib
import itertools
import os
import time
from pathlib import Path
from typing import BinaryIO

from ..protocol.failures import Cause, Failure
from ..protocol.limits import COMPACT_SAVE, MAX_SAVE
from ..protocol.log import holds, mark_of
from ..protocol.table import Table
from . import files
from .folders import data_folder, saves_folder
from .journal import HEADING, Saved, dated, encode_whole, parse_journal

SUFFIX = ".istanbul"

_USUAL_SAVE = 64 << 10  # bytes, at most
_GAMES = 100  # at one table, as far as `find` looks

# Listing the saves holds each one's lock for an instant, or longer on a busy machine. Seconds to
# wait for that: for a file that another game may have, and for one that this has just made.
_IF_IN_USE, _IF_OURS = 0.25, 5.0


class FileStore:
    """Holds one journal at a time, locked. Each game at a table has its own."""

    def __init__(self, chosen: Path | None = None) -> None:
        """Games go to the `chosen` file, then beside it; by default, to the saves folder."""
        self.path: Path | None = None
        self._chosen = chosen
        self._used: dict[int, Path] = {}  # by the game's number
        self._file: BinaryIO | None = None
        self._size = 0  # of the whole entries
        self._stamp: tuple[int, ...] = ()  # of the file, as this last left it
        self._wanted = 0  # bytes that could not be written

    def open(self, path: Path) -> Saved:
        """Takes up an existing journal, and cuts off a torn tail. Raises `Failure`."""
        with contextlib.ExitStack() as undo, files.failing_on(path):
            if path.exists() and not path.is_file():
                raise Failure(Cause.NOT_A_SAVE)
            file = undo.enter_context(files.open_locked(path, patience=_IF_IN_USE))
            data = read_journal(path)
            saved, size = parse_journal(data)
            if size < len(data):
                file.truncate(size)
            undo.pop_all()
        self.close()
        self.path, self._file, self._size = path, file, size
        self._used[saved.table.game] = path
        # A last line that was saved by its checksum cannot be added to.
        ends_well = data.endswith((b"}\n", b"}\r\n"), 0, size)
        self._stamp = _stamp_of(file.fileno()) if ends_well else ()
        return saved

    def find(self, table: str, key: str) -> Saved | None:
        """Takes up this player's journal of the latest game at that table, if there is one."""
        paths = _saves()
        for game in range(_GAMES, 0, -1):
            tag = f"-{_tag(table, game, key)}"
            for path in (path for path in paths if tag in path.name):
                with contextlib.suppress(Failure):
                    return self.open(path)
        return None

    def switch(self, table: Table, key: str) -> Saved | None:
        self.close()
        tag = _tag(table.id, table.game, key)
        known = [self._used[table.game]] if table.game in self._used else []
        known += () if self._chosen else (path for path in _saves() if f"-{tag}" in path.name)
        for path in known:
            # One that cannot be continued is left as it is, and a new one begun.
            with contextlib.suppress(Failure):
                return self.open(path)
        if self._chosen and not self._used:
            self.path = self._chosen
        else:
            self.path = _unused(self._chosen or _usual_path(tag))
        self._used[table.game] = self.path
        return None

    def append(self, line: bytes, *, sync: bool) -> None:
        assert self.path
        file = self._file or self._create(self.path)
        line = dated(line, time.time())
        data = line if self._size else HEADING + line
        self._extend(file, data, sync)
        if not self._size:
            files.sync_folder(self.path.parent)
        self._size += len(data)

    def is_sound(self) -> bool:
        if not (self._size and self.path):
            return True
        return (
            bool(self._stamp) and self._size < COMPACT_SAVE and _stamp_of(self.path) == self._stamp
        )

    def rewrite(self, saved: Saved) -> None:
        """Where it was if it can be, else in this user's own folders."""
        assert self.path
        data, failures = encode_whole(saved), []
        usual = _usual_path(_tag(saved.table.id, saved.table.game, saved.role.key))
        for path in (self.path, usual, data_folder() / usual.name):
            try:
                path = path if self._may_replace(path, saved) else _unused(path)
                files.replace(path, data, before=self._release)
                self._file = files.open_locked(path, patience=_IF_OURS)
            except Failure as failure:
                if failure.cause is Cause.DISK_FULL:
                    raise
                failures.append(failure)
                continue
            self.path = self._used[saved.table.game] = path
            self._size, self._stamp = len(data), _stamp_of(self._file.fileno())
            return
        raise failures[0]

    def check_room(self) -> None:
        """With blanks, which a crash would leave as a torn tail."""
        if self._file:
            self._extend(self._file, b" " * self._wanted, sync=True)
            self._cut_back(self._file)

    def set_aside(self, saved: Saved) -> None:
        data, tag = encode_whole(saved), _tag(saved.table.id, saved.table.game, saved.role.key)
        path = _usual_path(tag)
        with files.failing_on(path):
            # Trying again after a failure makes no second copy.
            if not any(read_journal(kept) == data for kept in _saves() if tag in kept.name):
                files.replace(_unused(path), data)

    def close(self, *, discard: bool = False) -> None:
        ours = self._file and (self.is_sound() if discard else not self._size)
        self._release()
        if ours and self.path:
            with contextlib.suppress(OSError):
                self.path.unlink()
        self._size = 0

    def _release(self) -> None:
        if self._file:
            self._file.close()
        self._file, self._stamp = None, ()

    def _may_replace(self, path: Path, saved: Saved) -> bool:
        """Not a file that someone has put there, unless it is an earlier copy of this game."""
        stamp = _stamp_of(path)
        if not stamp or (self._file and stamp[:2] == _stamp_of(self._file.fileno())[:2]):
            return True
        try:
            with files.open_locked(path, patience=_IF_IN_USE):
                found = parse_journal(read_journal(path))[0]
        except (OSError, Failure):
            return False
        same = (found.table.id, found.table.game) == (saved.table.id, saved.table.game)
        return same and holds(saved.table, saved.log, mark_of(found.table, found.log))

    def _create(self, path: Path) -> BinaryIO:
        with files.failing_on(path):
            if path.exists() and not (path.is_file() and path.stat().st_size == 0):
                raise Failure(Cause.SAVE_EXISTS)
        self._file = files.open_locked(path, create=True, patience=_IF_OURS)
        return self._file

    def _extend(self, file: BinaryIO, data: bytes, sync: bool) -> None:
        assert self.path
        try:
            file.seek(self._size)
            files.write_all(file, data)
            if sync:
                files.sync(file)
        except OSError:
            self._wanted = len(data)
            self._cut_back(file)
            with files.failing_on(self.path):
                raise
        self._stamp = _stamp_of(file.fileno())

    def _cut_back(self, file: BinaryIO) -> None:
        self._stamp = ()
        with contextlib.suppress(OSError):
            file.truncate(self._size)
            self._stamp = _stamp_of(file.fileno())


def read_journal(path: Path) -> bytes:
    """Enough of the file to parse it, or to know that it is too big. Raises `OSError`."""
    with path.open("rb") as file:
        # Asking for the most at once would take longer than reading a usual save.
        start = file.read(_USUAL_SAVE)
        return start + file.read(MAX_SAVE + 1 - len(start)) if len(start) == _USUAL_SAVE else start


def _stamp_of(file: Path | int) -> tuple[int, ...]:
    """Which file it is, then how it stands. Empty if there is none."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        return ()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode


def _tag(table: str, game: int, key: str) -> str:
    return hashlib.sha256(f"{table} {game} {key}".encode()).hexdigest()[:8]


def _usual_path(tag: str) -> Path:
    return saves_folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{tag}{SUFFIX}"


def _saves() -> list[Path]:
    """The latest name first."""
    paths: list[Path] = []
    for folder in (saves_folder(), data_folder()):
        with contextlib.suppress(OSError):
            paths += folder.glob(f"*{SUFFIX}")
    return sorted(paths, key=lambda path: path.stem, reverse=True)


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2))
    with files.failing_on(path):
        return next(free for free in itertools.chain([path], numbered) if not free.exists())
