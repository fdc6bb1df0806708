"""ZeroMQ sockets on the event loop, without the cost of a future for each message."""

import asyncio
from collections.abc import Callable

import zmq

from ..protocol.address import Address
from ..protocol.limits import HANDSHAKE, MAX_MESSAGE, QUEUE
from ..storage.keys import Key

Socket = zmq.Socket[bytes]

# As plain integers: arithmetic on pyzmq's enums costs more than the calls that they are for.
DONTWAIT = int(zmq.DONTWAIT)
_EVENTS, _READABLE, _WRITABLE = int(zmq.EVENTS), int(zmq.POLLIN), int(zmq.POLLOUT)

_BURST = 32  # messages read before the rest of the loop gets its turn
_LINGER_MS = 200  # for a goodbye


def new_socket(context: zmq.Context[Socket], kind: int) -> Socket:
    socket = context.socket(kind)
    socket.linger = _LINGER_MS
    socket.maxmsgsize = MAX_MESSAGE
    socket.sndhwm = socket.rcvhwm = QUEUE
    socket.handshake_ivl = int(HANDSHAKE * 1000)
    return socket


def monitor_of(socket: Socket, events: int) -> Socket:
    name = f"inproc://monitor-{socket.underlying}"
    socket.monitor(name, events)
    monitor: Socket = socket.context.socket(zmq.PAIR)
    monitor.rcvhwm = 0  # a full monitor would stop ZeroMQ's thread, and every connection with it
    monitor.connect(name)
    return monitor


def endpoint(address: Address) -> str:
    return f"tcp://{address}"


class Channel:
    """Calls `read` for each message that arrives on a socket, which it owns."""

    def __init__(self, socket: Socket, read: Callable[[], None]) -> None:
        self.socket = socket
        self.on_writable: Callable[[], None] | None = None  # called once
        self._read = read
        self._loop = asyncio.get_running_loop()
        self._descriptor = socket.fileno()
        self._due = self._closed = False
        self._loop.add_reader(self._descriptor, self.drain)
        self.recheck()

    def recheck(self) -> None:
        """Needed after each send, which can swallow the descriptor's only signal."""
        if not self._due:
            self._due = True
            self._loop.call_soon(self.drain)

    def drain(self) -> None:
        self._due = True
        try:
            emptied = any(self._closed or not self._step() for _ in range(_BURST))
        except BaseException:
            self._loop.call_soon(self.drain)
            raise
        self._due = False
        if not emptied:
            self.recheck()

    def _step(self) -> bool:
        events: int = self.socket.get(_EVENTS)  # type: ignore[assignment]
        if self.on_writable and events & _WRITABLE:
            write, self.on_writable = self.on_writable, None
            write()
        elif events & _READABLE:
            self._read()
        else:
            return False
        return True

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._loop.remove_reader(self._descriptor)
            self.socket.close()


class Dialer:
    """A connection to a table, remade by itself whenever it breaks."""

    def __init__(
        self,
        context: zmq.Context[Socket],
        address: Address,
        own: Key,
        table: Key,
        received: Callable[[bytes], None],
    ) -> None:
        self.socket = socket = new_socket(context, zmq.DEALER)
        socket.curve_serverkey = table.public.encode()
        socket.curve_publickey, socket.curve_secretkey = own.public.encode(), own.secret.encode()
        socket.ipv6 = ":" in address.host
        socket.immediate = True  # or what was queued offline would reach a restarted host
        socket.connect_timeout = 2000
        socket.reconnect_ivl, socket.reconnect_ivl_max = 100, 500
        self._channel = Channel(socket, lambda: received(socket.recv()))
        self._address = address

    def connect(self) -> None:
        try:
            self.socket.connect(endpoint(self._address))
        except zmq.ZMQError:
            return  # an address that this machine cannot use is one where nobody answers

    def send(self, message: bytes) -> None:
        """Of the messages that cannot leave now, only the latest is kept for when they can."""
        try:
            self.socket.send(message, DONTWAIT)
            self._channel.on_writable = None
        except zmq.Again:
            self._channel.on_writable = lambda: self.send(message)
        self._channel.recheck()

    def close(self) -> None:
        self._channel.close()
