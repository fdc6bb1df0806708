"""ZeroMQ sockets on the event loop, without the cost of a future for each message."""

import asyncio
import contextlib
import enum
import itertools
import struct
import time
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
_monitors = itertools.count()

CONNECT = 2.0  # seconds for TCP to connect, after which starting again is quicker than its back-off


def new_socket(context: zmq.Context[Socket], kind: int) -> Socket:
    socket = context.socket(kind)
    socket.linger = _LINGER_MS
    socket.maxmsgsize = MAX_MESSAGE
    socket.sndhwm = socket.rcvhwm = QUEUE
    socket.handshake_ivl = int(HANDSHAKE * 1000)
    return socket


def monitor_of(socket: Socket, events: int) -> Socket:
    name = f"inproc://monitor-{next(_monitors)}"
    socket.monitor(name, events)
    monitor: Socket = socket.context.socket(zmq.PAIR)
    monitor.rcvhwm = 0  # a full monitor would stop ZeroMQ's thread, and every connection with it
    monitor.connect(name)
    return monitor


def next_event(monitor: Socket) -> tuple[int, int]:
    """The event, and its descriptor or error."""
    event, value = struct.unpack("=HI", monitor.recv_multipart()[0])
    return event, value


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


class Stage(enum.Enum):
    CALLING = enum.auto()  # no TCP connection
    SHAKING_HANDS = enum.auto()
    OPEN = enum.auto()


_STAGE_AFTER: dict[int, Stage] = {
    zmq.EVENT_CONNECTED: Stage.SHAKING_HANDS,
    zmq.EVENT_HANDSHAKE_SUCCEEDED: Stage.OPEN,
    zmq.EVENT_DISCONNECTED: Stage.CALLING,
    zmq.EVENT_CLOSED: Stage.CALLING,  # TCP did not connect
}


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
        self.began = time.monotonic()
        self.stage = Stage.CALLING
        self.on_break: Callable[[Stage], None] | None = None  # given the stage that was reached
        self._socket = socket = new_socket(context, zmq.DEALER)
        socket.curve_serverkey = table.public.encode()
        socket.curve_publickey, socket.curve_secretkey = own.public.encode(), own.secret.encode()
        socket.ipv6 = ":" in address.host
        socket.immediate = True  # or what was queued offline would reach a restarted host
        socket.connect_timeout = int(CONNECT * 1000)
        socket.reconnect_ivl, socket.reconnect_ivl_max = 100, 500
        self._channel = Channel(socket, lambda: received(socket.recv()))
        self._monitor = Channel(monitor_of(socket, sum(_STAGE_AFTER)), self._track)
        # An address that this machine cannot use is one where nobody answers.
        with contextlib.suppress(zmq.ZMQError):
            socket.connect(endpoint(address))

    def send(self, message: bytes) -> None:
        """Of the messages that cannot leave now, only the latest is kept for when they can."""
        try:
            self._socket.send(message, DONTWAIT)
            self._channel.on_writable = None
        except zmq.Again:
            self._channel.on_writable = lambda: self.send(message)
        self._channel.recheck()

    def close(self, *, linger: bool = False) -> None:
        """With `linger`, what was just sent has a moment to leave."""
        if not linger:
            self._socket.linger = 0
        self._socket.disable_monitor()
        self._monitor.close()
        self._channel.close()

    def _track(self) -> None:
        event, _ = next_event(self._monitor.socket)
        reached, self.stage = self.stage, _STAGE_AFTER.get(event, self.stage)
        if self.on_break and self.stage is Stage.CALLING:
            self.on_break(reached)
