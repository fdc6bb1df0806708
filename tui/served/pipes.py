"""The guest's end of the pipes. When they close the host has gone, and so must this process."""

import contextlib
import os
import queue
import threading
import time
from collections.abc import Callable

from ...net.storage.files import write_all
from ..remote.wire import Message, ToHost, messages, packed

_GRACE = 2  # seconds to put a half-played turn on the disk


class Pipes:
    def __init__(self) -> None:
        """Takes standard input and output for itself, so that nothing else can use them."""
        self._input = os.fdopen(os.dup(0), "rb", buffering=0)
        self._output = os.fdopen(os.dup(1), "wb", buffering=0)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1):
            os.dup2(nowhere, descriptor)
        self._inbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._wake: Callable[[], object] = lambda: None
        threading.Thread(target=self._read, daemon=True).start()

    def next(self) -> Message:
        """Waits for a message, and returns its values."""
        message = self._inbox.get()
        if message is None:
            raise SystemExit
        return message[1:]

    def listen(self, wake: Callable[[], object]) -> None:
        """`wake` is called, from any thread, when there may be `news`."""
        self._wake = wake
        wake()

    def news(self) -> list[Message | None]:
        """None stands for the end."""
        return [self._inbox.get() for _message in range(self._inbox.qsize())]

    def send(self, kind: ToHost, value: object) -> None:
        with contextlib.suppress(OSError):
            write_all(self._output, packed(kind, value))

    def _read(self) -> None:
        with contextlib.suppress(OSError, ValueError):
            for message in messages(self._input):
                self._deliver(message)
        self._deliver(None)
        time.sleep(_GRACE)
        os._exit(0)

    def _deliver(self, message: Message | None) -> None:
        self._inbox.put(message)
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._wake()
