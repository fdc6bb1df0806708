"""Journals on disk."""

import contextlib
import hashlib
import itertools
import time
from pathlib import Path
from typing import BinaryIO

from ..protocol.failures import Cause, Failure
from ..protocol.limits import MAX_SAVE
from ..protocol.table import Table
from . import files
from .folders import saves_folder
from .journal import HEADING, Saved, parse_journal

SUFFIX = ".istanbul"


class FileStore:
    """Holds one journal at a time, locked. Each game at a table has its own."""

    def __init__(self, chosen: Path | None = None) -> None:
        """Games go to the `chosen` file, then beside it; by default, to the saves folder."""
        self.path: Path | None = None
        self._chosen = chosen
        self._used: dict[int, Path] = {}  # by the game's number
        self._file: BinaryIO | None = None
        self._size = 0  # of the whole entries

    def open(self, path: Path) -> Saved:
        """Takes up an existing journal, and cuts off a torn tail. Raises `Failure`."""
        with contextlib.ExitStack() as undo, files.failing_on(path):
            if path.exists() and not path.is_file():
                raise Failure(Cause.NOT_A_SAVE)
            file = undo.enter_context(_open_patiently(path))
            data = read_journal(path)
            saved, size = parse_journal(data)
            if size < len(data):
                file.truncate(size)
            undo.pop_all()
        self.close()
        self.path, self._file, self._size = path, file, size
        self._used[saved.table.game] = path
        return saved

    def switch(self, table: Table, key: str) -> Saved | None:
        self.close()
        tag = hashlib.sha256(f"{table.id} {table.game} {key}".encode()).hexdigest()[:8]
        known = [self._used[table.game]] if table.game in self._used else []
        with files.failing_on(saves_folder()):
            known += () if self._chosen else saves_folder().glob(f"*-{tag}*{SUFFIX}")
        for path in known:
            # One that cannot be continued is left as it is, and a new one begun.
            with contextlib.suppress(Failure):
                return self.open(path)
        if self._chosen and not self._used:
            self.path = self._chosen
        else:
            usual = saves_folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{tag}{SUFFIX}"
            self.path = _unused(self._chosen or usual)
        self._used[table.game] = self.path
        return None

    def append(self, line: bytes, *, sync: bool) -> None:
        assert self.path
        file = self._file or self._create(self.path)
        data = line if self._size else HEADING + line
        try:
            self._write(file, data, sync)
        except OSError:
            with contextlib.suppress(OSError):
                file.truncate(self._size)
            with files.failing_on(self.path):
                raise
        if not self._size:
            files.sync_folder(self.path.parent)
        self._size += len(data)

    def archive(self) -> None:
        assert self.path
        # Named by its size, so that trying again after a failure makes no second copy.
        copy = saves_folder() / "archive" / f"{self.path.stem}-{self._size}{SUFFIX}"
        with files.failing_on(copy), files.open_locked(copy, create=True) as file:
            file.write(self.path.read_bytes())

    def close(self, *, discard: bool = False) -> None:
        if self._file and self.path:
            self._file.close()
            if discard or not self._size:
                with contextlib.suppress(OSError):
                    self.path.unlink()
        self._file, self._size = None, 0

    def _create(self, path: Path) -> BinaryIO:
        with files.failing_on(path):
            if path.exists() and not (path.is_file() and path.stat().st_size == 0):
                raise Failure(Cause.SAVE_EXISTS)
        self._file = files.open_locked(path, create=True)
        return self._file

    def _write(self, file: BinaryIO, data: bytes, sync: bool) -> None:
        if self._size + len(data) > MAX_SAVE:
            raise Failure(Cause.SAVE_TOO_BIG, path=files.shown(self.path or Path()))
        file.seek(self._size)
        while data:
            data = data[file.write(data) :]
        if sync:
            files.sync(file)


def read_journal(path: Path) -> bytes:
    """Enough of the file to parse it, or to know that it is too big. Raises `OSError`."""
    with path.open("rb") as file:
        return file.read(MAX_SAVE + 1)


def _open_patiently(path: Path) -> BinaryIO:
    """Listing the saves holds each one's lock for an instant."""
    try:
        return files.open_locked(path)
    except Failure as failure:
        if failure.cause is not Cause.SAVE_LOCKED:
            raise
    time.sleep(0.05)
    return files.open_locked(path)


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2))
    with files.failing_on(path):
        return next(free for free in itertools.chain([path], numbered) if not free.exists())
