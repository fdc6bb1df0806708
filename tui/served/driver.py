"""Textual's terminal, where that is someone else's and may come and go."""

import time
from collections.abc import Callable

from textual.message import Message

from ..driver.base import TerminalDriver
from ..remote.limits import EVENTS, Allowance


class PipeDriver(TerminalDriver):
    """The host's process sets the terminal's modes, as it alone knows when a terminal comes."""

    painted: Callable[[bytes], None]
    is_browser = False  # whose terminal is the page's own, and so is not asked

    def start_application_mode(self) -> None:
        super().start_application_mode()
        self._allowance = Allowance(EVENTS)
        self.typed_at = 0.0
        self.resize(*self._size or (80, 24))
        self.ask_widths()

    def stop_application_mode(self) -> None:
        pass

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Never, as it would open on the host's machine."""

    def send(self, data: bytes) -> None:
        self.painted(data)

    def ask_widths(self) -> None:
        if not self.is_browser:
            super().ask_widths()

    def type(self, data: bytes) -> None:
        self.typed_at = time.monotonic()
        super().type(data)

    def allows(self, message: Message) -> bool:
        return super().allows(message) and self._allowance.spend(1, time.monotonic())
