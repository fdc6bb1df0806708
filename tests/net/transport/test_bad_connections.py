"""Bad input on a table's real port, after each of which the game goes on."""

import asyncio
import contextlib
import sys
import time
from random import Random
from types import SimpleNamespace

import msgpack
import pytest
import zmq
import zmq.asyncio

from istanbul.net.protocol import limits
from istanbul.net.protocol.codec import pack
from istanbul.net.protocol.messages import Ask, Hello, Wish
from istanbul.net.storage import keys
from istanbul.net.transport import listener
from tests.helpers.sessions import (
    LOOPBACK,
    eventually,
    live,
    opened,
    play_turn,
    resume,
    table_of,
    watch,
)


@pytest.fixture(autouse=True, params=["relayed"] if listener.RELAYED else ["direct", "relayed"])
def each_way_of_listening(request, monkeypatch):
    monkeypatch.setattr(listener, "RELAYED", request.param == "relayed")


@contextlib.contextmanager
def client(session, key=None, **options):
    """Speaks CURVE to a table, as any other program could, and does not reconnect."""
    key = key or keys.throwaway_key()
    with zmq.asyncio.Context() as context, context.socket(zmq.DEALER) as socket:
        socket.curve_serverkey = keys.table_key("").public.encode()
        socket.curve_publickey, socket.curve_secretkey = key.public.encode(), key.secret.encode()
        for name, value in ({"linger": 0, "reconnect_ivl": -1} | options).items():
            setattr(socket, name, value)
        monitor = socket.get_monitor_socket(zmq.EVENT_DISCONNECTED)
        socket.connect(f"tcp://{session.addresses[0]}")
        try:
            yield socket, monitor.recv_multipart
        finally:
            socket.disable_monitor()
            monitor.close()


async def plays_on(ada, ben):
    for player in (ada, ben):
        await play_turn(player)
    assert (await opened(watch(ada.addresses[0], "Fan"))).game.round == ada.game.round > 1


async def hung_up(reader):
    with contextlib.suppress(ConnectionError):
        await reader.read()


@pytest.mark.parametrize(
    "data",
    [
        b"GET / HTTP/1.1\r\nHost: localhost\r\nUser-Agent: Mozilla/5.0\r\n\r\n",
        b"\x16\x03\x01\x02\x00" + bytes(512),
        b"\xff" + bytes(8) + b"\x7f\x03\x01NULL".ljust(55, b"\0"),
        b"\xff" + bytes(8) + b"\x7f\x03\x01CURVE".ljust(55, b"\0") + b"\x06" + b"\xff" * 99,
        Random(1).randbytes(100_000),
    ],
    ids=["a browser", "TLS", "no encryption", "a broken handshake", "noise"],
)
@live
async def test_stray_bytes_get_their_connection_closed_and_nothing_else(data):
    ada, ben = await table_of("Ben")
    reader, writer = await asyncio.open_connection(*ada.addresses[0])
    writer.write(data)
    await hung_up(reader)
    writer.close()
    await plays_on(ada, ben)


@live
async def test_half_open_connections_cannot_use_up_the_room(monkeypatch):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 10)
    monkeypatch.setattr("istanbul.net.transport.channel.HANDSHAKE", 600)
    monkeypatch.setattr(listener, "HANDSHAKE", 600)
    ada, ben = await table_of("Ben")
    connections = []
    for _ in range(30):
        connections.append(await asyncio.open_connection(*ada.addresses[0]))
        await connections[-1][0].readexactly(1)  # greeted, so they are accepted in this order
    for reader, _ in connections[:20]:
        await hung_up(reader)
    await plays_on(ada, ben)
    for _, writer in connections:
        writer.close()


@live
async def test_a_connection_that_never_speaks_is_closed(monkeypatch):
    ada, ben = await table_of("Ben")
    with client(ada) as (_, disconnected), monkeypatch.context() as patch:
        patch.setattr(listener, "HANDSHAKE", 0.1)
        await disconnected()
    await plays_on(ada, ben)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (msgpack.packb({"v": 99, "t": "hello"}), "wrong_version"),
        (b"\x91" * 4000, "malformed"),
        (pack(Hello("x" * 100_000, Wish.PLAY)), "malformed"),
    ],
    ids=["version", "nesting", "size"],
)
@live
async def test_a_bad_message_is_answered_with_a_refusal(message, cause):
    ada, ben = await table_of("Ben")
    with client(ada) as (socket, _):
        await socket.send(message)
        assert msgpack.unpackb(await socket.recv())["cause"] == cause
    await plays_on(ada, ben)


@pytest.mark.parametrize(
    "messages",
    [[[bytes(limits.MAX_MESSAGE + 1)]], [[b"x"] * 1000], [[pack(Ask())]] * 900],
    ids=["oversize", "many frames", "a flood"],
)
@live
async def test_abuse_gets_its_connection_cut(messages):
    ada, ben = await table_of("Ben")
    with client(ada) as (socket, disconnected):
        for frames in messages:
            with contextlib.suppress(zmq.Again):
                await socket.send_multipart(frames, zmq.DONTWAIT)
        await plays_on(ada, ben)
        await disconnected()


@live
async def test_a_reader_that_has_stopped_blocks_nobody_and_can_catch_up():
    ada, ben = await table_of("Ben")
    with client(ada, rcvhwm=1, rcvbuf=1 << 16) as (socket, _):
        await socket.send(pack(Hello("Sleeper", Wish.WATCH)))
        await ada.until(lambda: ada.table.spectators)
        port = ada._sockets._listener
        [key] = port._by_key.keys() - {ben.table.seats[1].key}
        for _ in range(1000):  # 50 MB, which no buffer on the way can hold
            port.send(key, pack(Hello("x" * 50_000, Wish.WATCH)))
        await plays_on(ada, ben)
        received = 0
        while (
            not (update := msgpack.unpackb(await socket.recv())).get("events", "").endswith("end")
        ):
            received += 1
            if not await socket.poll(200):  # asking after each message would be a flood
                await socket.send(pack(Hello("Sleeper", Wish.WATCH)))
        assert received < 500 and update["t"] == "update"


@live
async def test_taking_a_departed_players_route_gets_none_of_their_messages():
    ada, ben = await table_of("Ben")
    port = ada._sockets._listener
    key = ben.table.seats[1].key
    route = port._by_key[key].route
    ben._sockets.dial(None)
    await eventually(lambda: key not in port._by_key)
    with client(ada, routing_id=route) as (socket, _):
        await socket.send(pack(Ask()))
        await socket.recv()
        await play_turn(ada)
        await socket.send(pack(Ask()))
        assert msgpack.unpackb(await socket.recv())["t"] == "about"


@live
async def test_a_connection_that_falls_silent_is_closed(monkeypatch):
    ada, ben = await table_of("Ben")
    with client(ada) as (socket, disconnected), monkeypatch.context() as patch:
        await socket.send(pack(Hello("Sleeper", Wish.WATCH)))
        await socket.recv()
        patch.setattr(listener, "IDLE", 0.1)
        await disconnected()
    await plays_on(ada, ben)


@live
async def test_a_host_that_slept_hangs_up_on_nobody(monkeypatch):
    ada, _ben = await table_of("Ben")
    port = ada._sockets._listener
    before = dict(port._by_key)
    with monkeypatch.context() as patch:
        later = time.monotonic() + 10 * limits.IDLE
        patch.setattr(listener, "time", SimpleNamespace(monotonic=lambda: later))
        port.tick()
    assert port._by_key == before != {}


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
@live
async def test_a_sender_is_known_by_its_own_address_and_key():
    heard = asyncio.Queue()
    port = listener.Listener(LOOPBACK, [0], keys.table_key(""), lambda *all: heard.put_nowait(all))
    table = SimpleNamespace(addresses=[f"127.0.0.7:0;{LOOPBACK}:{port.port}"])
    key = keys.throwaway_key()
    with contextlib.closing(port), client(table, key) as (socket, _):
        await socket.send(b"hello")
        assert await heard.get() == (key.public, "127.0.0.7", b"hello")


@live
async def test_a_table_can_reopen_on_its_port_while_old_connections_linger():
    ada, _ben = await table_of("Ben")
    with contextlib.closing((await asyncio.open_connection(*ada.addresses[0]))[1]):
        await ada.close()
        assert (await opened(resume(ada.save_path))).addresses == ada.addresses
