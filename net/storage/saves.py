"""Finding and reading saves and guests' journals, even while they are in use."""

import os
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from ...core.record import Record
from ..protocol.failures import Cause, Failure
from ..protocol.log import record_of
from . import files
from .journal import FINISHED, HEADING, MAGIC, Kind, Saved, parse_journal
from .listing import SaveFile, save_files
from .outline import Outline, read_outline
from .store import read_journal


class State(Enum):
    READY = auto()  # to be continued
    ADJOURNED = auto()  # likewise, as its host has told everyone
    IN_USE = auto()  # unfinished, and open in another terminal
    ASIDE = auto()
    UNREADABLE = auto()
    FINISHED = auto()


class SaveInfo(NamedTuple):
    file: SaveFile
    game: Outline | None  # None if the file cannot be read
    failure: Failure | None  # why it cannot be resumed now

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def in_use(self) -> bool:
        return _is_lock(self.failure)

    @property
    def state(self) -> State:
        game = self.game
        aside = self.file.archived or (game and game.aside)
        if game and game.winners and not aside:
            return State.FINISHED  # to replay it takes neither its lock nor the right to write
        if self.in_use:
            return State.IN_USE
        if self.failure:
            return State.UNREADABLE
        if aside:
            return State.ASIDE
        return State.ADJOURNED if game and game.table.adjourned else State.READY


# What each file held when it was last parsed, with its stamp at the time.
_parsed: dict[Path, tuple[object, Outline | Failure]] = {}


def all_saves() -> Iterator[SaveInfo]:
    """The unfinished ones latest first, then the others. It reads files: run it in a thread."""
    found, finished = save_files(), []
    for gone in set(_parsed) - {file.path for file in found}:
        _parsed.pop(gone, None)
    for file in found:
        if _looks_finished(file):
            finished.append(file)
        else:
            yield from _described([file])
    yield from _described(finished)


def latest_unfinished() -> Path:
    """The save that `resume` means by default.

    Raises `Failure` if there is none, or if it cannot be opened: an older game is never meant.
    """
    candidates = (file for file in save_files() if not (file.archived or _looks_finished(file)))
    aside: list[SaveInfo] = []
    saves = (save for save in _described(candidates) if not (save.game and save.game.winners))
    for save in saves:
        if not (save.game and save.game.aside):
            return _meant(save, saves)
        aside.append(save)
    if aside:
        return _meant(aside[0], aside[1:])
    raise Failure(Cause.NO_SAVE)


def is_in_use(path: Path) -> bool:
    return path.is_file() and _is_lock(_obstacle(path))


def delete_save(path: Path) -> None:
    """Raises `Failure`, also if it is in use: its game would go on being saved to nowhere."""
    with files.failing_on(path):
        if is_in_use(path):
            raise Failure(Cause.SAVE_LOCKED)
        path.unlink(missing_ok=True)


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


def outline_in(file: SaveFile) -> Outline | Failure:
    stamp, read = _parsed.get(file.path, (None, None))
    if read is None or stamp != file.stamp:
        try:
            with files.failing_on(file.path):
                read = read_outline(read_journal(file.path))
        except Failure as failure:
            # A copy, as the traceback would keep all of the file's bytes.
            read = Failure(**vars(failure))
            if failure.cause is Cause.FILE_ERROR:  # it may pass with no change to the file
                return read
        _parsed[file.path] = file.stamp, read
    return read


def _meant(latest: SaveInfo, older: Iterable[SaveInfo]) -> Path:
    """Several terminals on this machine may have shared the game: its host comes first."""
    game = latest.game
    if game and (latest.in_use or (game.kind is Kind.GUEST and not latest.failure)):
        same = (game.table.id, game.table.game, game.aside)
        ranked = [
            (other.kind is not Kind.HOST, other.table.branch != game.table.branch, age, save.path)
            for age, save in enumerate(older)
            if (other := save.game)
            and not save.failure
            and (other.table.id, other.table.game, other.aside) == same
        ]
        for guest, other_branch, _, path in sorted(ranked):
            if latest.in_use or not (guest or other_branch):
                return path
    if latest.failure:
        raise latest.failure
    return latest.path


def _described(found: Iterable[SaveFile]) -> Iterator[SaveInfo]:
    """Without those that have been deleted since they were found."""
    for file in found:
        if file.failure:
            yield SaveInfo(file, None, file.failure)
            continue
        read, obstacle = outline_in(file), _obstacle(file.path)
        if obstacle and obstacle.cause is Cause.SAVE_MISSING:
            continue
        if isinstance(read, Failure):
            yield SaveInfo(file, None, obstacle if _is_lock(obstacle) else read)
        else:
            yield SaveInfo(file, read, obstacle)


def _looks_finished(file: SaveFile) -> bool:
    """By its two ends, which is far quicker than parsing it."""
    if file.failure:
        return False
    stamp, read = _parsed.get(file.path, (None, None))
    if stamp == file.stamp and isinstance(read, Outline):
        return bool(read.winners)
    try:
        with file.path.open("rb", buffering=0) as opened:
            start = opened.read(len(HEADING))
            opened.seek(-len(FINISHED), os.SEEK_END)
            return (start, opened.read()) == (HEADING, FINISHED)
    except OSError:
        return False


def _obstacle(path: Path) -> Failure | None:
    """Why the file cannot be taken up for writing, if it cannot."""
    try:
        # Another list of the saves holds each one's lock for an instant.
        files.open_locked(path, patience=0.02).close()
    except Failure as failure:
        return failure
    return None


def _is_lock(failure: Failure | None) -> bool:
    return failure is not None and failure.cause is Cause.SAVE_LOCKED
