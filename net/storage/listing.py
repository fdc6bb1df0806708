"""Which files may be saves, by what their folders say of them."""

import contextlib
import os
import stat
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..protocol.failures import Cause, Failure
from . import files
from .folders import data_folder, saves_folder
from .store import SUFFIX


class SaveFile(NamedTuple):
    path: Path
    modified: float  # seconds since the epoch
    archived: bool = False
    stamp: tuple[int, ...] = ()  # changes with the file
    failure: Failure | None = None  # why it is no use opening it
    is_folder: bool = False  # one that cannot be listed, in place of the saves that it may hold


def save_files() -> list[SaveFile]:
    """Latest first. The data folder takes a save when the saves folder cannot."""
    found: list[SaveFile] = []
    archive, parent_failed = saves_folder() / "archive", False
    for folder in (data_folder(), saves_folder(), archive):
        try:
            with files.failing_on(folder):
                found += _files_in(folder, archived=folder == archive)
            parent_failed = False
        except Failure as failure:
            if failure.cause is not Cause.SAVE_MISSING and not parent_failed:
                when = _modified(folder)
                found.append(SaveFile(folder, when, folder == archive, (), failure, is_folder=True))
            parent_failed = True
    return sorted(found, key=lambda file: (file.modified, file.path.name), reverse=True)


def _files_in(folder: Path, *, archived: bool) -> Iterator[SaveFile]:
    # Path.glob would take a folder that it may not read for an empty one.
    for name in os.listdir(folder):  # noqa: PTH208
        # macOS leaves a "._" twin of each file on drives that are not its own.
        if name.endswith(SUFFIX) and not name.startswith("._"):
            path = folder / name
            try:
                yield _examined(path, archived)
            except Failure as failure:
                if failure.cause is not Cause.SAVE_MISSING or path.is_symlink():
                    yield SaveFile(path, _modified(path), archived, failure=failure)


def _examined(path: Path, archived: bool) -> SaveFile:
    with files.failing_on(path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise Failure(Cause.NOT_A_SAVE)
    stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return SaveFile(path, status.st_mtime, archived, stamp)


def _modified(path: Path) -> float:
    """What cannot be dated may be the latest."""
    with contextlib.suppress(OSError):
        return path.lstat().st_mtime
    return time.time()
