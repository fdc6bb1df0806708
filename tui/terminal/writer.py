"""Writes to a terminal from a thread, so that one that has stalled does not stall the table."""

import contextlib
import queue
import threading
from collections.abc import Callable

_BACKLOG = 256  # repaints, past which they are dropped for a whole one later


class Writer:
    def __init__(
        self, write: Callable[[bytes], None], lost: Callable[[], None], stale: Callable[[], None]
    ) -> None:
        """The thread calls `lost` if it cannot write, and `stale` on catching up after a gap."""
        self._write, self._lost, self._stale = write, lost, stale
        self._queue: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._has_gap = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def send(self, data: bytes) -> None:
        if self._queue.qsize() < _BACKLOG:
            self._queue.put(data)
        else:
            self._has_gap = True

    def finish(self, data: bytes, seconds: float) -> None:
        """Sends this in place of any backlog, and waits that long for the terminal to take it."""
        with contextlib.suppress(queue.Empty):
            while True:
                self._queue.get_nowait()
        self._queue.put(data)
        self._queue.put(None)
        self._thread.join(seconds)

    def _run(self) -> None:
        try:
            while (data := self._queue.get()) is not None:
                self._write(data)
                if self._has_gap and self._queue.empty():
                    self._has_gap = False
                    self._stale()
        except OSError:
            self._lost()
