"""What is kept of served guests: a folder for each, and a file for each table that they came to."""

import contextlib
import hashlib
import json
import secrets
import shutil
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from ...net.protocol.failures import Failure
from ...net.protocol.schema import from_data, to_data
from ...net.storage import files
from ...net.storage.folders import data_folder
from .limits import GUESTS_KEPT

_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"  # none is easily taken for another
_LARGEST_FILE = 1 << 20  # bytes


def guests_folder() -> Path:
    return data_folder() / "guests"


def guest_id(*proof: str) -> str:
    """Names a guest after their secret or their key, which cannot be worked out from it."""
    return hashlib.sha256(ascii(proof).encode()).hexdigest()[:32]


def home_of(guest: str) -> Path:
    """Their $ISTANBUL_HOME."""
    return guests_folder() / "homes" / guest


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def forget_passers_by(present: Collection[str]) -> None:
    """Deletes the oldest folders of those who have never played, beyond the number that is kept."""
    with contextlib.suppress(OSError):
        homes = [home for home in home_of("").iterdir() if home.name not in present]
        idle = [home for home in homes if not any(home.glob("saves/*"))]
        for home in sorted(idle, key=lambda home: -home.stat().st_mtime)[GUESTS_KEPT:]:
            shutil.rmtree(home)


@dataclass(frozen=True, slots=True)
class Entry:
    """Someone who has been let in."""

    guest: str
    key: str = ""  # their public one at the table, once they have come to it
    login: str = ""  # if they came by ssh without a key


@dataclass(slots=True)
class Guestbook:
    """Of one table, as served by this machine."""

    web: int = 0  # the port; 0 while it is not served that way
    ssh: int = 0
    invitation: str = field(default_factory=lambda: new_code(8))
    entries: tuple[Entry, ...] = ()

    def entry_of(self, guest: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.guest == guest), None)

    def note(self, entry: Entry, seated: Collection[str]) -> None:
        """`seated` are the keys of those who must never be forgotten."""
        others = [other for other in self.entries if other.guest != entry.guest]
        dropped = [other for other in others if other.key not in seated][:-GUESTS_KEPT]
        self.entries = (*(other for other in others if other not in dropped), entry)


def _path_of(table: str) -> Path:
    return guests_folder() / "tables" / f"{guest_id(table)}.json"


def read_guestbook(table: str) -> Guestbook:
    """An empty one if it is missing or broken: the guests' keys are in their own folders."""
    try:
        with _path_of(table).open("rb") as file:
            book = from_data(Guestbook, json.loads(file.read(_LARGEST_FILE)))
    except (OSError, ValueError, RecursionError, Failure):
        return Guestbook()
    return book if max(book.web, book.ssh) < 65536 and book.invitation else Guestbook()


def write_guestbook(table: str, book: Guestbook) -> None:
    """Raises `Failure`."""
    files.replace(_path_of(table), json.dumps(to_data(book), indent=2).encode() + b"\n")
