"""Dialling and probing through a relay that holds each connection up, as lost packets do."""

import asyncio
import contextlib

import pytest

from istanbul.net.protocol.address import Address
from istanbul.net.storage.keys import table_key, throwaway_key
from istanbul.net.transport import call, sockets
from istanbul.net.transport.call import MAX_ATTEMPTS
from istanbul.net.transport.channel import Stage
from istanbul.net.transport.listener import Listener
from tests.helpers.sessions import LOOPBACK, eventually, live, reserved_port

WHOLE_GAME = bytes(20_000)


class Ends:
    """A listener that echoes unless muted, and the sockets that call it."""

    def __init__(self):
        self.heard, self.answers, self.muted = [], [], False
        self.key = throwaway_key()
        self.listener = Listener(LOOPBACK, [0], table_key(""), self.echo)
        self.address = Address(LOOPBACK, self.listener.port)
        self.sockets = sockets.Sockets(self.key, "")
        self.sockets.attach(self, lambda: None, lambda: None)

    def echo(self, key, ip, message):
        self.heard.append(message)
        if not self.muted:
            self.listener.send(key, message)

    def from_host(self, message, now):
        self.answers.append(message)

    def from_probe(self, address, message, now):
        self.answers.append((address, message))

    async def dial(self, address, links):
        count = len(links)
        self.sockets.dial(address)
        await eventually(lambda: len(links) > count)

    async def exchange(self, message):
        self.sockets.tell_host(message)
        await eventually(lambda: message in self.answers)

    def close(self):
        self.sockets.close()
        self.listener.close()


@pytest.fixture
def linked(relay):
    @contextlib.asynccontextmanager
    async def link():
        with contextlib.closing(Ends()) as ends:
            async with relay(ends.address) as (address, links):
                yield ends, address, links

    return link


def still_up(links):
    return [number for number, link in enumerate(links) if not link.hung_up]


@pytest.mark.parametrize("first", [0, 1, 2])
@live
async def test_attempts_overlap_and_the_first_to_be_answered_stays_alone(linked, first):
    async with linked() as (ends, address, links):
        for _ in range(3):
            await ends.dial(address, links)
        links[first].release()
        await ends.exchange(b"hello")
        await eventually(lambda: still_up(links) == [first])
        await ends.exchange(b"again")
        assert ends.heard == [b"hello", b"again"]


@live
async def test_a_connection_that_has_stalled_is_replaced(linked):
    async with linked() as (ends, address, links):
        await ends.dial(address, links)
        links[0].release()
        await ends.exchange(b"hello")
        links[0].hold()
        await ends.dial(address, links)
        links[1].release()
        await ends.exchange(b"again")
        await eventually(lambda: still_up(links) == [1])


@pytest.mark.parametrize("elsewhere", [False, True])
@live
async def test_the_oldest_attempts_make_room_and_another_address_ends_them_all(linked, elsewhere):
    async with linked() as (ends, address, links):
        for _ in range(MAX_ATTEMPTS + 2):
            await ends.dial(address, links)
        await eventually(lambda: still_up(links) == list(range(2, MAX_ATTEMPTS + 2)))
        ends.sockets.dial(ends.address if elsewhere else None)
        await eventually(lambda: not still_up(links))


@live
async def test_a_long_answer_outlasts_the_attempts_made_while_it_travels(linked):
    async with linked() as (ends, address, links):
        await ends.dial(address, links)
        links[0].release()
        await ends.exchange(b"hello")
        links[0].hold()
        ends.listener.send(ends.key.public, WHOLE_GAME)
        for _ in range(2 * MAX_ATTEMPTS):
            await ends.dial(address, links)
        links[0].release()
        await eventually(lambda: WHOLE_GAME in ends.answers)


@live
async def test_a_long_message_is_left_to_finish_when_another_attempt_wins(linked, monkeypatch):
    async with linked() as (ends, address, links):
        await ends.dial(address, links)
        links[0].release()
        await ends.exchange(b"hello")
        links[0].hold()
        ends.sockets.tell_host(WHOLE_GAME)
        await ends.dial(address, links)
        links[1].release()
        await ends.exchange(b"again")
        await ends.exchange(b"only on the winner")
        assert still_up(links) == [0, 1]
        links[0].release()
        await eventually(lambda: WHOLE_GAME in ends.heard)
        monkeypatch.setattr(call, "IDLE", -1)
        ends.sockets.tick()
        await eventually(lambda: still_up(links) == [1])
        assert ends.heard.count(b"only on the winner") == 1


@live
async def test_a_host_turns_to_the_connection_that_a_peer_kept(linked):
    async with linked() as (ends, address, links):
        ends.muted = True
        for _ in range(2):
            await ends.dial(address, links)
        ends.sockets.tell_host(b"hello")
        for count, link in enumerate(links, 1):
            link.release()
            await eventually(lambda count=count: len(ends.heard) == count)
        links[1].cut()
        await eventually(lambda: sum(bool(c.key) for c in ends.listener._connections.values()) == 1)
        ends.listener.send(ends.key.public, b"news")
        await eventually(lambda: b"news" in ends.answers)


@live
async def test_a_key_that_is_cut_loses_all_its_connections(linked):
    async with linked() as (ends, address, links):
        ends.muted = True
        for _ in range(2):
            await ends.dial(address, links)
            links[-1].release()
        ends.sockets.tell_host(b"hello")
        await eventually(lambda: len(ends.heard) == 2)
        ends.listener.cut(ends.key.public)
        await eventually(lambda: links[0].hung_up and links[1].hung_up)


@live
async def test_a_probe_keeps_a_slow_handshake_and_sends_its_latest_message(linked, monkeypatch):
    async with linked() as (ends, address, links):
        monkeypatch.setattr(sockets, "REDIAL", -1)
        while len(links) < 3:
            ends.sockets.probe({address}, b"early")
            await eventually(lambda: len(links) == len(ends.sockets._probes[address]._attempts))
        monkeypatch.setattr(sockets, "REDIAL", 600)
        ends.sockets.probe({address}, b"late")
        links[0].release()
        await eventually(lambda: still_up(links) == [0])
        assert ends.answers == [(address, b"late")]
        ends.sockets.probe(set(), b"")
        await eventually(lambda: not still_up(links))


@live
async def test_an_address_where_nobody_listens_costs_one_attempt(monkeypatch):
    monkeypatch.setattr(sockets, "REDIAL", -1)
    monkeypatch.setattr(call, "CONNECT", 0)
    with contextlib.closing(Ends()) as ends, reserved_port() as port:
        address = Address(LOOPBACK, port)
        for _ in range(50):
            ends.sockets.probe({address}, b"anyone?")
            await asyncio.sleep(0)
        [attempt] = ends.sockets._probes[address]._attempts
        assert attempt.stage is Stage.CALLING
