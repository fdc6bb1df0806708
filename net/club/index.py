"""Every save's result, through a file that spares reading them again.

The index is only a cache. One that is missing, stale, damaged or unwritable costs only time.
"""

import contextlib
import json
import math
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..protocol.failures import Cause, Failure
from ..storage import files
from ..storage.folders import data_folder
from ..storage.listing import save_files
from ..storage.saves import outline_in
from .results import Player, Result, distinct, result_of

_VERSION = 2  # rises whenever a save would give another `Result`
_LARGEST = 64 * 2**20  # bytes

_Index = dict[str, tuple[tuple[int, ...], Result | None]]  # by path, with the file's stamp


class Shelf(NamedTuple):
    results: list[Result]  # each game once, oldest first
    unreadable: list[Failure]
    unread: int = 0  # saves that are yet to be looked at


def index_path() -> Path:
    return data_folder() / "club-index"


def read_shelf() -> Shelf:
    """It reads files: run it in a thread."""
    return next(shelves(math.inf))


def shelves(seconds: float) -> Iterator[Shelf]:
    """What has been read after that long, after ten times as long... and at last all of it."""
    found, known, unreadable = save_files(), _load(), list[Failure]()
    index: _Index = {}
    began = time.monotonic()

    def shelf(unread: int) -> Shelf:
        results = distinct(result for _stamp, result in index.values() if result)
        return Shelf(results, unreadable.copy(), unread)

    for done, file in enumerate(found):
        path = str(file.path)
        if not file.failure and path in known and known[path][0] == file.stamp:
            index[path] = known[path]
            continue
        if time.monotonic() - began > seconds:
            seconds *= 10
            yield shelf(len(found) - done)
        if not isinstance(game := file.failure or outline_in(file), Failure):
            index[path] = file.stamp, result_of(file, game)
        elif file.failure or game.cause is not Cause.SAVE_MISSING:
            unreadable.append(game)
    if index != known:
        body = json.dumps(index, separators=(",", ":")).encode()
        with contextlib.suppress(Failure):
            files.replace(index_path(), _heading(body) + b"\n" + body)
    yield shelf(0)


def _heading(body: bytes) -> bytes:
    return b"istanbul-club-index %d %08x" % (_VERSION, zlib.crc32(body))


def _load() -> _Index:
    with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
        if index_path().is_file():  # opening a pipe would wait for ever
            with index_path().open("rb") as file:
                heading, _end, body = file.read(_LARGEST).partition(b"\n")
            if heading == _heading(body):
                rows = json.loads(body).items()
                return {path: (tuple(stamp), _result(row)) for path, (stamp, row) in rows}
    return {}


def _result(row: Any) -> Result | None:
    if row is None:
        return None
    game, when, rounds, players, ranks, rated, trust, rubies = row
    players = tuple(map(Player._make, players))
    return Result(game, when, rounds, players, tuple(ranks), rated, trust, tuple(rubies))
