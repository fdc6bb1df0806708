"""The signals that end a command, and its exit statuses. `stops` ends one that has a loop."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Final

from .terminal.streams import say

# Exit statuses. Shells report a signal as 128 more than its number.
CRASHED: Final = 70  # EX_SOFTWARE
HUNG_UP: Final = 129

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # the last two: POSIX's, and Windows'


class Stopped(KeyboardInterrupt):
    def __init__(self, status: int) -> None:
        self.status = status


def tell_of_crash(error: BaseException) -> None:
    from .crashes import report

    say(report(error))


@contextlib.contextmanager
def handling(stop: Callable[[int], None]) -> Iterator[None]:
    """Within it each of these signals calls `stop`, with the status to exit with."""

    def handle(number: int, _frame: FrameType | None) -> None:
        stop(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in _NAMES if is_main and hasattr(signal, name)]
    before = {
        number: signal.signal(number, handle)
        for number in numbers
        if signal.getsignal(number) is not signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def interrupting() -> contextlib.AbstractContextManager[None]:
    """Within it each of these signals is like Ctrl+C, and raises `Stopped`."""

    def interrupt(status: int) -> None:
        raise Stopped(status)

    return handling(interrupt)
