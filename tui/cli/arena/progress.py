"""Where a game is, in memory that the arena can read even if the game's process hangs or dies."""

import ctypes

from ....core import Move
from ....core.record import LARGEST_RECORD


class Progress(ctypes.Structure):
    """It starts as zeros. Only the process that plays writes it."""

    _fields_ = (
        ("calls", ctypes.c_uint32),  # of users' code: odd while one is under way
        ("number", ctypes.c_int32),  # of the game
        ("round", ctypes.c_int32),  # 0 while the bots are being loaded
        ("seat", ctypes.c_int32),  # whose bot was last called
        ("debugged", ctypes.c_bool),
        ("line", ctypes.c_char * 1024),  # where the bot last was, as `file:line`
        ("_size", ctypes.c_int32),
        ("_events", ctypes.c_char * LARGEST_RECORD),
    )
    calls: int
    number: int
    round: int
    seat: int
    debugged: bool
    line: bytes
    _size: int

    def begin_game(self, number: int) -> None:
        self.number, self.round, self._size = number, 0, 0

    def calling(self, seat: int) -> "Progress":
        """Within it, the code of this seat's bot is running."""
        self.seat, self.line = seat, b""
        return self

    def __enter__(self) -> None:
        self.calls += 1

    def __exit__(self, *_error: object) -> None:
        self.calls += 1

    @property
    def in_call(self) -> bool:
        return self.calls % 2 == 1

    def add(self, event: Move) -> None:
        text = f"{event};".encode()
        if self._size + len(text) <= LARGEST_RECORD:
            ctypes.memmove(self._address() + self._size, text, len(text))
            self._size += len(text)

    def events(self) -> tuple[Move, ...]:
        texts = ctypes.string_at(self._address(), self._size).decode().split(";")
        return tuple(map(Move, texts[:-1]))

    def _address(self) -> int:
        return ctypes.addressof(self) + Progress._events.offset
