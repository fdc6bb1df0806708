"""What the host's process and a guest's say to each other, as msgpack over a pair of pipes.

Both are the same program, so nothing here is checked or promised.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import IO, Any, NamedTuple

import msgpack

from ..i18n import N_
from ..terminal.environment import Traits
from .limits import MAX_COLUMNS, MAX_ROWS

Message = list[Any]  # its kind, then its values
YOUR_CODE = N_("If you are cut off, connect again and give the code {code}.")


class ToGuest(StrEnum):
    ARRIVAL = "arrival"  # an `Arrival`; always the first
    TABLE = "table"  # its address, its secret and the table as data; always the second
    WINDOW = "window"  # a `Window`, always the third
    REPAINT = "repaint"  # for someone who is now looking
    DETACH = "detach"
    INPUT = "input"  # bytes, as from a terminal
    TEXT = "text"  # all that the field with the focus is to hold


class ToHost(StrEnum):
    OUTPUT = "output"  # bytes, as for a terminal
    STATE = "state"  # what the page needs to know of the screen
    KEY = "key"  # the guest's public one, at the table; empty once they have left it


class Window(NamedTuple):
    columns: int = 80
    rows: int = 24
    touch: bool = False
    traits: Traits = Traits()

    def bounded(self) -> "Window":
        columns, rows = self.columns or 80, self.rows or 24  # ssh gives 0 if it does not know
        columns, rows = min(max(columns, 1), MAX_COLUMNS), min(max(rows, 1), MAX_ROWS)
        return self._replace(columns=columns, rows=rows)


class Arrival(NamedTuple):
    """What a guest's way in says of them."""

    language: str = "en"
    login: str = ""  # the name given to ssh
    code: str = ""  # by which an ssh client without a key is known again
    browser: bool = False


def packed(kind: ToGuest | ToHost, *values: object) -> bytes:
    data: bytes = msgpack.packb([kind.value, *values])
    return data


def messages(pipe: IO[bytes]) -> Iterator[Message]:
    """Until the pipe, which must be unbuffered, is closed."""
    yield from msgpack.Unpacker(pipe)
