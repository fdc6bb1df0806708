"""The real program on a pseudo-terminal. Not on Windows."""

import contextlib
import os
import pty
import select
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from .measure import folder_on_disk, megabytes

PATIENCE = 30  # seconds
_PAUSE_IN_A_REPAINT = 0.002


class Terminal:
    def __init__(self, descriptor: int, home: Path) -> None:
        self._descriptor = descriptor
        self.home = home
        self.megabytes = 0.0  # the program's peak, once it has ended

    def wait_for(self, word: str) -> None:
        deadline, shown = time.perf_counter() + PATIENCE, b""
        while word.encode() not in shown:
            if time.perf_counter() > deadline:
                sys.exit(f"{word!r} never showed:\n{shown[-2000:]!r}")
            shown += self._read(1)

    def press(self, keys: str, word: str = "") -> float:
        """The seconds to the last byte of the repaint that brings this word."""
        start = time.perf_counter()
        os.write(self._descriptor, keys.encode())
        self.wait_for(word)
        end = time.perf_counter()
        while self._read(_PAUSE_IN_A_REPAINT):
            end = time.perf_counter()
        return end - start

    def idle(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            self._read(left)

    def _read(self, seconds: float) -> bytes:
        ready = select.select([self._descriptor], [], [], seconds)[0]
        return os.read(self._descriptor, 65536) if ready else b""


@contextlib.contextmanager
def running(
    command: Sequence[str], size: tuple[int, int], environment: Mapping[str, str] | None = None
) -> Iterator[Terminal]:
    """In English, with a new home of its own on a real disk."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    with folder_on_disk() as home:
        env = {**os.environ, "ISTANBUL_HOME": str(home), "ISTANBUL_DISCOVERY": "loopback"}
        env |= {"LANGUAGE": "en", "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        env |= environment or {}
        terminal = Terminal(ours, home)
        with subprocess.Popen(
            command, env=env, cwd=home, stdin=theirs, stdout=theirs, stderr=theirs
        ) as process:
            try:
                yield terminal
            finally:
                process.kill()
                terminal.megabytes = megabytes(os.wait4(process.pid, 0)[2])
                os.close(ours)
                os.close(theirs)
