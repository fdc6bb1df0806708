"""Textual's terminal, where that is someone else's and may come and go."""

import asyncio
import codecs
import time
from collections.abc import Callable, Iterable

from textual import events
from textual.constants import ESCAPE_DELAY
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from ..compat import input_parser
from ..remote.limits import EVENTS, Allowance

_UNFINISHED = 2.0  # seconds after which a paste with no end is forgotten
_LONGEST_PASTE = 1 << 16  # bytes


class PipeDriver(Driver):
    """The host's process sets the terminal's modes, as it alone knows when a terminal comes."""

    painted: Callable[[bytes], None]  # gets all that one turn of the loop has written

    def start_application_mode(self) -> None:
        self._written: list[str] = []
        self._allowance = Allowance(EVENTS)
        self.typed_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self.forget_input()
        self.resize(*self._size or (80, 24))

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Never, as it would open on the host's machine."""

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)  # input is read on the loop, and not in a thread

    def write(self, data: str) -> None:
        if not self._written:
            self._loop.call_soon(self._send)
        self._written.append(data)

    def _send(self) -> None:
        written, self._written = self._written, []
        self.painted("".join(written).encode(errors="replace"))

    def resize(self, columns: int, rows: int) -> None:
        self._size = size = Size(columns, rows)
        self._app.post_message(events.Resize(size, size))

    def forget_input(self) -> None:
        """Whatever has begun and not ended."""
        self._parser = input_parser()
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._unparsed = 0

    def type(self, data: bytes) -> None:
        now = time.monotonic()
        if now - self.typed_at > _UNFINISHED or self._unparsed > _LONGEST_PASTE:
            self.forget_input()
        self.typed_at, self._unparsed = now, self._unparsed + len(data)
        if text := self._decoder.decode(data):
            self._deliver(self._parser.feed(text))
        # Only a pause tells the Escape key from the start of a sequence.
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(1.1 * ESCAPE_DELAY, self._pause)

    def _pause(self) -> None:
        self._deliver(self._parser.tick())

    def _deliver(self, parsed: Iterable[Message]) -> None:
        try:
            messages = list(parsed)
        except Exception:  # the parser trusts its terminal, and fails in several ways on junk
            self.forget_input()
            return
        for message in messages:
            self._unparsed = 0
            if self._is_allowed(message) and self._allowance.spend(1, time.monotonic()):
                self.process_message(message)

    def _is_allowed(self, message: Message) -> bool:
        """Not a size, which has its own way in, nor a click outside, which would blur a field."""
        if isinstance(message, events.MouseEvent):
            return self._app.size.contains(message.x, message.y)
        return isinstance(message, events.Key | events.Paste)
