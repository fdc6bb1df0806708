"""A tab or an ssh session that is looking at a guest's screen."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Mapping
from enum import StrEnum
from typing import Any

from ..i18n import N_
from .limits import INPUT, MAX_UNSENT, MESSAGE_COST, Allowance
from .wire import Arrival, ToGuest, Window


class Ending(StrEnum):
    """Why a viewer is turned away."""

    LEFT = "left"
    ELSEWHERE = "elsewhere"
    CLOSED = "closed"
    ADJOURNED = "adjourned"
    FULL = "full"
    UNINVITED = "uninvited"
    FLOOD = "flood"
    BROKEN = "broken"


ENDINGS = {
    Ending.LEFT: N_("You have left the table."),
    Ending.ELSEWHERE: N_("Your seat is now shown in another window."),
    Ending.ADJOURNED: N_("The game is adjourned. When it reopens, your seat will be there."),
    Ending.CLOSED: N_("The host has closed the table. If it reopens, your seat will be there."),
    Ending.FULL: N_("The host's machine is showing all the screens that it can. Try again soon."),
    Ending.UNINVITED: N_("This table is private. Scan the host's code, or type its whole address."),
    Ending.FLOOD: N_("That was too much input at once. Your seat is kept."),
    Ending.BROKEN: N_("The host's machine cannot show your screen. Your seat is kept."),
}


class Viewer:
    """It holds little output: a link that falls behind is sent a whole new picture instead."""

    def __init__(
        self, arrival: Arrival, window: Window, terminal: Mapping[str, str], tab: str = ""
    ) -> None:
        """`terminal` has the environment variables that say which colours it shows."""
        self.arrival, self.window, self.terminal, self.tab = arrival, window, terminal, tab
        self.ending: Ending | None = None
        self.state: dict[str, Any] | None = None  # of the screen, until it is sent
        self.active_at = time.monotonic()
        self.to_screen: Callable[..., None] = lambda *_message: None
        self._unsent = bytearray()
        self._stale = False
        self._news = asyncio.Event()
        self._ended = asyncio.Event()
        self._allowance = Allowance(INPUT)

    # From the guest.

    def charge(self, size: int) -> None:
        """For each message, before it is acted on."""
        if not self._allowance.spend(size + MESSAGE_COST, time.monotonic()):
            self.end(Ending.FLOOD)

    def type(self, data: bytes) -> None:
        self._act(ToGuest.INPUT, data)

    def fill_field(self, text: str) -> None:
        self._act(ToGuest.TEXT, text)

    def resize(self, window: Window) -> None:
        self.window = window.bounded()
        self._act(ToGuest.WINDOW, self.window)

    def _act(self, kind: ToGuest, value: object) -> None:
        if not self.ending:
            self.active_at = time.monotonic()
            self.to_screen(kind, value)

    # To the guest.

    def show(self, data: bytes) -> None:
        if self._unsent and len(self._unsent) + len(data) > MAX_UNSENT:
            self._unsent.clear()
            self._stale = True
        if not self._stale:
            self._unsent += data
        self._news.set()

    def describe(self, state: dict[str, Any]) -> None:
        self.state = state
        self._news.set()

    def end(self, ending: Ending) -> None:
        self.ending = self.ending or ending
        self._ended.set()

    async def attend(self, *duties: Coroutine[Any, Any, object]) -> None:
        """Until it is ended, or one of the duties returns or fails, as when its link is lost."""
        tasks = [asyncio.create_task(duty) for duty in (*duties, self._ended.wait())]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def next_output(self) -> bytes:
        """For a link that is ready for more. It is empty if only `state` is new."""
        await self._news.wait()
        self._news.clear()
        if self._stale:
            self._stale = False
            self.to_screen(ToGuest.REPAINT)
        data = bytes(self._unsent)
        self._unsent.clear()
        return data
