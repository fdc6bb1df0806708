"""What only the host may do. A seat is an index into `table.seats`.

Each command has taken effect, and is saved, when it returns. Otherwise it raises `Failure`, which
is NOT_HOST wherever the table is hosted elsewhere.
"""

import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from .loop import poll
from .machine import lobby
from .machine.host import Host
from .machine.node import Node
from .protocol.table import STAND_IN_LEVEL, Options, Seat, Table


class HostControls:
    def __init__(self, node: Node, notify: Callable[[], None]) -> None:
        self._node = node
        self._notify = notify

    def set_options(self, options: Options) -> None:
        """Use `dataclasses.replace(table.options, ...)`. A game fixes the seats and the rules."""
        self._change(lambda table: lobby.set_options(table, options))

    def add_bot(self, level: str) -> None:
        """In the lobby. Adds a chair if all are taken, up to five."""
        self._change(lambda table: lobby.add_bot(table, level))

    def add_human(self, name: str) -> None:
        """In the lobby: one more person on this terminal."""
        self._change(lambda table: lobby.sit(table, Seat(name, key=table.host_key)))

    def set_bot(self, seat: int, level: str) -> None:
        """Changes a bot's level."""
        self._change(lambda table: lobby.set_bot(table, seat, level))

    def rename(self, seat: int, name: str) -> None:
        self._change(lambda table: lobby.rename(table, seat, name))

    def move_seat(self, seat: int, to: int) -> None:
        """In the lobby: changes the turn order, which counts when it is not shuffled."""
        self._change(lambda table: lobby.move_seat(table, seat, to))

    def remove(self, seat: int) -> None:
        """In the lobby: frees the seat of a bot or of anyone."""
        with self._hosting() as host:
            host.remove(seat)

    def dismiss(self, key: str) -> None:
        """Sends away one of `table.waiting`."""
        with self._hosting() as host:
            host.dismiss(key)

    def start(self) -> None:
        """Starts with those seated, two at least."""
        with self._hosting() as host:
            host.start()

    def stand_in(self, seat: int, level: str = STAND_IN_LEVEL) -> None:
        """Lets a bot play for a person until they are back. An empty level calls it off."""
        self._change(lambda table: lobby.stand_in(table, seat, level))

    def give_seat(self, seat: int, key: str) -> None:
        """Gives a bot's or an absent player's seat, and its hand, to one of `table.waiting`."""
        with self._hosting() as host:
            host.give_seat(seat, key)

    def pause(self, paused: bool = True) -> None:
        """Stops and restarts the bots and the clock."""
        self._change(lambda table: replace(table, paused=paused))

    def set_pace(self, seconds: float) -> None:
        self._change(lambda table: lobby.set_options(table, replace(table.options, pace=seconds)))

    def show_link(self, link: str) -> None:
        """Where browsers are served. It is not saved."""
        self._change(lambda table: replace(table, link=link))

    def go_on(self) -> None:
        """Plays on at a table that is `held`, or ends a takeover's wait, without the absent."""
        try:
            self._node.go_on(time.monotonic())
        finally:
            self._notify()

    def adjourn(self) -> None:
        """Stops the game for everyone, until another day. Close the session next."""
        with self._hosting() as host:
            host.adjourn()

    def rematch(self, *, at_once: bool = False) -> None:
        """After the game: the same table, back in the lobby or started at once. A new save."""
        with self._hosting() as host:
            host.rematch(at_once=at_once)

    async def wait_for_farewells(self, seconds: float = 10) -> None:
        """After the game: returns once players and spectators have the result, or time is up."""
        node = self._node
        await poll(lambda: not node.host or node.host.all_have_result(time.monotonic()), seconds)

    def _change(self, changed: Callable[[Table], Table]) -> None:
        with self._hosting() as host:
            host.change(changed(host.table))

    @contextlib.contextmanager
    def _hosting(self) -> Iterator[Host]:
        try:
            with self._node.as_host(time.monotonic()) as host:
                yield host
        finally:
            self._notify()
