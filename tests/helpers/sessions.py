"""Helpers for tests that use real sessions, sockets and files."""

import asyncio
import contextlib
import functools
import socket

from istanbul.core import Bot
from istanbul.net import loop, starts
from istanbul.net.connect import open_session
from istanbul.net.guest_bot import play_seat
from istanbul.net.protocol.failures import Failure

LIMIT = 60  # seconds for a whole test, on a loaded machine
LOOPBACK = "127.0.0.1"

_opened = []


def live(test):
    """Runs an async test within the limit, closes its sessions, and lets no error go unseen."""

    async def supervised(*args, **kwargs):
        errors = []
        asyncio.get_running_loop().set_exception_handler(lambda _, context: errors.append(context))
        try:
            async with asyncio.timeout(LIMIT):
                await test(*args, **kwargs)
        finally:
            while _opened:
                await _opened.pop().close()
        assert not errors

    return functools.wraps(test)(lambda *args, **kwargs: loop.run(supervised(*args, **kwargs)))


async def opened(opening):
    _opened.append(await opening)
    return _opened[-1]


async def failure_of(opening):
    try:
        await opened(opening)
    except Failure as failure:
        return failure
    raise AssertionError("it did not fail")


def local_game(people=("Ada",), bots=("easy",), pace=0, **options):
    name, *others = people
    return open_session(starts.Play(bots=tuple(bots), others=tuple(others), **options), name, pace)


def hosting(seats=2, name="Ada", **options):
    options = {"bind": LOOPBACK, "port": 0, "shuffle": False} | options
    return open_session(starts.Host(seats=seats, **options), name, 0)


def join(address, name, **options):
    return open_session(starts.Join(address=str(address), **options), name)


def watch(address, name, **options):
    return join(address, name, watch=True, **options)


def resume(file=None, pace=None, **options):
    return open_session(starts.Resume(file=file, **options), "", pace)


async def table_of(*guests, **options):
    """A started game, as the sessions of Ada, who hosts, and of her guests."""
    host = await opened(hosting(1 + len(guests), **options))
    password = options.get("password", "")
    joined = [await opened(join(host.addresses[0], n, password=password)) for n in guests]
    host.controls.start()
    for guest in joined:
        await guest.until(lambda guest=guest: guest.game)
    return host, *joined


async def finish(*sessions):
    await asyncio.gather(*(play_seat(session, Bot("easy", seed=1)) for session in sessions))


async def play_turn(session):
    await session.until(lambda: session.can_play)
    head = len(session.events)
    session.play(next(move for move in session.game.legal_moves() if "idle" in move.args))
    session.play("end")
    await session.until(lambda: len(session.events) > head)


def public(session):
    return [event.masked() for event in session.events]


async def eventually(condition):
    while not condition():
        await asyncio.sleep(0.01)


@contextlib.contextmanager
def reserved_port():
    """Bound but not listening: it refuses connections, and nobody else can take it."""
    with socket.socket() as holder:
        holder.bind((LOOPBACK, 0))
        yield holder.getsockname()[1]
