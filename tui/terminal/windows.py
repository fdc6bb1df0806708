"""This machine's console, on Windows."""

import asyncio
import contextlib
import ctypes
import msvcrt
import sys
import threading
from collections.abc import Callable, Iterator
from ctypes import wintypes

assert sys.platform == "win32"

_IN, _OUT = 0, 1
_WINDOW_INPUT, _EXTENDED_FLAGS, _VIRTUAL_INPUT = 0x8, 0x80, 0x200
_PROCESSED_OUTPUT, _VIRTUAL_OUTPUT = 0x1, 0x4
_KEY_EVENT, _SIZE_EVENT = 1, 4
_ALT = 0x12
_TIMED_OUT = 0x102
_CTRL_C, _CTRL_BREAK = 0, 1
_AT_ONCE = 8192  # characters; old consoles fail on much more

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)


class _Record(ctypes.Structure):
    """An INPUT_RECORD, as it is for a key: the largest kind."""

    _fields_ = (
        ("kind", wintypes.WORD),
        ("is_down", wintypes.BOOL),
        ("repeats", wintypes.WORD),
        ("key", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("unit", wintypes.WORD),  # of UTF-16
        ("modifiers", wintypes.DWORD),
    )


def _handle(descriptor: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))


def _check(succeeded: object) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())


def console_mode(descriptor: int) -> int | None:
    """None for whatever is not a console."""
    mode = wintypes.DWORD()
    return mode.value if _kernel.GetConsoleMode(_handle(descriptor), ctypes.byref(mode)) else None


@contextlib.contextmanager
def closing_held_back(stop: Callable[[], None]) -> Iterator[None]:
    """Closing a console ends the process as soon as its handlers return, so this one waits.

    Python's own, for SIGBREAK, returns before any Python has run.
    """
    done = threading.Event()

    def handle(event: int) -> bool:
        if event == _CTRL_C:
            return False
        stop()
        if event != _CTRL_BREAK:
            done.wait()
        return True

    handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(handle)
    _kernel.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        done.set()
        _kernel.SetConsoleCtrlHandler(handler, False)


class Line:
    """As the one in `posix`. Its bytes are UTF-8, and Windows suspends nothing."""

    is_ours = True

    def __init__(
        self, resized: Callable[[], None], pause: Callable[[], None], resume: Callable[[], None]
    ) -> None:
        self._loop, self._resized = asyncio.get_running_loop(), resized
        self._modes = {descriptor: console_mode(descriptor) or 0 for descriptor in (_IN, _OUT)}
        self._records = (_Record * 1024)()
        self._half = b""  # of a pair of surrogates

    def close(self) -> None:
        pass

    def take(self) -> None:
        _kernel.SetConsoleMode(_handle(_IN), _VIRTUAL_INPUT | _WINDOW_INPUT | _EXTENDED_FLAGS)
        output = self._modes[_OUT] | _PROCESSED_OUTPUT | _VIRTUAL_OUTPUT
        _kernel.SetConsoleMode(_handle(_OUT), output)

    def give_back(self) -> None:
        _kernel.FlushConsoleInputBuffer(_handle(_IN))
        for descriptor, mode in self._modes.items():
            _kernel.SetConsoleMode(_handle(descriptor), mode)

    def read(self, seconds: float) -> bytes:
        if _kernel.WaitForSingleObject(_handle(_IN), round(seconds * 1000)) == _TIMED_OUT:
            return b""
        records, count = self._records, wintypes.DWORD()
        _check(_kernel.ReadConsoleInputW(_handle(_IN), records, len(records), ctypes.byref(count)))
        units = self._half
        for record in records[: count.value]:
            if record.kind == _SIZE_EVENT:
                self._loop.call_soon_threadsafe(self._resized)
            # A character typed by its number comes when Alt is let go.
            elif (
                record.kind == _KEY_EVENT and record.unit and (record.is_down or record.key == _ALT)
            ):
                units += record.unit.to_bytes(2, "little")
        self._half = units[-2:] if units and 0xD8 <= units[-1] <= 0xDB else b""
        return units.decode("utf-16-le", "ignore").encode()

    def write(self, data: bytes) -> None:
        text, written = data.decode(), wintypes.DWORD()
        for at in range(0, len(text), _AT_ONCE):
            units = text[at : at + _AT_ONCE].encode("utf-16-le")
            arguments = (units, len(units) // 2, ctypes.byref(written), None)
            _check(_kernel.WriteConsoleW(_handle(_OUT), *arguments))
