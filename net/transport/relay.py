"""Carries each connection from a table's port to ZeroMQ's, on loopback, so that it can be closed.

ZeroMQ has no call that closes one connection, and on Windows it aborts the process if a socket is
shut under it. It also binds exclusively there, so lingering connections can keep a port busy.

The relay has a thread of its own, since the sessions' loop can watch only 512 sockets on Windows.
"""

import asyncio
import contextlib
import socket
import threading
from concurrent.futures import Future
from typing import NamedTuple

from ..protocol.address import LOOPBACK
from ..protocol.limits import MAX_CONNECTIONS

_CHUNK = 1 << 16
_PARTING = 0.2  # seconds for the last bytes to get through


class _Line(NamedTuple):
    ip: str
    task: asyncio.Task[None]


class Relay:
    """A connection is known by the port from which ZeroMQ sees it come."""

    def __init__(self, listening: socket.socket, inner_port: int) -> None:
        """It owns `listening`."""
        self._listening, self._inner_port = listening, inner_port
        self._lines: dict[int, _Line] = {}
        self._closing = asyncio.Event()
        listening.listen(MAX_CONNECTIONS)
        listening.setblocking(False)
        started: Future[asyncio.AbstractEventLoop] = Future()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(started)], daemon=True)
        self._thread.start()
        self._loop = started.result()

    def sender(self, port: int) -> str:
        """Empty if that connection has closed."""
        line = self._lines.get(port)
        return line.ip if line else ""

    def hang_up(self, port: int) -> None:
        if line := self._lines.get(port):
            self._loop.call_soon_threadsafe(line.task.cancel)

    def close(self) -> None:
        """Once ZeroMQ's end is closed."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    async def _run(self, started: Future[asyncio.AbstractEventLoop]) -> None:
        loop = asyncio.get_running_loop()
        # Windows reports here on connections that broke, which would be printed over the screen.
        loop.set_exception_handler(lambda _loop, _context: None)
        started.set_result(loop)
        with self._listening:
            accepting = asyncio.create_task(self._accept())
            await self._closing.wait()
            accepting.cancel()
            await asyncio.wait([accepting])
        if self._lines:
            await asyncio.wait([line.task for line in self._lines.values()], timeout=_PARTING)

    async def _accept(self) -> None:
        # Not asyncio's server, which on Windows stops listening if a caller hangs up too soon.
        while True:
            try:
                outer, (ip, *_) = await asyncio.get_running_loop().sock_accept(self._listening)
                self._open(outer, ip)
            except OSError:
                await asyncio.sleep(0.01)

    def _open(self, outer: socket.socket, ip: str) -> None:
        with contextlib.ExitStack() as undo:
            undo.enter_context(outer)
            inner = undo.enter_context(socket.socket())
            inner.bind((LOOPBACK, 0))
            for end in (outer, inner):
                end.setblocking(False)
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            port = inner.getsockname()[1]
            undo.callback(self._lines.pop, port)
            self._lines[port] = line = _Line(ip, asyncio.create_task(self._carry(outer, inner)))
            release = undo.pop_all()
        line.task.add_done_callback(lambda _task: release.close())

    async def _carry(self, outer: socket.socket, inner: socket.socket) -> None:
        try:
            await asyncio.get_running_loop().sock_connect(inner, (LOOPBACK, self._inner_port))
        except OSError:
            return
        ways = [asyncio.create_task(_pump(*ends)) for ends in ((outer, inner), (inner, outer))]
        try:
            await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
            # Closing with bytes unread resets the connection, and the other end may lose a goodbye.
            await asyncio.wait(ways, timeout=_PARTING)
        finally:
            for way in ways:
                way.cancel()
            await asyncio.wait(ways)


async def _pump(source: socket.socket, sink: socket.socket) -> None:
    """It reads no faster than `sink` takes, so ZeroMQ's own bounds on its queues still hold."""
    loop = asyncio.get_running_loop()
    with contextlib.suppress(OSError):
        while data := await loop.sock_recv(source, _CHUNK):
            await loop.sock_sendall(sink, data)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)
