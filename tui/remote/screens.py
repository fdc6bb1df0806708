"""The guests' screens: one process each, which outlives its connections."""

import asyncio
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from .guestbook import forget_passers_by, home_of
from .limits import CRASHES, LOITERING, MAX_SCREENS, STARTS, UNATTENDED, Allowance
from .process import GuestProcess
from .viewer import Ending, Viewer
from .wire import Message, ToGuest, ToHost


class _Screen:
    process: GuestProcess
    terminal: Mapping[str, str]  # a process keeps the colours that it starts with

    def __init__(self) -> None:
        self.viewer: Viewer | None = None
        self.state: dict[str, Any] | None = None
        self.at_table = False  # rather than at the welcome page
        self.left_at = time.monotonic()  # by its last viewer
        self.crashes = Allowance(CRASHES)


class Screens:
    def __init__(self, has_seat: Callable[[str], bool], sat: Callable[[str, str], None]) -> None:
        """`sat` is told of each guest who comes to the table, and with which key."""
        self._has_seat, self._sat = has_seat, sat
        self._screens: dict[str, _Screen] = {}
        self._processes: set[GuestProcess] = set()  # with those that are on their way out
        self._starts = Allowance(STARTS)
        self._table: tuple[object, ...] = ()

    def __contains__(self, guest: str) -> bool:
        return guest in self._screens

    @property
    def guests(self) -> list[str]:
        return list(self._screens)

    @property
    def viewers(self) -> list[Viewer]:
        return [screen.viewer for screen in self._screens.values() if screen.viewer]

    def has_player_away_since(self, moment: float) -> bool:
        return any(
            screen.at_table and not screen.viewer and screen.left_at < moment
            for guest, screen in self._screens.items()
            if self._has_seat(guest)
        )

    def show_table(self, *table: object) -> None:
        if table != self._table:
            self._table = table
            for screen in self._screens.values():
                screen.process.send(ToGuest.TABLE, *table)

    def attach(self, guest: str, viewer: Viewer, *, claim: bool = True) -> None:
        """Or ends the viewer. Only with `claim` does it take the screen from another tab."""
        screen = self._screens.get(guest)
        if not screen:
            if self._has_seat(guest) or self._make_room():
                self._start(guest, _Screen(), viewer)
            else:
                viewer.end(Ending.FULL)
        elif screen.viewer and screen.viewer.tab != viewer.tab and not claim:
            viewer.end(Ending.ELSEWHERE)
        elif screen.terminal != viewer.terminal and self._starts.spend(1, time.monotonic()):
            self.close(guest, Ending.ELSEWHERE)
            self._start(guest, _Screen(), viewer)
        else:
            if screen.viewer:
                screen.viewer.end(Ending.ELSEWHERE)
                self.detach(guest, screen.viewer)
            _look_at(screen, viewer)

    def detach(self, guest: str, viewer: Viewer) -> None:
        screen = self._screens.get(guest)
        if screen and screen.viewer is viewer:
            screen.viewer, screen.left_at = None, time.monotonic()
            screen.process.send(ToGuest.DETACH)

    def close(self, guest: str, ending: Ending) -> None:
        screen = self._screens.pop(guest)
        screen.process.stop()
        if screen.viewer:
            screen.viewer.end(ending)

    async def close_all(self, *, adjourned: bool = False) -> None:
        for guest in self.guests:
            self.close(guest, Ending.ADJOURNED if adjourned else Ending.CLOSED)
        await asyncio.gather(*(process.wait() for process in self._processes))

    def close_unattended(self) -> None:
        for guest, screen in self._unseated():
            if not screen.viewer and time.monotonic() - screen.left_at > UNATTENDED:
                self.close(guest, Ending.CLOSED)

    def _unseated(self) -> list[tuple[str, _Screen]]:
        return [each for each in self._screens.items() if not self._has_seat(each[0])]

    def _make_room(self) -> bool:
        """At the cost of a screen that nobody is looking at, or else that nobody is using."""
        now = time.monotonic()
        spare = [
            (bool(screen.viewer), screen.left_at, guest)
            for guest, screen in self._unseated()
            if not screen.viewer
            or (not screen.at_table and now - screen.viewer.active_at > LOITERING)
        ]
        is_full = len(self._screens) >= MAX_SCREENS
        if (is_full and not spare) or not self._starts.spend(1, now):
            return False
        if is_full:
            self.close(min(spare)[-1], Ending.LEFT)
        return True

    def _start(self, guest: str, screen: _Screen, viewer: Viewer) -> None:
        def ended(status: int) -> None:
            self._processes.discard(process)
            if self._screens.get(guest) is screen:
                self._ended(guest, screen, crashed=status != 0)

        forget_passers_by([guest, *self._screens])
        try:
            heard = partial(self._heard, guest, screen)
            process = GuestProcess(home_of(guest), viewer.terminal, heard, ended)
        except OSError:
            viewer.end(Ending.BROKEN)
            return
        screen.process, screen.state, screen.at_table = process, None, False
        screen.terminal = viewer.terminal
        self._screens[guest] = screen
        self._processes.add(process)
        process.send(ToGuest.ARRIVAL, viewer.arrival)
        process.send(ToGuest.TABLE, *self._table)
        _look_at(screen, viewer)

    def _heard(self, guest: str, screen: _Screen, message: Message) -> None:
        if self._screens.get(guest) is not screen:
            return
        match message:
            case [ToHost.OUTPUT, data] if screen.viewer:
                screen.viewer.show(data)
            case [ToHost.STATE, state]:
                screen.state = state
                if screen.viewer:
                    screen.viewer.describe(state)
            case [ToHost.KEY, key]:
                screen.at_table = bool(key)
                if key:
                    self._sat(guest, key)

    def _ended(self, guest: str, screen: _Screen, *, crashed: bool) -> None:
        del self._screens[guest]
        if not screen.viewer:
            return
        if crashed and screen.crashes.spend(1, time.monotonic()):
            self._start(guest, screen, screen.viewer)
        else:
            screen.viewer.end(Ending.BROKEN if crashed else Ending.LEFT)


def _look_at(screen: _Screen, viewer: Viewer) -> None:
    screen.viewer, viewer.to_screen = viewer, screen.process.send
    viewer.resize(viewer.window)
    screen.process.send(ToGuest.REPAINT)
    if screen.state:
        viewer.describe(screen.state)
