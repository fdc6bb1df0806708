"""One terminal's place at a table: the same object whether the host is here or across the room.

Get one from `openers`. Use it only from its event loop. Reading is cheap and never blocks;
commands have taken effect when they return, or raise `Failure`.
"""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ...core import Game, Move
from ...core.record import Record
from .. import lobby
from ..address import LOOPBACK, Address
from ..failures import Cause, Failure
from ..host import Host
from ..journal import Kind
from ..log import record_of
from ..messages import Wish
from ..table import ChatLine, Options, Seat, Status, Table
from .loop import poll
from .runner import Runner

T = TypeVar("T")


class Session:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._node = runner.node
        self._peer = runner.node.peer

    # What the screen reads.

    @property
    def table(self) -> Table:
        """Options, seats and guests. `started` tells the lobby from the game, and `game` rises with
        a rematch. When `branch` changes, `events` may have been replaced rather than extended."""
        assert self._peer.table
        return self._peer.table

    @property
    def status(self) -> Status:
        return self._peer.status

    @property
    def failure(self) -> Failure | None:
        """What is wrong now (why refused, how the host misbehaved, a full disk), until mended."""
        own = self._node.scribe.failure or self._runner.house.failure
        return (own or self._peer.failure) if self.is_host else (self._peer.failure or own)

    @property
    def seats(self) -> tuple[int, ...]:
        """Those that this terminal plays: none for a spectator, several at one keyboard."""
        return self._peer.seats

    @property
    def events(self) -> Sequence[Move]:
        """The confirmed events, with the cards of all of `seats` face up."""
        return self._peer.log.events if self._peer.log else ()

    @property
    def confirmed(self) -> Game | None:
        """The position after `events`; None in the lobby. Never play on it: copy it."""
        return self._peer.log.game if self._peer.log else None

    @property
    def game(self) -> Game | None:
        """`confirmed` plus `draft`. Never play on it. See `view`."""
        return self._peer.game

    @property
    def draft(self) -> Sequence[Move]:
        """This turn's moves that the host has not confirmed yet."""
        return self._peer.draft

    @property
    def is_over(self) -> bool:
        return bool(self._peer.log and self._peer.log.game.is_over)

    @property
    def can_play(self) -> bool:
        """One of `seats` has a decision to make, and nothing is on its way to the host."""
        return self._peer.can_play

    @property
    def can_undo(self) -> bool:
        return self._peer.can_undo

    @property
    def can_take_over(self) -> bool:
        return self._node.can_take_over

    @property
    def chat(self) -> Sequence[ChatLine]:
        """Only ever grows."""
        return self._peer.chat

    @property
    def is_host(self) -> bool:
        """The host's commands apply. True in a local game; may change with a takeover."""
        return self._node.host is not None

    @property
    def is_local(self) -> bool:
        """No socket: nobody else can join."""
        return self._node.scribe.role.kind is Kind.LOCAL

    @property
    def is_waiting(self) -> bool:
        """Watching until the host gives this terminal a seat."""
        return self._peer.wish is not Wish.WATCH and not (self.seats or self.is_host)

    @property
    def has_password(self) -> bool:
        return bool(self._node.scribe.role.secret)

    @property
    def addresses(self) -> Sequence[Address]:
        """What friends type to join, the likeliest first. Empty in a local game."""
        role = self._node.scribe.role
        if self.is_local:
            return ()
        if role.ip:
            return (Address(role.ip, role.port),)
        from .interfaces import interfaces

        ips = [str(interface.ip) for interface in interfaces()] or [LOOPBACK]
        return tuple(Address(ip, role.port) for ip in ips)

    @property
    def save_path(self) -> Path | None:
        return self._runner.store.path if self._runner.store else None

    def view(self, seat: int | None) -> Game:
        """A copy of `game` that holds only what one of `seats` knows; None for the public."""
        if not self.game:
            raise Failure(Cause.NOT_NOW)
        return self.game.seen_by(seat)

    def record(self) -> Record:
        """`events` with the options and the names."""
        return record_of(self.table, self._peer.log)

    def subscribe(self, changed: Callable[[], object]) -> Callable[[], None]:
        """Calls `changed` on the loop, soon after anything above changes. Returns the way to stop.

        Changes are coalesced, and a command never calls it before returning.
        """
        return _enrol(self._runner.watchers, changed)

    def on_refusal(self, refused: Callable[[Failure], object]) -> Callable[[], None]:
        """Likewise for passing news: a move or a chat line turned down, a host's first offence."""
        return _enrol(self._runner.refusal_watchers, refused)

    async def until(self, condition: Callable[[], object]) -> None:
        """Returns once `condition` holds. Raises `Failure` if the session ends first."""
        await self._runner.until(condition)

    # Anyone's commands.

    def play(self, move: Move | str) -> None:
        """Adds to the draft, which goes to the host when chance follows or the turn ends.

        In a local game it is confirmed before this returns. Raises `IllegalMove`, or `Failure`
        unless `can_play`.
        """
        self._peer.play(move, time.monotonic())
        self._runner.changed()

    def undo(self) -> Move:
        """Takes back the draft's last move, and returns it."""
        move = self._peer.undo()
        self._runner.changed()
        return move

    def say(self, text: str) -> None:
        self._peer.say(text)
        self._runner.changed()

    def reclaim(self) -> None:
        """Sends away the bot that stands in for this terminal. Reconnecting does so by itself."""
        self._peer.reclaim()
        self._runner.changed()

    def take_over(self) -> None:
        """Continues the game from this machine, if `can_take_over`."""
        self._node.take_over(time.monotonic())
        self._runner.changed()

    async def close(self) -> None:
        """Says goodbye, stops the bots and releases sockets and files. Safe to repeat."""
        await self._runner.close()

    # The host's commands. A seat is an index into `table.seats`.

    def set_options(self, options: Options) -> None:
        """Use `dataclasses.replace(table.options, ...)`. In a game, only pace and hints change."""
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

    def stand_in(self, seat: int, level: str = lobby.STAND_IN_LEVEL) -> None:
        """Lets a bot play for a person until they are back. An empty level calls it off."""
        self._change(lambda table: lobby.stand_in(table, seat, level))

    def give_seat(self, seat: int, key: str) -> None:
        """Gives a bot's or an absent player's seat, and its hand, to one of `table.waiting`."""
        with self._hosting() as host:
            host.give_seat(seat, key)

    def pause(self, paused: bool = True) -> None:
        """Stops and restarts the bots."""
        self._change(lambda table: replace(table, paused=paused))

    def set_pace(self, seconds: float) -> None:
        self.set_options(replace(self.table.options, pace=seconds))

    def go_on(self) -> None:
        """Plays on at a table that is `held`, without waiting for anyone."""
        self._change(lambda table: replace(table, held=False))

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
        if not self._node.host:
            raise Failure(Cause.NOT_HOST)
        try:
            yield self._node.host
        finally:
            self._runner.changed()


def _enrol(watchers: list[T], watcher: T) -> Callable[[], None]:
    def stop() -> None:
        if watcher in watchers:
            watchers.remove(watcher)

    watchers.append(watcher)
    return stop
