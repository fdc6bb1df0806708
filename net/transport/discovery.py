"""Finds the tables on the local network. $ISTANBUL_DISCOVERY may be `loopback` or `off`.

A seeker broadcasts a query on every interface, and each table answers it directly. Loopback has no
broadcast on macOS or Windows, so each table also takes one of a few loopback ports for itself.
"""

import asyncio
import contextlib
import os
import socket
import sys
import time
from collections.abc import AsyncGenerator, Callable
from typing import NamedTuple

from ..protocol.address import LOOPBACK, Address, is_loopback
from ..protocol.codec import pack
from ..protocol.failures import Failure
from ..protocol.notice import DISCOVERY_PORT, MAX_DATAGRAM, QUERY, Notice, parse_notice, parse_query
from .permission import note_broadcast, search_was_denied

LOOPBACK_PORTS = range(DISCOVERY_PORT - 32, DISCOVERY_PORT)

_FIRST_LOOK = 0.15  # seconds
_INTERVAL = 0.5
_FORGET = 3.0
_MAX_TABLES = 100

Sender = tuple[str, int]


class Found(NamedTuple):
    address: Address
    notice: Notice


def _scope() -> str:
    return os.environ.get("ISTANBUL_DISCOVERY", "").strip().lower()


def discovery_is_off() -> bool:
    return _scope() == "off"


def _reaches_lan() -> bool:
    return _scope() not in ("off", "loopback")


async def browse() -> AsyncGenerator[list[Found]]:
    """Yields the tables after a moment, even if none, then at each change. Cancel it to stop."""
    with contextlib.closing(_Seeker(lan=True)) as seeker:
        shown = None
        while True:
            seeker.ask()
            await asyncio.sleep(_FIRST_LOOK)
            if (news := (seeker.tables(), search_was_denied())) != shown:
                shown = news
                yield list(news[0])
            await asyncio.sleep(_INTERVAL - _FIRST_LOOK)


async def find_tables(seconds: float = 0.7, *, lan: bool = True) -> list[Found]:
    """Without `lan`, only those on this machine."""
    with contextlib.closing(_Seeker(lan=lan)) as seeker:
        for _ in range(3):  # broadcasts are often lost on Wi-Fi
            seeker.ask()
            await asyncio.sleep(seconds / 3)
        return seeker.tables()


class _Port:
    """A UDP socket on the loop. Discovery is a convenience, so its errors are only silence."""

    def __init__(
        self, address: Sender, received: Callable[["_Port", bytes, Sender], None], *options: int
    ) -> None:
        """Raises `OSError` if the address cannot be bound."""
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._received = received
        try:
            for option in options:
                self._socket.setsockopt(socket.SOL_SOCKET, option, 1)
            self._socket.setblocking(False)
            self._socket.bind(address)
        except OSError:
            self._socket.close()
            raise
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(self._socket, self._read)

    def send(self, datagram: bytes, to: Sender) -> OSError | None:
        try:
            self._socket.sendto(datagram, to)
        except OSError as error:
            return error
        return None

    def close(self) -> None:
        self._loop.remove_reader(self._socket)
        self._socket.close()

    def _read(self) -> None:
        with contextlib.suppress(OSError, Failure):
            self._received(self, *self._socket.recvfrom(MAX_DATAGRAM + 1))


class Beacon:
    """Answers queries for a table bound to `ip`. It never speaks first."""

    def __init__(self, ip: str, notice: Callable[[], Notice | None]) -> None:
        self._notice = notice
        self._ports: list[_Port] = []
        for port in () if discovery_is_off() else LOOPBACK_PORTS:
            with contextlib.suppress(OSError):
                self._ports.append(_Port((LOOPBACK, port), self._answer))
                break
        if _reaches_lan() and not is_loopback(ip):
            shared = [socket.SO_REUSEADDR]
            if sys.platform == "darwin":
                shared.append(socket.SO_REUSEPORT)
            with contextlib.suppress(OSError):
                self._ports.append(_Port(("", DISCOVERY_PORT), self._answer, *shared))

    def close(self) -> None:
        for port in self._ports:
            port.close()

    def _answer(self, port: _Port, datagram: bytes, sender: Sender) -> None:
        parse_query(datagram)
        if notice := self._notice():
            port.send(pack(notice), sender)


class _Seeker:
    def __init__(self, *, lan: bool) -> None:
        self._lan = lan and _reaches_lan()
        self._heard: dict[tuple[str, int, str], tuple[Found, float]] = {}
        self._port: _Port | None = None
        if not discovery_is_off():
            with contextlib.suppress(OSError):
                ip = "" if self._lan else LOOPBACK
                self._port = _Port((ip, 0), self._note, socket.SO_BROADCAST)

    def ask(self) -> None:
        if self._port:
            sent = {to: self._port.send(QUERY, to) for to in _targets(lan=self._lan)}
            note_broadcast([error for (ip, _), error in sent.items() if ip != LOOPBACK])

    def tables(self) -> list[Found]:
        now = time.monotonic()
        self._heard = {key: news for key, news in self._heard.items() if now - news[1] < _FORGET}
        return [found for found, _ in self._heard.values()]

    def close(self) -> None:
        if self._port:
            self._port.close()

    def _note(self, port: _Port, datagram: bytes, sender: Sender) -> None:
        notice = parse_notice(datagram)
        address = Address(notice.ip or sender[0], notice.port)
        table = notice.table, notice.port, notice.life
        # A table answers on each interface that it shares with this machine: the first is kept.
        earlier = self._heard.get(table)
        if earlier[0].address == address if earlier else len(self._heard) < _MAX_TABLES:
            self._heard[table] = Found(address, notice), time.monotonic()


def _targets(*, lan: bool) -> list[Sender]:
    targets = [(LOOPBACK, port) for port in LOOPBACK_PORTS]
    if lan:
        from .interfaces import interfaces

        networks = dict.fromkeys(interface.network for interface in interfaces())
        targets += [
            (str(n.broadcast_address), DISCOVERY_PORT) for n in networks if n.prefixlen < 31
        ]
    return targets
