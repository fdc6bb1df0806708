"""A TCP port that bounds its connections, whatever protocol is spoken over them."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from typing import cast

from .limits import ARRIVAL, MAX_CONNECTIONS, MAX_UNSENT, TRAFFIC, Allowance


def keep_quiet(library: str) -> None:
    """Junk on a port is no news, and would be printed over the host's own screen."""
    logger = logging.getLogger(library)
    logger.handlers, logger.propagate = [logging.NullHandler()], False


class Connection(asyncio.Protocol):
    """Stands between a socket and the protocol that speaks over it."""

    def __init__(self, inner: asyncio.Protocol, others: list["Connection"]) -> None:
        self._inner, self._others = inner, others
        self._allowance = Allowance(TRAFFIC)
        self._deadline: asyncio.TimerHandle | None = None
        self.writable = asyncio.Event()
        self.writable.set()

    @property
    def is_settled(self) -> bool:
        return self._deadline is None

    def settle(self) -> None:
        """A guest is using it, so it may stay."""
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None

    def abort(self) -> None:
        if self in self._others:
            self._others.remove(self)
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MAX_UNSENT)
        self.peer = transport.get_extra_info("peername") or ("", 0)
        self._deadline = asyncio.get_running_loop().call_later(ARRIVAL, self.abort)
        self._others.append(self)
        self._inner.connection_made(transport)
        if len(self._others) > MAX_CONNECTIONS:
            # The one that has had longest to settle and has not; at worst, the newcomer.
            next(other for other in self._others if not other.is_settled).abort()

    def data_received(self, data: bytes) -> None:
        if self._allowance.spend(len(data), time.monotonic()):
            self._inner.data_received(data)
        else:
            self.abort()

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self.writable.clear()
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self.writable.set()
        self._inner.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        self.settle()
        self.writable.set()
        if self in self._others:
            self._others.remove(self)
        self._inner.connection_lost(error)


class Port:
    def __init__(self, listening: socket.socket) -> None:
        self.number: int = listening.getsockname()[1]
        self._socket = listening
        self._connections: list[Connection] = []
        self._server: asyncio.Server | None = None

    @property
    def has_guests(self) -> bool:
        return any(connection.is_settled for connection in self._connections)

    async def serve(self, protocol: Callable[[], asyncio.Protocol]) -> asyncio.Server:
        self._server = await asyncio.get_running_loop().create_server(
            lambda: Connection(protocol(), self._connections), sock=self._socket
        )
        return self._server

    def connection_from(self, peer: object) -> Connection | None:
        return next((each for each in self._connections if each.peer == peer), None)

    def stop_listening(self) -> None:
        (self._server or self._socket).close()

    def close(self) -> None:
        self.stop_listening()
        for connection in list(self._connections):
            connection.abort()
