"""First contact: a cause is named only when it is known, and silence is tried again."""

import asyncio
import contextlib
import errno
import http.server
import os
import socket
import threading

import pytest

from istanbul.net.protocol.address import Address
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.transport import channel, names, permission, probe
from tests.helpers.sessions import LOOPBACK, eventually, hosting, live, opened, reserved_port


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(probe, "GRACE", 0)
    monkeypatch.setattr(probe, "_PAUSE", 0.01)
    monkeypatch.setattr(permission, "ASKS", False)


async def cause_at(address, patience=None):
    with pytest.raises(Failure) as raised:
        await probe.probe(address, "", patience)
    assert raised.value.address == str(address)
    return raised.value.cause


@contextlib.asynccontextmanager
async def probing(address):
    task = asyncio.create_task(probe.probe(address, "", None))
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


def resolve_to(monkeypatch, *ips):
    found = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (ip, 0)) for ip in ips]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *arguments, **options: found)


@live
async def test_a_refusal_needs_no_patience():
    with reserved_port() as port:
        address = Address(LOOPBACK, port)
    # Let go first: not every system refuses a connection to a port that is bound.
    assert await cause_at(address) is Cause.NOBODY_THERE


@live
async def test_silence_is_nobody_there_once_patience_runs_out():
    with socket.create_server((LOOPBACK, 0)) as silent:
        assert await cause_at(Address(*silent.getsockname()), 0.2) is Cause.NOBODY_THERE


@pytest.mark.parametrize(
    ("error", "known"),
    [(errno.ENETUNREACH, True), (errno.EHOSTUNREACH, False), (errno.ETIMEDOUT, False)],
)
@live
async def test_no_route_is_known_but_an_unreachable_host_is_silence(monkeypatch, error, known):
    tries = []

    async def fail(*address):
        tries.append(address)
        raise OSError(error, "")

    monkeypatch.setattr(asyncio, "open_connection", fail)
    with reserved_port() as port:
        async with probing(Address(LOOPBACK, port)) as task:
            await eventually(lambda: task.done() or len(tries) > 5)
            assert task.done() == known


@pytest.mark.parametrize(
    "answer",
    [b"", b"220\n", b"\xff" + bytes(8) + b"\x7f\x03\x01NULL".ljust(55, b"\0")],
    ids=["hangs up", "a short banner", "ZeroMQ without encryption"],
)
@live
async def test_another_program_is_named_as_such(server, answer):
    async def handle(reader, writer):
        if answer:
            writer.write(answer)
            await reader.read()
        writer.close()

    async with server(handle) as address:
        assert await cause_at(address) is Cause.NOT_A_TABLE


@live
async def test_a_web_server_is_made_to_answer():
    class Handler(http.server.BaseHTTPRequestHandler):
        def handle(self):
            with contextlib.suppress(ConnectionError):
                super().handle()

    with http.server.ThreadingHTTPServer((LOOPBACK, 0), Handler) as web:
        threading.Thread(target=web.serve_forever, args=(0.01,), daemon=True).start()
        try:
            assert await cause_at(Address(*web.server_address)) is Cause.NOT_A_TABLE
        finally:
            web.shutdown()


@pytest.mark.parametrize("through", [slice(2), slice(-2, None)], ids=["the first", "a later one"])
@live
async def test_a_slow_table_is_reached_by_whichever_attempt_gets_through(relay, through):
    host = await opened(hosting())
    async with relay(host.addresses[0]) as (address, links), probing(address) as task:
        await eventually(lambda: len(links) > 5)
        for link in links[through]:  # one of the two may be the plain look at the greeting
            link.release()
        assert (await task)[1].table == host.table.id


@pytest.mark.parametrize("greeting", [b"", probe._GREETING[:10], probe._GREETING])
@live
async def test_a_handshake_that_the_host_gives_up_names_no_cause(server, monkeypatch, greeting):
    monkeypatch.setattr(probe, "_AT_ONCE", 0.02)
    given_up = []

    async def handle(reader, writer):
        writer.write(greeting)
        asyncio.get_running_loop().call_later(0.03, lambda: given_up.append(writer.close()))

    async with server(handle) as address, probing(address) as task:
        await eventually(lambda: task.done() or len(given_up) > 12)
        assert not task.done()


@live
async def test_a_handshake_that_the_guest_gives_up_names_no_cause(server, monkeypatch):
    monkeypatch.setattr(probe, "_AT_ONCE", 0.02)
    monkeypatch.setattr(channel, "HANDSHAKE", 0.03)
    given_up = []

    async def handle(reader, writer):
        writer.write(probe._GREETING)
        given_up.append(await reader.read())

    async with server(handle) as address, probing(address) as task:
        await eventually(lambda: task.done() or len(given_up) > 12)
        assert not task.done()


@live
async def test_attempts_that_break_together_are_not_a_wrong_password(server):
    writers = []

    async def handle(reader, writer):
        writers.append(writer)
        writer.write(probe._GREETING)

    async with server(handle) as address, probing(address) as task:
        await eventually(lambda: len(writers) > 5)
        for writer in writers:
            writer.close()
        await eventually(lambda: task.done() or len(writers) > 12)
        assert not task.done()


@live
async def test_a_refusal_at_one_address_does_not_hide_a_slow_table_at_another(relay, monkeypatch):
    host = await opened(hosting())
    async with relay(host.addresses[0]) as (address, links):
        resolve_to(monkeypatch, "::1", LOOPBACK)
        async with probing(Address("ada.test", address.port)) as task:
            await eventually(lambda: task.done() or len(links) > 5)
            links[0].release()
            assert (await task)[0] == address


@live
async def test_a_look_up_that_timed_out_is_made_again(monkeypatch):
    def time_out(*arguments, **options):
        resolve_to(monkeypatch, LOOPBACK)
        raise socket.gaierror(socket.EAI_AGAIN, "")

    monkeypatch.setattr(names, "_SLOWLY", 0)
    monkeypatch.setattr(socket, "getaddrinfo", time_out)
    assert await names.resolve("ada.test", None) == [LOOPBACK]


@pytest.mark.parametrize(
    ("silent", "found"),
    [(socket.AF_INET6, LOOPBACK), (socket.AF_INET, "::1")],
    ids=["IPv6", "IPv4"],
)
@live
async def test_one_familys_silence_does_not_hold_up_the_others_answer(monkeypatch, silent, found):
    over = threading.Event()

    def look_up(host, port, family=socket.AF_UNSPEC, *rest, **options):
        if family in (silent, socket.AF_UNSPEC):
            over.wait()
        return [(family, socket.SOCK_STREAM, 0, "", (found, 0))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setitem(names._HEAD_START, socket.AF_INET6, 0.01)
    try:
        assert await names.resolve("ada.local", None) == [found]
    finally:
        over.set()


@pytest.mark.parametrize("first", [errno.EHOSTUNREACH, errno.ETIMEDOUT], ids=["denied", "lost"])
@live
async def test_macos_denial_of_the_local_network_is_told_from_lost_packets(monkeypatch, first):
    tries = []

    async def fail(*address):
        tries.append(address)
        raise OSError(errno.EHOSTUNREACH if tries[1:] else first, "")

    monkeypatch.setattr(permission, "ASKS", True)
    monkeypatch.setattr(asyncio, "open_connection", fail)
    with reserved_port() as port:
        async with probing(Address(LOOPBACK, port)) as task:
            await eventually(lambda: task.done() or len(tries) > 5)
            assert task.done() == (first == errno.EHOSTUNREACH)
            if task.done():
                assert task.exception().cause is Cause.LAN_DENIED
                assert task.exception().detail == os.strerror(errno.EHOSTUNREACH)
