"""Reading saves and guests' journals, even while they are in use."""

import contextlib
import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...core.record import Record
from ..protocol.failures import Cause, Failure
from ..protocol.log import record_of
from ..protocol.table import Table
from . import files
from .folders import saves_folder
from .journal import FINISHED, MAGIC, Kind, Saved, parse_journal
from .store import SUFFIX, read_journal


class SaveInfo(NamedTuple):
    path: Path
    modified: float  # seconds since the epoch
    kind: Kind  # "local", "host" or "guest"
    table: Table
    seats: tuple[int, ...]  # this user's
    round: int  # 0 in the lobby
    winners: tuple[int, ...] = ()  # empty until the end


def unfinished_saves(limit: int = 20) -> list[SaveInfo]:
    """The games that could be resumed now, latest first. It reads files: call it in a thread."""
    return list(itertools.islice(_readable(finished=False), limit))


def recent_saves(limit: int = 20) -> list[SaveInfo]:
    """Likewise, with finished games and without those that never started."""
    started = (info for info in _readable(finished=True) if info.table.started)
    return list(itertools.islice(started, limit))


def latest_unfinished() -> Path:
    """The save that `resume` means by default. Raises `Failure`, also if that one is damaged."""
    for path, modified in _by_age():
        try:
            latest = _describe(path, modified, finished=False)
        except Failure as failure:
            if failure.cause in (Cause.SAVE_DAMAGED, Cause.SAVE_TOO_NEW):
                raise
            continue
        if latest:
            # Several terminals on this machine may have shared the game: its host comes first.
            hosted = (info for info in unfinished_saves() if info.kind is Kind.HOST)
            return next((i.path for i in hosted if i.table.branch == latest.table.branch), path)
    raise Failure(Cause.NO_SAVE)


def is_save(start: bytes) -> bool:
    """Tells a save from a text record by its first 16 bytes or more."""
    return start.startswith(MAGIC)


def read_record(path: Path) -> Record:
    """The game in a save, with the names as headers `seat 0`... Raises `Failure`."""
    saved = read_save(path)
    return record_of(saved.table, saved.log)


def read_save(path: Path) -> Saved:
    with files.failing_on(path):
        return parse_journal(read_journal(path))[0]


def _by_age() -> list[tuple[Path, float]]:
    found = []
    with contextlib.suppress(OSError):
        for path in saves_folder().glob(f"*{SUFFIX}"):
            with contextlib.suppress(OSError):
                found.append((path, path.stat().st_mtime))
    return sorted(found, key=lambda pair: pair[1], reverse=True)


def _readable(*, finished: bool) -> Iterator[SaveInfo]:
    for path, modified in _by_age():
        with contextlib.suppress(Failure):
            if info := _describe(path, modified, finished=finished):
                yield info


def _describe(path: Path, modified: float, *, finished: bool) -> SaveInfo | None:
    """None for a finished game that is not wanted. Raises `Failure` for one that is in use."""
    with files.failing_on(path), files.open_locked(path) as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - len(FINISHED)))
        if not finished and file.read() == FINISHED:
            return None
    saved = read_save(path)
    game = saved.log and saved.log.game
    winners = tuple(game.winners) if game and game.is_over else ()
    if winners and not finished:
        return None
    seats = saved.table.seats_of(saved.role.key)
    round_ = game.round if game else 0
    return SaveInfo(path, modified, saved.role.kind, saved.table, seats, round_, winners)
