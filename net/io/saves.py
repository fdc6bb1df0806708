"""Reading saves and guests' journals, even while they are in use."""

from dataclasses import dataclass
from pathlib import Path

from ...core.record import Record
from ..table import Table


@dataclass(frozen=True)
class SaveInfo:
    path: Path
    modified: float  # seconds since the epoch
    kind: str  # "local", "host" or "guest"
    table: Table
    seats: tuple[int, ...]  # this user's
    round: int  # 0 in the lobby


def unfinished_saves(limit: int = 20) -> list[SaveInfo]:
    """The games that could be resumed now, latest first. It reads files: call it in a thread."""
    raise NotImplementedError


def is_save(start: bytes) -> bool:
    """Tells a save from a text record by its first 16 bytes or more."""
    raise NotImplementedError


def read_record(path: Path) -> Record:
    """The game in a save, with the names as headers `seat 0`... Raises `Failure`."""
    raise NotImplementedError
