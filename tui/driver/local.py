"""This machine's own terminal."""

import asyncio
import contextlib
import contextvars
import os
import sys
import threading
from collections.abc import Callable
from functools import partial

from ..terminal import modes
from ..terminal.writer import Writer
from .base import TerminalDriver

if sys.platform == "win32":
    from ..terminal.windows import Line
else:
    from ..terminal.posix import Line

_GLANCE = 0.1  # seconds between looks at whether to stop reading, or to come back from behind
_PATIENCE = 3  # seconds for a terminal to take the last of the output
_USUAL_SIZE = {"COLUMNS": 80, "LINES": 24}


class LocalDriver(TerminalDriver):
    """It draws on standard output, which leaves standard error to sentences."""

    lost: Callable[[], None]  # called from any thread, once the terminal has gone
    repaint: Callable[[], None]

    def start_application_mode(self) -> None:
        super().start_application_mode()
        self._context = contextvars.copy_context()
        self._line = Line(self._measure_window, self.give_back, self._come_back)
        self._writer: Writer | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._is_asked = False
        self._measure_window()
        self._enter()

    def stop_application_mode(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._line.close()
        self.give_back()

    def send(self, data: bytes) -> None:
        if self._writer and self._line.is_ours:
            self._writer.send(data)

    def flush(self) -> None:
        self._send_written()

    def give_back(self) -> None:
        """From any thread."""
        writer, self._writer = self._writer, None
        if writer:
            self._has_left.set()
            writer.finish(modes.USUAL_ESCAPE + modes.LEAVE + modes.RESTORE_TITLE, _PATIENCE)
            self._reader.join(2 * _GLANCE)  # or it might take the next line typed at the shell
            self._line.give_back()

    def _enter(self) -> None:
        if self._retry:
            self._retry.cancel()
        if not self._line.is_ours:  # `fg` tells a job that is already running nothing
            self._retry = self._loop.call_later(_GLANCE, self._come_back)
            return
        self._line.take()
        if not self._writer:
            self._writer = Writer(self._line.write, self.lost, partial(self._on_loop, self.repaint))
            self._has_left = threading.Event()
            self._reader = threading.Thread(target=self._read, args=[self._has_left], daemon=True)
            self._reader.start()
            self.send(modes.KEEP_TITLE + modes.ENTER + modes.PLAIN_ESCAPE)
        if not self._is_asked:
            self._is_asked = True
            # These would print the end of the question.
            if os.environ.get("TERM_PROGRAM") != "Apple_Terminal" and not self.charset.few_glyphs:
                self.send(modes.ASK_FOR_WHOLE_FRAMES)
            self.ask_widths()

    def _come_back(self) -> None:
        self._enter()
        if self._line.is_ours:
            self._measure_window()
            self.repaint()

    def _measure_window(self) -> None:
        """COLUMNS and LINES count only where the terminal does not know, as on a serial line."""
        size = [0, 0]
        with contextlib.suppress(OSError):
            size = list(os.get_terminal_size(1))
        self.resize(*(cells or _told(name) for cells, name in zip(size, _USUAL_SIZE, strict=True)))

    def _read(self, has_left: threading.Event) -> None:
        try:
            while not has_left.is_set():
                if not self._line.is_ours:
                    has_left.wait(_GLANCE)
                elif data := self._line.read(_GLANCE):
                    self._on_loop(self.type, data)
        except OSError:
            if not has_left.is_set():
                self.lost()

    def _on_loop(self, callback: Callable[..., None], *arguments: object) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(callback, *arguments, context=self._context)


def _told(name: str) -> int:
    value = os.environ.get(name, "")
    return (int(value) if value.isdecimal() and len(value) < 4 else 0) or _USUAL_SIZE[name]
