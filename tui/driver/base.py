"""What any terminal's driver does: makes events of its bytes, and learns what it can show."""

import asyncio
import time
from collections.abc import Callable, Iterable

from textual import events
from textual.constants import ESCAPE_DELAY
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from ..cells import pinned
from ..compat import InputParser
from ..pastes import Burst
from ..terminal.charset import ANSWERS, QUESTION, Charset
from ..terminal.layouts import LAM_ALEF
from ..terminal.scanner import CursorAt, Pasted, Scanner, Sequence, Token, Typed


class TerminalDriver(Driver):
    """All of it runs on the loop."""

    charset: Charset
    measured: Callable[[Charset], None]

    def send(self, data: bytes) -> None:
        """Gets what has been written, at the latest when this turn of the loop ends."""
        raise NotImplementedError

    def start_application_mode(self) -> None:
        self._written: list[str] = []
        self._timer: asyncio.TimerHandle | None = None
        self._widths: list[int] | None = None  # None while no answer is awaited
        self._parser = InputParser()
        self.forget_input()

    def disable_input(self) -> None:
        pass

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def write(self, data: str) -> None:
        if not self._written:
            self._loop.call_soon(self._send_written)
        self._written.append(data)

    def _send_written(self) -> None:
        written, self._written = self._written, []
        if written:
            self.send(pinned("".join(written)).encode(self.charset.encoding, "replace"))

    def resize(self, columns: int, rows: int) -> None:
        self._size = size = Size(columns, rows)
        self._app.post_message(events.Resize(size, size))

    def ask_widths(self) -> None:
        """It blanks the top row. Nothing waits for the answer, which may be late or never come."""
        if self.charset.is_unicode and not self.charset.few_glyphs:
            self._widths = []
            self.write(QUESTION)
            self._send_written()

    def forget_input(self) -> None:
        """Whatever has begun and not ended."""
        self._scanner = Scanner(self.charset.encoding)
        self._burst = Burst()

    def type(self, data: bytes) -> None:
        self._deliver(self._scanner.feed(data, time.monotonic()))

    def allows(self, message: Message) -> bool:
        """Not a click outside, which would blur a field."""
        if isinstance(message, events.MouseEvent):
            return self._app.size.contains(message.x, message.y)
        return True

    def _pause(self) -> None:
        self._pass_on(self._burst.end())
        self._deliver(self._scanner.pause(time.monotonic()))

    def _deliver(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if not (isinstance(token, Typed | Sequence) and self._burst.takes(token.text)):
                self._pass_on([*self._burst.end(), *self._messages(token)])
        if self._timer:
            self._timer.cancel()
        if self._scanner.is_waiting or self._burst.is_under_way:
            self._timer = self._loop.call_later(ESCAPE_DELAY, self._pause)

    def _pass_on(self, messages: Iterable[Message]) -> None:
        for message in filter(self.allows, messages):
            self.process_message(message)

    def _messages(self, token: Token) -> list[Message]:
        match token:
            case CursorAt(column):
                self._note_width(column)
                return []
            case Pasted(text):
                return [events.Paste(text)]
            case Typed(text) if text == LAM_ALEF:
                return [events.Key(text, text)]
        return self._parser.parse(token.text)

    def _note_width(self, cells: int) -> None:
        if self._widths is not None:
            self._widths.append(cells)
            if len(self._widths) == ANSWERS:
                self.charset, self._widths = self.charset.measured(self._widths), None
                self.measured(self.charset)
