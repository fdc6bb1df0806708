"""On loopback, where other tests' tables may show too. `test_namespaces` has the LAN."""

import contextlib
import socket
from unittest import mock

import pytest

from istanbul.net.transport import discovery
from istanbul.net.transport.discovery import browse, find_tables
from tests.helpers.sessions import LOOPBACK, eventually, hosting, join, live, opened


@pytest.fixture
def traffic(monkeypatch):
    """Where discovery binds and where it sends. Nothing but loopback is let through."""
    seen = {"bind": [], "sendto": []}

    class Watched(socket.socket):
        def bind(self, address):
            if self.type == socket.SOCK_DGRAM:
                seen["bind"].append(address[0])
            assert address[0] == LOOPBACK
            super().bind(address)

        def sendto(self, datagram, address):
            seen["sendto"].append(address[0])
            assert address[0] == LOOPBACK
            super().sendto(datagram, address)

    monkeypatch.setattr(socket, "socket", Watched)
    return seen


async def listed(tables, condition):
    async for found in tables:
        if condition(notices := {table.address: table.notice for table in found}):
            return notices
    return None


@live
async def test_several_tables_on_one_machine_are_listed_live(monkeypatch):
    monkeypatch.setattr(discovery, "_FORGET", 0.4)
    first, second = await opened(hosting(2)), await opened(hosting(4, password="sesame"))
    a, b = first.addresses[0], second.addresses[0]
    async with contextlib.aclosing(browse()) as tables:
        notices = await listed(tables, lambda notices: {a, b} <= notices.keys())
        facts = [(n.host_name, n.free_seats, n.round, n.password) for n in (notices[a], notices[b])]
        assert facts == [("Ada", 1, 0, False), ("Ada", 3, 0, True)]
        await opened(join(a, "Ben"))
        first.controls.start()
        await second.close()
        await listed(tables, lambda now: b not in now and a in now and now[a].round == 1)


@live
async def test_a_loopback_table_stays_off_the_lan_and_says_nothing_unasked(monkeypatch, traffic):
    monkeypatch.delenv("ISTANBUL_DISCOVERY")
    monkeypatch.setattr(discovery, "LOOPBACK_PORTS", [0])  # where no other test will ask
    host = await opened(hosting())
    await opened(join(host.addresses[0], "Ben"))
    host.controls.start()
    with mock.patch.object(host._node, "tick", wraps=host._node.tick) as tick:
        await eventually(lambda: tick.call_count > 4)
    assert traffic == {"bind": [LOOPBACK], "sendto": []}

    [port] = host._sockets._beacon._ports
    monkeypatch.setattr(discovery, "LOOPBACK_PORTS", [port._socket.getsockname()[1]])
    seeker = discovery._Seeker(lan=False)
    with contextlib.closing(seeker):
        seeker.ask()
        await eventually(seeker.tables)
    assert traffic["sendto"] == [LOOPBACK] * 2  # the question, and one answer


@live
async def test_a_search_kept_to_loopback_sends_nowhere_else(traffic):
    await find_tables(0.01)
    assert set(traffic["bind"]) == set(traffic["sendto"]) == {LOOPBACK}


@live
async def test_with_discovery_off_only_a_typed_address_works(monkeypatch, traffic):
    monkeypatch.setenv("ISTANBUL_DISCOVERY", "off")
    host = await opened(hosting())
    assert await find_tables(0.01) == []
    assert (await opened(join(host.addresses[0], "Ben"))).seats == (1,)
    assert traffic == {"bind": [], "sendto": []}


@live
async def test_stray_datagrams_do_not_stop_a_table_being_found():
    host = await opened(hosting())
    [port] = host._sockets._beacon._ports
    with socket.socket(type=socket.SOCK_DGRAM) as stray:
        for datagram in (b"", b"\x91" * 1000, bytes(8000)):
            stray.sendto(datagram, port._socket.getsockname())
    async with contextlib.aclosing(browse()) as tables:
        assert await listed(tables, lambda notices: host.addresses[0] in notices)
