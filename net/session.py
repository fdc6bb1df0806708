"""One terminal's place at a table: the same object whether the host is here or across the room.

It runs a `Node` on the event loop, giving it the time, its bots and its sockets. Get one from
`connect`, and use it only from that loop. Reading is cheap and never blocks; commands have taken
effect when they return, or raise `Failure`.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core import Game, Move
from ..core.bots.player import Player
from ..core.record import Record
from .club.results import Result, result_at
from .controls import HostControls
from .host_bots import BotFactory, HostBots
from .loop import in_thread, poll
from .machine.node import Node
from .machine.status import Status
from .manners import Manners
from .protocol.address import LOOPBACK, Address
from .protocol.failures import Cause, Failure
from .protocol.limits import TICK
from .protocol.log import Timesheet, record_of
from .protocol.messages import Back, Side, Wish
from .protocol.table import ChatLine, Rival, SetAside, Table
from .storage.journal import Kind, Saved
from .storage.outline import outline_of
from .storage.store import FileStore
from .watchers import Watchers

if TYPE_CHECKING:
    from .transport.sockets import Sockets

# What can wait does so for a moment. Spectators are served a few at a time, and less often the more
# there are.
_FLUSH_DELAY = 0.005
_FLUSH_DELAY_EACH = 0.001
_FLUSH_SLICE = 8
_PARTING = 0.5
_ADDRESS_WATCH = 2.0  # seconds between looks at this machine's addresses


class Session:
    def __init__(
        self,
        node: Node,
        new_bot: BotFactory,
        store: FileStore | None,
        sockets: "Sockets | None" = None,
        programs: Mapping[str, Player] | None = None,
    ) -> None:
        self.controls = HostControls(node, self.notify)
        self.manners = Manners(node, self.notify)
        self.announced = True  # to those who look for tables
        # While set, it sends no heartbeat, and so is to the table as a sleeping laptop is.
        self.asleep = False
        self.on_close: list[Callable[[], Awaitable[None]]] = []
        self._node, self._peer, self._store, self._sockets = node, node.peer, store, sockets
        self._bots = HostBots(node, new_bot, programs or {}, self.until, self.notify)
        self._watchers, self._refusal_watchers = Watchers[[]](), Watchers[[Failure]]()
        self._loop = asyncio.get_running_loop()
        self._tasks: list[asyncio.Task[None]] = []
        self._told: object = None  # the state that the watchers were last told of
        self._polled: object = None  # what changes without a word from the node
        self._machine_ips: Sequence[str] | None = None
        self._has_own_ip = True
        self._telling = self._flushing = self._closed = False
        self.spawn(self._tick())
        self.spawn(self._bots.run())
        if sockets:
            from .transport.finding import notice_of, search_for_game

            sockets.attach(node, self.notify, lambda: notice_of(node) if self.announced else None)
            self.spawn(search_for_game(node, self.until))
            self.spawn(self._watch_addresses())

    # What the screen reads.

    @property
    def table(self) -> Table:
        """Options, seats and guests. `started` tells the lobby from the game, and `game` rises with
        a rematch. When the host changes, `events` may have been replaced rather than extended."""
        assert self._peer.table
        return self._peer.table

    @property
    def status(self) -> Status:
        return self._peer.status

    @property
    def failure(self) -> Failure | None:
        """What is wrong now (why refused, how the host misbehaved, a full disk), until mended."""
        own = self._node.journal.failure or self._bots.failure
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
    def timesheet(self) -> Timesheet:
        return self._peer.log.timesheet if self._peer.log else Timesheet()

    @property
    def turn_seconds(self) -> float:
        """How long this turn has taken. It changes without a word to the subscribers."""
        return self._peer.turn_seconds(time.monotonic())

    @property
    def stalled(self) -> int | None:
        """The seat to move, if a program has it and is slow to answer."""
        table, game = self.table, self.confirmed
        is_slow = game and table.stalled == len(self.events) and self.status is Status.CONNECTED
        return game.seat if game and is_slow and not table.seats[game.seat].stand_in else None

    @property
    def host_left(self) -> bool:
        """On purpose."""
        return self._peer.host_left

    @property
    def is_over(self) -> bool:
        return bool(self._peer.log and self._peer.log.game.is_over)

    @property
    def can_play(self) -> bool:
        """One of `seats` has a decision to make, and nothing is on its way to the host."""
        return self._peer.can_play

    @property
    def can_submit(self) -> bool:
        """The draft ends with a final move that was played with `submit=False`."""
        return self._peer.can_submit

    @property
    def can_undo(self) -> bool:
        return self._peer.can_undo

    @property
    def can_take_over(self) -> bool:
        return self._node.can_take_over

    @property
    def chat(self) -> Sequence[ChatLine]:
        """The latest of the `said` lines."""
        return self._peer.chat

    @property
    def said(self) -> int:
        return self._peer.said

    def said_since(self, said: int) -> Sequence[ChatLine]:
        """As many of those lines as are still kept."""
        return self.chat[max(len(self.chat) - (self.said - said), 0) :]

    @property
    def takeover(self) -> Side | None:
        """One that is gathering the players, here or where this terminal waits."""
        return self._peer.takeover

    @property
    def rival(self) -> Rival | None:
        """Where else this game has been played on."""
        return self._node.rival

    @property
    def can_join_rival(self) -> bool:
        return self._node.can_join_rival

    @property
    def set_aside(self) -> Sequence[SetAside]:
        """Play that was given up for this game."""
        told, own = self.table.set_aside, self._peer.given_up
        # A host on the first release keeps no note of it.
        return (*told, own) if own and own.branch not in {each.branch for each in told} else told

    @property
    def given_up(self) -> SetAside | None:
        """The latest play that this terminal has set aside."""
        return self._peer.given_up

    @property
    def save_failure(self) -> Failure | None:
        """Why this terminal's save is behind."""
        return self._node.journal.failure

    @property
    def is_host(self) -> bool:
        """`controls` apply. True in a local game; may change with a takeover."""
        return self._node.host is not None

    @property
    def is_local(self) -> bool:
        """No socket: nobody else can join."""
        return self._node.journal.role.kind is Kind.LOCAL

    @property
    def is_waiting(self) -> bool:
        """Watching until the host gives this terminal a seat."""
        return self._peer.wish is not Wish.WATCH and not (self.seats or self.is_host)

    @property
    def key(self) -> str:
        """This terminal's public one, which its seats bear."""
        return self._peer.key

    @property
    def secret(self) -> str:
        """What the table's password gives; empty if it has none."""
        return self._node.journal.role.secret

    @property
    def has_password(self) -> bool:
        return bool(self.secret)

    @property
    def own_ip(self) -> str:
        """Where this machine listens, or would; empty for every interface."""
        role = self._node.journal.role
        return self._node.takeover_ip if role.kind is Kind.GUEST else role.ip

    @property
    def host_address(self) -> Address:
        """Where another program on this machine finds the table."""
        role = self._node.journal.role
        return Address(role.ip or LOOPBACK, role.port)

    @property
    def addresses(self) -> Sequence[Address]:
        """What friends type to join, the likeliest first. Empty in a local game."""
        role = self._node.journal.role
        if self.is_local:
            return ()
        return tuple(Address(ip, role.port) for ip in ([role.ip] if role.ip else self.machine_ips))

    @property
    def machine_ips(self) -> Sequence[str]:
        """The likeliest first, as they were a moment ago: Windows is slow to list them."""
        if self._machine_ips is None:
            self._machine_ips = _machine_ips()
        return self._machine_ips

    @property
    def save_path(self) -> Path | None:
        return self._store.path if self._store else None

    def view(self, seat: int | None) -> Game:
        """A copy of `game` that holds only what one of `seats` knows; None for the public."""
        if not self.game:
            raise Failure(Cause.NOT_NOW)
        return self.game.seen_by(seat)

    def record(self) -> Record:
        """`events` with the options and the names."""
        return record_of(self.table, self._peer.log)

    def result(self) -> Result | None:
        """As the club book has it, or will. None unless the game is over, and counts."""
        saved = Saved(self._node.journal.role, self.table, self._peer.log)
        return result_at(outline_of(saved), time.time())

    def subscribe(self, changed: Callable[[], object]) -> Callable[[], None]:
        """Calls `changed` on the loop, soon after anything above changes. Returns the way to stop.

        Changes are coalesced, and a command never calls it before returning.
        """
        return self._watchers.add(changed)

    def on_refusal(self, refused: Callable[[Failure], object]) -> Callable[[], None]:
        """Likewise for passing news: a move or a chat line turned down, a host's first offence."""
        return self._refusal_watchers.add(refused)

    async def until(self, condition: Callable[[], object]) -> None:
        """Returns once `condition` holds. Raises `Failure` if the session ends first."""
        if condition():
            return
        news = asyncio.Event()
        stop = self.subscribe(news.set)
        try:
            while not condition():
                if self._peer.is_done:
                    raise self._peer.failure or Failure(Cause.NOT_CONNECTED)
                await news.wait()
                news.clear()
        finally:
            stop()

    # Anyone's commands.

    def play(self, move: Move | str, *, submit: bool = True) -> None:
        """Adds to the draft. A final move sends the draft to the host, unless `submit` is false.

        Where the host is here, it has judged and saved the draft before this returns. Raises
        `IllegalMove`, or `Failure` unless `can_play`.
        """
        self._node.play(move, time.monotonic(), submit=submit)
        self.notify()

    def submit(self) -> None:
        """Sends the draft, if `can_submit`."""
        self._node.submit(time.monotonic())
        self.notify()

    def undo(self) -> Move:
        """Takes back the draft's last move, and returns it."""
        move = self._peer.undo()
        self.notify()
        return move

    def say(self, text: str) -> None:
        self._node.say(text, time.monotonic())
        self.notify()

    def rename(self, name: str) -> None:
        """A host on the first release refuses."""
        self._node.rename(name, time.monotonic())
        self.notify()

    def reclaim(self) -> None:
        """Sends away the bot that stands in for this terminal."""
        self._node.request(Back(), time.monotonic())
        self.notify()

    def take_over(self) -> None:
        """Continues the game from this machine, if `can_take_over`."""
        self._node.take_over(time.monotonic())
        self.notify()

    def join_rival(self) -> None:
        """Goes over to the `rival`, if `can_join_rival`. The game here becomes a saved game."""
        self._node.join_rival(time.monotonic())
        self.notify()

    async def close(self) -> None:
        """Says goodbye, stops the bots and releases sockets and files. Safe to repeat."""
        if self._closed:
            return
        self._closed = True
        for task in self._tasks:
            task.cancel()
        self._node.leave(time.monotonic())
        self.notify()
        try:
            if self._store:
                opened = self._peer.table is not None
                self._store.close(discard=opened and self._node.journal.holds_only_a_lobby)
            # ZeroMQ throws away what a peer has not yet read when its connection closes.
            await poll(lambda: not self._node.parting, _PARTING)
        finally:
            if self._sockets:
                self._sockets.close()
            for close in self.on_close:
                await close()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    # Running the node.

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs `work` for as long as the session lasts."""
        task = self._loop.create_task(work)
        task.add_done_callback(self._report_bug)
        self._tasks.append(task)

    def notify(self) -> None:
        """Follows all that is done to the node. It only schedules: the watchers, and a flush."""
        node = self._node
        saving = node.journal.failure is None
        state = node.peer.changes, saving, self._bots.failure, self._polled
        if state != self._told:
            self._told = state
            if not self._telling:
                self._telling = True
                self._loop.call_soon(self._tell_watchers)
        if not self._flushing and node.needs_flush:
            self._flushing = True
            crowd = node.host.table.spectators if node.host else 0
            self._loop.call_later(_FLUSH_DELAY + _FLUSH_DELAY_EACH * crowd, self._flush)

    def _tell_watchers(self) -> None:
        self._telling = False
        refusals, self._peer.refusals = self._peer.refusals, []
        for refusal in refusals:
            self._refusal_watchers.tell(refusal)
        self._watchers.tell()

    def _flush(self) -> None:
        if self._closed:
            return
        if self._node.flush(_FLUSH_SLICE):
            self._loop.call_soon(self._flush)
        else:
            self._flushing = False
            self.notify()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            if self.asleep:
                continue
            self._node.tick(time.monotonic())
            if self._sockets:
                self._sockets.tick()
                self._polled = self._machine_ips, self._has_own_ip, self.rival
            self.notify()

    async def _watch_addresses(self) -> None:
        from .transport.interfaces import has_address

        while True:
            await asyncio.sleep(_ADDRESS_WATCH)
            if self.is_host and (bound := self._node.journal.role.ip):
                self._has_own_ip = await in_thread(partial(has_address, bound))
            if self._machine_ips is not None:
                self._machine_ips = await in_thread(_machine_ips)

    def _report_bug(self, task: asyncio.Task[None]) -> None:
        # A `Failure` here is only the end of the session.
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Failure):
            self._loop.call_exception_handler({"message": "A task failed", "exception": error})


def _machine_ips() -> Sequence[str]:
    from .transport.interfaces import interfaces

    return [str(interface.ip) for interface in interfaces()] or [LOOPBACK]
