"""The host's one TCP port: encrypts, tells who is speaking, and sheds bad connections."""

import contextlib
import errno
import ipaddress
import socket as sockets
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import zmq
from zmq.utils import z85

from ..protocol.address import LOOPBACK, Address
from ..protocol.failures import Failure
from ..protocol.limits import BANNED, HANDSHAKE, IDLE, INBOX, MAX_CONNECTIONS, SLEPT
from ..storage.keys import Key
from .channel import DONTWAIT, Channel, Socket, endpoint, monitor_of, new_socket, next_event
from .ports import bound_socket, cannot_bind
from .relay import Relay

RELAYED = sys.platform == "win32"  # `relay.py` says why

_MORE = DONTWAIT | int(zmq.SNDMORE)
_ACCEPTED = int(zmq.EVENT_ACCEPTED)


@dataclass(slots=True)
class _Connection:
    descriptor: int
    heard: float
    key: str = ""  # these three are known from its first message
    ip: str = ""
    route: bytes = b""


class Listener:
    def __init__(
        self, ip: str, ports: Iterable[int], table: Key, received: Callable[[str, str, bytes], None]
    ) -> None:
        """Binds the first free one of `ports`, where 0 is any. Raises `Failure`.

        `received` is given each message with its sender's key and IP address.
        """
        _allow_descriptors()
        self._received = received
        self._connections: dict[int, _Connection] = {}
        self._by_route: dict[bytes, _Connection] = {}
        self._by_key: dict[str, _Connection] = {}
        self._banned: dict[str, float] = {}  # until when
        self._ticked = time.monotonic()
        self._relay: Relay | None = None
        self._own_port = 0  # ZeroMQ's, which is the table's unless there is a relay
        self._context: zmq.Context[Socket] = zmq.Context()

        gate = self._context.socket(zmq.REP)
        gate.linger = 0
        gate.bind("inproc://zeromq.zap.01")
        self._socket = socket = new_socket(self._context, zmq.ROUTER)
        socket.curve_server, socket.curve_secretkey = True, table.secret.encode()
        socket.zap_domain = b"istanbul"  # RFC 27 asks the gate only about a socket that has one
        socket.router_mandatory = True
        socket.backlog = MAX_CONNECTIONS
        socket.rcvhwm = INBOX
        monitor = monitor_of(socket, zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED)
        self._gate = Channel(gate, self._authenticate)
        self._monitor = Channel(monitor, self._track)
        self._channel = Channel(socket, self._read)
        try:
            self.port = self._bind_relay(ip, ports) if RELAYED else self._bind(ip, ports)
        except Failure:
            self.close()
            raise

    def send(self, key: str, message: bytes) -> None:
        """A reader that has stopped loses messages, and asks for what it lacks when it wakes."""
        connection = self._by_key.get(key)
        if connection:
            try:
                self._socket.send(connection.route, _MORE)
                self._socket.send(message, DONTWAIT)
            except zmq.ZMQError:
                pass
            self._channel.recheck()

    def cut(self, key: str) -> None:
        self._banned[key] = time.monotonic() + BANNED
        for connection in self._connections_of(key):
            self._hang_up(connection)

    def tick(self) -> None:
        now = time.monotonic()
        if now - self._ticked > SLEPT:  # the silence was this machine's own
            for connection in self._connections.values():
                connection.heard = now
        self._ticked = now
        if self._banned:
            self._banned = {key: until for key, until in self._banned.items() if until > now}
        for connection in list(self._connections.values()):
            if now - connection.heard > (IDLE if connection.key else 2 * HANDSHAKE):
                self._hang_up(connection)

    def close(self) -> None:
        self._socket.disable_monitor()
        for channel in (self._channel, self._monitor, self._gate):
            channel.close()
        self._context.term()
        if self._relay:
            self._relay.close()

    def _bind(self, ip: str, ports: Iterable[int]) -> int:
        self._socket.ipv6 = not ip or ":" in ip
        for port in ports:
            try:
                self._socket.bind(endpoint(Address(ip or "*", port)))
            except zmq.ZMQError as error:
                busy = error.errno in (zmq.EADDRINUSE, errno.EADDRINUSE)
                failure = cannot_bind(ip, port, error.strerror, busy=busy)
            else:
                self._own_port = int(self._socket.get_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
                return self._own_port
        raise failure

    def _bind_relay(self, ip: str, ports: Iterable[int]) -> int:
        inner_port = self._bind(LOOPBACK, [0])
        listening = bound_socket(ip, ports, both_families=True)
        self._relay = Relay(listening, inner_port)
        return int(listening.getsockname()[1])

    def _authenticate(self) -> None:
        """Admits any key. Answering at all is what makes ZeroMQ say whose each message is."""
        version, request, *_, credentials = self._gate.socket.recv_multipart()
        key = z85.encode(credentials)
        status = b"300" if key.decode() in self._banned else b"200"
        self._gate.socket.send_multipart([version, request, status, b"", key, b""])

    def _track(self) -> None:
        event, descriptor = next_event(self._monitor.socket)
        if earlier := self._connections.get(descriptor):
            self._forget(earlier)
        if event != _ACCEPTED:
            return
        self._connections[descriptor] = _Connection(descriptor, time.monotonic())
        if len(self._connections) > MAX_CONNECTIONS:
            # The one that has had longest to speak and has not; at worst, the newcomer.
            self._hang_up(next(c for c in self._connections.values() if not c.key))

    def _read(self) -> None:
        route = self._socket.recv()
        frame = self._socket.recv(copy=False)
        key: str = frame.get("User-Id")  # type: ignore[assignment]
        connection = self._by_route.get(route)
        # A client may choose its route, even one that was another's: only the key is proof.
        if not connection or connection.key != key:
            connection = self._introduce(route, key, frame)
        if frame.more:
            self._socket.recv_multipart(copy=False)
            self.cut(key)
        elif key not in self._banned:
            if connection:
                connection.heard = time.monotonic()
                self._by_key[key] = connection
            ip = connection.ip if connection else self._sender(frame)
            self._received(key, ip, frame.bytes)

    def _introduce(self, route: bytes, key: str, frame: zmq.Frame) -> _Connection | None:
        """None if the connection has closed since."""
        self._monitor.drain()
        if usurped := self._by_route.get(route):
            self._forget(usurped)
        connection = self._connections.get(frame.get(zmq.SRCFD))
        if connection:
            self._unroute(connection)
            connection.key, connection.ip, connection.route = key, self._sender(frame), route
            self._by_route[route] = self._by_key[key] = connection
        return connection

    def _unroute(self, connection: _Connection) -> None:
        if self._by_route.get(connection.route) is connection:
            del self._by_route[connection.route]
        if self._by_key.get(connection.key) is connection:
            del self._by_key[connection.key]

    def _forget(self, connection: _Connection) -> None:
        self._unroute(connection)
        self._connections.pop(connection.descriptor, None)
        # A peer that tried several connections keeps one, and not always the last to be heard.
        if connection.key and (others := self._connections_of(connection.key)):
            self._by_key.setdefault(connection.key, max(others, key=lambda other: other.heard))

    def _connections_of(self, key: str) -> list[_Connection]:
        return [connection for connection in self._connections.values() if connection.key == key]

    def _hang_up(self, connection: _Connection) -> None:
        """ZeroMQ cannot close one connection, but it notices when one is shut under it."""
        self._forget(connection)
        with contextlib.suppress(OSError), self._borrowed(connection.descriptor) as socket:
            if self._relay:
                self._relay.hang_up(socket.getpeername()[1])
            elif socket.getpeername():
                socket.shutdown(sockets.SHUT_RDWR)

    def _sender(self, frame: zmq.Frame) -> str:
        try:
            if self._relay:
                with self._borrowed(frame.get(zmq.SRCFD)) as socket:
                    ip = self._relay.sender(socket.getpeername()[1])
            else:
                ip = frame.get("Peer-Address")  # type: ignore[assignment]
            address = ipaddress.ip_address(ip)
        except (OSError, ValueError, zmq.ZMQError):
            return ""
        return str(getattr(address, "ipv4_mapped", None) or address)

    @contextlib.contextmanager
    def _borrowed(self, descriptor: int) -> Iterator[sockets.socket]:
        """Raises `OSError` if it has just been closed, or reused for something else."""
        socket = sockets.socket(fileno=descriptor)
        try:
            if socket.getsockname()[1:2] != (self._own_port,):
                raise OSError(errno.ENOTCONN, "not a connection to this table")
            yield socket
        finally:
            socket.detach()


def _allow_descriptors() -> None:
    """macOS starts a process with fewer than a full table needs."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < 2 * MAX_CONNECTIONS:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (2 * MAX_CONNECTIONS, hard))
