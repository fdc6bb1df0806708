"""What the state machines need of a network."""

from collections import deque
from collections.abc import Set
from typing import Protocol

from ..protocol.address import Address


class Wire(Protocol):
    def send(self, key: str, message: bytes) -> None:
        """Never blocks. The message may be lost."""

    def cut(self, key: str) -> None:
        """Drops the connection, and turns that key away for a few seconds."""


class Network(Wire, Protocol):
    """What arrives is passed to the node's `from_peer`, `from_host` and `from_probe`."""

    def listen(self, ip: str, port: int) -> int:
        """On `port` if it is free, else on another, which is returned. Raises `Failure`."""

    def stop_listening(self) -> None: ...

    def dial(self, host: Address | None) -> None:
        """Connects to `host` and to no other. Asked again, it keeps any attempt that is under way
        and adds one: the first to be answered stays."""

    def tell_host(self, message: bytes) -> None: ...

    def probe(self, addresses: Set[Address], message: bytes) -> None:
        """Sends to each of these, and forgets any others."""

    def tell_probed(self, address: Address, message: bytes) -> None: ...


class Switch:
    """The host's wire: to the peer beside it, or out to the network."""

    def __init__(
        self, own_key: str, inside: deque[tuple[bool, bytes]], network: Network | None
    ) -> None:
        self._own_key = own_key
        self._inside = inside
        self._network = network

    def send(self, key: str, message: bytes) -> None:
        if key == self._own_key:
            self._inside.append((False, message))
        elif self._network:
            self._network.send(key, message)

    def cut(self, key: str) -> None:
        if self._network:
            self._network.cut(key)
