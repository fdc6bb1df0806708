"""Private files, locks and syncing, on systems that do each differently."""

import contextlib
import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, BinaryIO

from ..protocol.failures import Cause, Failure
from ..protocol.text import clean, without_controls

_RETRY = 0.01  # seconds

if sys.platform == "win32":
    import msvcrt

    # Windows keeps readers out of a locked range, so the lock is on a byte that no file reaches.
    _LOCKED_BYTE = 1 << 30

    def _lock(file: BinaryIO) -> None:
        file.seek(_LOCKED_BYTE)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        finally:
            file.seek(0)

    def sync_folder(folder: Path) -> None:
        """Windows cannot open a folder, and commits a new name with the file."""

else:
    import fcntl

    def _lock(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def sync_folder(folder: Path) -> None:
        # Some file systems refuse this, and have nothing better to offer.
        with contextlib.suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def sync(file: BinaryIO) -> None:
    if sys.platform == "darwin":
        # There, fsync stops at the drive's cache.
        with contextlib.suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    getattr(os, "fdatasync", os.fsync)(file.fileno())


def open_locked(path: Path, *, create: bool = False, patience: float = 0) -> BinaryIO:
    """Opens a file, unbuffered, for this process alone until it closes it or dies.

    It waits `patience` seconds for whoever has it. A file that it creates is private to the user.
    Raises `Failure`.
    """

    def opener(name: str, flags: int) -> int:
        return os.open(name, flags | (os.O_CREAT if create else 0), 0o600)

    deadline = time.monotonic() + patience
    while True:
        # Opened afresh each time, since whoever had it may have replaced or deleted it.
        with failing_on(path):
            if create:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file = open(path, "r+b", buffering=0, opener=opener)  # noqa: SIM115
        if _is_granted(file):
            return file
        file.close()
        if time.monotonic() >= deadline:
            raise Failure(Cause.SAVE_LOCKED, path=shown(path))
        time.sleep(_RETRY)


def _is_granted(file: BinaryIO) -> bool:
    try:
        _lock(file)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # a file system without locks, which is no reason not to play
    return True


def write_all(file: IO[bytes], data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


def replace(path: Path, data: bytes, before: Callable[[], None] = lambda: None) -> None:
    """Puts a whole private file there, or changes nothing. Raises `Failure`.

    `before` can close the file that is replaced, as Windows demands.
    """
    with failing_on(path):
        target = Path(os.path.realpath(path))
        fresh = target.with_name(f".{target.name}.new")
        try:
            with open_locked(fresh, create=True) as file:
                file.truncate(0)
                write_all(file, data)
                sync(file)
            before()
            fresh.replace(target)
        except Failure as failure:
            failure.path = shown(path)
            raise
        finally:
            with contextlib.suppress(OSError):
                fresh.unlink()
    sync_folder(target.parent)


@contextlib.contextmanager
def failing_on(path: Path) -> Iterator[None]:
    """Turns the system's errors, and the journal parser's, into failures that name the file."""
    try:
        yield
    except Failure as failure:
        failure.path = failure.path or shown(path)
        raise
    except OSError as error:
        raise _failure(error, path) from None


def _failure(error: OSError, path: Path) -> Failure:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Failure(Cause.DISK_FULL, path=shown(path))
    if isinstance(error, FileNotFoundError):
        return Failure(Cause.SAVE_MISSING, path=shown(path))
    return Failure(Cause.FILE_ERROR, path=shown(path), detail=clean(error.strerror or ""))


def shown(path: Path) -> str:
    return "".join(each if without_controls(each) == each else "?" for each in str(path))
