"""A node's `Network`, over ZeroMQ."""

import functools
import time
from collections.abc import Callable, Iterable, Set

import zmq

from ..machine.node import Node
from ..protocol.address import Address
from ..protocol.limits import REDIAL
from ..protocol.notice import Notice
from ..storage.keys import Key, table_key, throwaway_key
from .call import Call
from .channel import Socket
from .discovery import Beacon
from .listener import Listener


class Sockets:
    def __init__(self, own: Key, secret: str) -> None:
        """`secret` is the table's. Nothing is heard until `attach`."""
        self._own = own
        self._table = table_key(secret)
        self._context: zmq.Context[Socket] = zmq.Context()
        self._listener: Listener | None = None
        self._beacon: Beacon | None = None
        self._host: Call | None = None
        self._probes: dict[Address, Call] = {}

    def attach(
        self, node: Node, notify: Callable[[], None], notice: Callable[[], Notice | None]
    ) -> None:
        """`notify` is called after each message given to the node."""
        self._node, self._notify, self._notice = node, notify, notice

    def bind(self, ip: str, ports: Iterable[int]) -> int:
        """Raises `Failure` unless one of `ports` is free."""
        self._listener = Listener(ip, ports, self._table, self._from_peer)
        self._beacon = Beacon(ip, lambda: self._notice())
        return self._listener.port

    def listen(self, ip: str, port: int) -> int:
        return self.bind(ip, (port, 0))

    def stop_listening(self) -> None:
        if self._listener and self._beacon:
            self._beacon.close()
            self._listener.close()
        self._listener = self._beacon = None

    def send(self, key: str, message: bytes) -> None:
        if self._listener:
            self._listener.send(key, message)

    def cut(self, key: str) -> None:
        if self._listener:
            self._listener.cut(key)

    def dial(self, host: Address | None) -> None:
        if self._host and self._host.address == host:
            self._host.try_again()
            return
        if self._host:
            self._host.close(linger=True)
        self._host = host and Call(
            self._context, host, lambda: self._own, self._table, self._from_host
        )

    def tell_host(self, message: bytes) -> None:
        if self._host:
            self._host.send(message)

    def probe(self, addresses: Set[Address], message: bytes) -> None:
        for address in self._probes.keys() - addresses:
            self._probes.pop(address).close()
        for address in addresses - self._probes.keys():
            # Not the player's own key, or the host would answer here what is meant for the player.
            answer = functools.partial(self._from_probe, address)
            self._probes[address] = Call(self._context, address, throwaway_key, self._table, answer)
        for call in self._probes.values():
            if call.waited > REDIAL:
                call.try_again()
            call.send(message)

    def tell_probed(self, address: Address, message: bytes) -> None:
        if call := self._probes.get(address):
            call.send(message)

    def tick(self) -> None:
        self._own.keep()
        if self._listener:
            self._listener.tick()
        if self._host:
            self._host.tick()

    def close(self) -> None:
        self.dial(None)
        self.probe(set(), b"")
        self.stop_listening()
        self._context.term()
        self._own.keep()
        self._own.release()

    def _from_peer(self, key: str, ip: str, message: bytes) -> None:
        self._node.from_peer(key, ip, message, time.monotonic())
        self._notify()

    def _from_host(self, message: bytes) -> None:
        self._node.from_host(message, time.monotonic())
        self._notify()

    def _from_probe(self, address: Address, message: bytes) -> None:
        self._node.from_probe(address, message, time.monotonic())
        self._notify()
