"""This machine's terminal, on Linux and macOS."""

import asyncio
import contextlib
import os
import select
import signal
import sys
import termios
from collections.abc import Callable
from typing import Any

assert sys.platform != "win32"

_IN, _OUT = 0, 1
_INPUT_FLAGS, _LOCAL_FLAGS, _CHARACTERS = 0, 3, 6


class Line:
    """Reading and writing raise `OSError` once the terminal has gone."""

    def __init__(
        self, resized: Callable[[], None], pause: Callable[[], None], resume: Callable[[], None]
    ) -> None:
        """The callbacks run on the loop: `pause` before being suspended, and `resume` after."""
        self._modes: list[Any] | None = None
        self._pause = pause
        self._loop = asyncio.get_running_loop()
        self._handlers = {
            signal.SIGWINCH: resized,
            signal.SIGTSTP: self._suspend,
            signal.SIGCONT: resume,
        }
        for number, handler in self._handlers.items():
            self._loop.add_signal_handler(number, handler)

    def close(self) -> None:
        for number in self._handlers:
            self._loop.remove_signal_handler(number)

    @property
    def is_ours(self) -> bool:
        """Not in the background, where touching the terminal would stop the process."""
        try:
            return os.tcgetpgrp(_IN) in (0, os.getpgrp())
        except OSError:
            return True

    def take(self) -> None:
        """Each key then comes at once and as it is, Ctrl+C, Ctrl+S and Ctrl+Z among them."""
        with contextlib.suppress(termios.error):  # reading will tell that it has gone
            self._modes = self._modes or termios.tcgetattr(_IN)
            modes = termios.tcgetattr(_IN)
            modes[_INPUT_FLAGS] &= ~(termios.IXON | termios.IXOFF | termios.ISTRIP)
            modes[_INPUT_FLAGS] &= ~(termios.ICRNL | termios.INLCR | termios.IGNCR)
            modes[_LOCAL_FLAGS] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
            modes[_CHARACTERS][termios.VMIN], modes[_CHARACTERS][termios.VTIME] = 1, 0
            termios.tcsetattr(_IN, termios.TCSANOW, modes)

    def give_back(self) -> None:
        modes, self._modes = self._modes, None
        if modes and self.is_ours:
            with contextlib.suppress(termios.error):
                termios.tcflush(_IN, termios.TCIFLUSH)  # or the shell would get the mouse's reports
                termios.tcsetattr(_IN, termios.TCSANOW, modes)

    def read(self, seconds: float) -> bytes:
        """Empty if nothing came in that time."""
        if not select.select([_IN], [], [], seconds)[0] or not self.is_ours:
            return b""
        try:
            data = os.read(_IN, 4096)
        except BlockingIOError:
            return b""
        if not data:
            raise BrokenPipeError
        return data

    def write(self, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(_OUT, data) :]
            except BlockingIOError:  # as another program may leave a terminal
                select.select([], [_OUT], [])

    def _suspend(self) -> None:
        self._pause()
        os.kill(os.getpid(), signal.SIGSTOP)
