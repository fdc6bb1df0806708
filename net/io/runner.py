"""Runs a node on the event loop: gives it the time, bots and leads, and tells of changes."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any

from ..codec import VERSION
from ..failures import Cause, Failure
from ..limits import TICK
from ..node import Node
from ..notice import Notice
from ..table import Status
from .discovery import find_tables
from .house import Hire, House
from .loop import poll
from .store import FileStore

if TYPE_CHECKING:
    from .sockets import Sockets

# What can wait does so for a moment. Spectators are served a few at a time, and less often the more
# there are.
_FLUSH_DELAY = 0.005
_FLUSH_DELAY_EACH = 0.001
_FLUSH_SLICE = 8
_PARTING = 0.5
_LEISURE = 15.0  # between searches by a table that is playing on without someone


class Runner:
    def __init__(
        self, node: Node, sockets: "Sockets | None", store: FileStore | None, hire: Hire
    ) -> None:
        self.node = node
        self.store = store
        self.announced = True  # to those who look for tables
        self.watchers: list[Callable[[], object]] = []
        self.refusal_watchers: list[Callable[[Failure], object]] = []
        self.on_close: list[Callable[[], Awaitable[None]]] = []
        self.house = House(node, hire, self.until, self.changed)
        self._sockets = sockets
        self._loop = asyncio.get_running_loop()
        self._tasks: list[asyncio.Task[None]] = []
        self._told: object = None  # the state that the watchers were last told of
        self._telling = self._flushing = self._closed = False
        if sockets:
            sockets.attach(node, self.changed, self._notice)

    def start(self) -> None:
        self.spawn(self._tick())
        self.spawn(self.house.run())
        if self._sockets:
            self.spawn(self._look_for_leads())
        self.changed()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs `work` for as long as the session lasts."""
        task = self._loop.create_task(work)
        task.add_done_callback(self._report_bug)
        self._tasks.append(task)

    def changed(self) -> None:
        """Follows everything that is done to the node."""
        node = self.node
        node.settle(time.monotonic())
        state = node.peer.changes, node.scribe.failure is None, self.house.failure
        if state != self._told:
            self._told = state
            if not self._telling:
                self._telling = True
                self._loop.call_soon(self._tell)
        if not self._flushing and node.needs_flush:
            self._flushing = True
            crowd = node.host.table.spectators if node.host else 0
            self._loop.call_later(_FLUSH_DELAY + _FLUSH_DELAY_EACH * crowd, self._flush)

    async def until(self, condition: Callable[[], object]) -> None:
        peer = self.node.peer
        if condition():
            return
        news = asyncio.Event()
        self.watchers.append(news.set)
        try:
            while not condition():
                if peer.is_done:
                    raise peer.failure or Failure(Cause.NOT_CONNECTED)
                await news.wait()
                news.clear()
        finally:
            self.watchers.remove(news.set)

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        for task in self._tasks:
            task.cancel()
        self.node.leave()
        self.changed()
        try:
            # ZeroMQ throws away what a peer has not yet read when its connection closes.
            await poll(lambda: not self.node.parting, _PARTING)
        finally:
            if self._sockets:
                self._sockets.close()
            if self.store:
                opened = self.node.peer.table is not None
                self.store.close(discard=opened and self.node.scribe.holds_only_a_lobby)
            for close in self.on_close:
                await close()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _tell(self) -> None:
        self._telling = False
        refusals, self.node.peer.refusals = self.node.peer.refusals, []
        # Each on its own, so that one watcher's error does not silence the rest.
        for refusal in refusals:
            for refused in list(self.refusal_watchers):
                self._call(refused, refusal)
        for watcher in list(self.watchers):
            if watcher in self.watchers:
                self._call(watcher)

    def _call(self, watcher: Callable[..., object], *arguments: object) -> None:
        try:
            watcher(*arguments)
        except Exception as error:
            self._loop.call_exception_handler({"message": "A watcher failed", "exception": error})

    def _report_bug(self, task: asyncio.Task[None]) -> None:
        # A `Failure` here is only the end of the session.
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Failure):
            self._loop.call_exception_handler({"message": "A task failed", "exception": error})

    def _flush(self) -> None:
        if self._closed:
            return
        if self.node.flush(_FLUSH_SLICE):
            self._loop.call_soon(self._flush)
        else:
            self._flushing = False
            self.changed()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            self.node.tick(time.monotonic())
            if self._sockets:
                self._sockets.tick()
            self.changed()

    async def _look_for_leads(self) -> None:
        """Finds a lost table whose port or address has changed, as a laptop's may in its sleep."""
        node, peer = self.node, self.node.peer

        def is_lost() -> bool:
            return node.is_searching and peer.status is not Status.RECONNECTING

        while True:
            await self.until(is_lost)
            assert peer.table
            tables = await find_tables(1.5, lan=peer.table.lan)
            node.leads = {found.address for found in tables if found.notice.table == peer.table.id}
            if node.host and not node.host.table.held:
                await asyncio.sleep(_LEISURE)

    def _notice(self) -> Notice | None:
        host, role = self.node.host, self.node.scribe.role
        if not (host and self.announced):
            return None
        table, game = host.table, host.log and host.log.game
        return Notice(
            table.id,
            table.host_name,
            role.port,
            seats=len(table.seats) + table.free_seats,
            free_seats=table.free_seats,
            round=game.round if game else 0,
            over=bool(game and game.is_over),
            password=bool(role.secret),
            version=VERSION,
            ip=role.ip,
        )
