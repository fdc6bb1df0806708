"""Being told to stop, by `kill` or by a closed window, is one more way to quit."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")  # Windows has no SIGHUP
_GRACE = 5  # seconds to say goodbye to the table and restore the terminal


class StopSignals:
    """Within its `with`, on a running loop, the first of these signals calls `leave`."""

    def __init__(self, leave: Callable[[], object]) -> None:
        self.status = 0  # to exit with, as shells report a signal
        self._leave = leave

    def __enter__(self) -> None:
        self._loop = asyncio.get_running_loop()
        numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
        self._before = {
            number: signal.signal(number, self._stop)
            for number in numbers
            if signal.getsignal(number) is not signal.SIG_IGN  # as under nohup
        }

    def __exit__(self, *_error: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def _stop(self, number: int, _frame: FrameType | None) -> None:
        if self.status:
            return
        self.status = 128 + number
        _mute_lost_terminal()
        self._loop.call_soon_threadsafe(self._leave)
        # Textual waits for ever on a terminal that takes no output, and the save would stay locked.
        deadline = threading.Timer(_GRACE, os._exit, [self.status])
        deadline.daemon = True
        deadline.start()


def _mute_lost_terminal() -> None:
    """Writing to a closed window is an error, which would cut the goodbyes short."""
    if not os.isatty(0):
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
            os.dup2(nowhere, stream.fileno())
