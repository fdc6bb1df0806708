"""A table on loopback, beside a bare ZeroMQ round trip plus one fsync taken in the same run.

The host is a process of its own, with its journal. The five players, with theirs, share this one,
so their work is done one after another and all of it counts. The spectators share a third, at the
same priority. Needs a POSIX system, whose processes share one monotonic clock.
"""

import asyncio
import multiprocessing
import os
import resource
import time
from bisect import bisect_right
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

import zmq

from istanbul.core import Bot
from istanbul.core.effects import preview
from istanbul.net import loop, starts
from istanbul.net.connect import open_session
from istanbul.net.protocol.limits import BEAT, BEAT_PER_SPECTATOR
from istanbul.net.session import Session

from .measure import PAYLOAD, folder_on_disk, megabytes, p95, seconds_to_sync, spread

MOVES = 400  # measured in each condition
MOVES_IN_A_FAN_OUT = 100
PAUSE = 0.01  # seconds before each, so that every process has gone to sleep as it would in play
SPECTATORS = 200
IDLE = BEAT + SPECTATORS * BEAT_PER_SPECTATOR  # seconds: time for everyone to send a heartbeat
PIPES: list[Connection] = []  # kept open until the other processes are ended

Progress = tuple[int, int]  # which game at the table, and how many of its events


def progress(session: Session) -> Progress:
    return session.table.game, len(session.events)


def watch(address: str, name: str) -> Awaitable[Session]:
    return open_session(starts.Join(address=address, watch=True), name)


def echo(pipe: Connection) -> None:
    socket = zmq.Context[zmq.Socket[bytes]]().socket(zmq.ROUTER)
    pipe.send(socket.bind_to_random_port("tcp://127.0.0.1"))
    while True:
        route, message = socket.recv(), socket.recv()
        socket.send(route, zmq.SNDMORE)
        socket.send(message)


def host(pipe: Connection) -> None:
    async def serve() -> None:
        start = starts.Host(seats=5, headless=True, bind="127.0.0.1", port=0)
        session = await open_session(start, "host")
        pipe.send(str(session.addresses[0]))
        while True:
            if await loop.in_thread(pipe.recv) == "rematch":
                session.controls.rematch(at_once=True)
            else:
                pipe.send((time.process_time(), megabytes()))

    loop.run(serve())


def spectators(pipe: Connection, address: str) -> None:
    """Once all have come as far as it is told, sends when each of them came how far."""

    def note(session: Session, arrivals: list[tuple[Progress, float]]) -> None:
        arrivals.append((progress(session), time.monotonic()))

    async def follow() -> None:
        sessions = [await watch(address, f"fan {n}") for n in range(SPECTATORS - 1)]
        arrivals: list[list[tuple[Progress, float]]] = [[] for _ in sessions]
        for session, own in zip(sessions, arrivals, strict=True):
            session.subscribe(partial(note, session, own))
        pipe.send("all in")
        goal = await loop.in_thread(pipe.recv)
        for session in sessions:
            await session.until(partial(has_reached, session, goal))
        await asyncio.sleep(0)  # for the last of them to be noted
        pipe.send(arrivals)
        await asyncio.Event().wait()

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most), most))
    loop.run(follow())


def has_reached(session: Session, goal: Progress) -> bool:
    return progress(session) >= goal


def spawn(work: Callable[..., None], *arguments: object) -> Connection:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    context.Process(target=work, args=(theirs, *arguments), daemon=True).start()
    PIPES.append(ours)
    return ours


class Floor:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.socket = zmq.Context[zmq.Socket[bytes]]().socket(zmq.DEALER)
        self.socket.connect(f"tcp://127.0.0.1:{spawn(echo).recv()}")

    def measure(self) -> float:
        began = time.perf_counter()
        self.socket.send(PAYLOAD)
        self.socket.recv()
        return time.perf_counter() - began + seconds_to_sync(self.folder)


class Table:
    def __init__(self, pipe: Connection, players: Sequence[Session]) -> None:
        self.pipe, self.players, self.bot = pipe, players, Bot("easy", seed=1)
        self.submissions: list[tuple[Progress, float]] = []  # what each followed, and when

    async def move(
        self, moment: Callable[[], Awaitable[None]] = lambda: asyncio.sleep(PAUSE)
    ) -> float:
        """Seconds from submitting a draft, at `moment`, until every player has checked it."""
        if self.players[0].is_over:
            self.pipe.send("rematch")
        for player in self.players:
            await player.until(partial(is_playing, player))
        mover = next(player for player in self.players if player.can_play)
        while mover.game and not preview(mover.game, move := self.bot.choose(mover.game)).final:
            mover.play(move)
        await moment()
        before, ended = progress(mover), asyncio.Future[float]()

        def check() -> None:
            if not ended.done() and all(progress(player) > before for player in self.players):
                ended.set_result(time.monotonic())

        subscriptions = [player.subscribe(check) for player in self.players]
        began = time.monotonic()
        mover.play(move)
        seconds = await ended - began
        self.submissions.append((before, began))
        for stop in subscriptions:
            stop()
        return seconds

    async def compare(self, floor: Floor) -> tuple[list[float], list[float]]:
        moves, floors = [], []
        for _ in range(MOVES):
            moves.append(await self.move())
            await asyncio.sleep(PAUSE)
            floors.append(floor.measure())
        return moves, floors

    async def usage(self) -> tuple[float, float]:
        """The host's seconds of processor time, and its peak of memory."""
        self.pipe.send("usage")
        seconds, peak = await loop.in_thread(self.pipe.recv)
        return seconds, peak

    async def idle_share(self) -> float:
        before, _ = await self.usage()
        await asyncio.sleep(IDLE)
        after, _ = await self.usage()
        return (after - before) / IDLE


def is_playing(session: Session) -> bool:
    return bool(session.game) and not session.is_over


def report(title: str, seconds: Sequence[float], yardstick: Sequence[float] = ()) -> None:
    line = f"{title:38}{spread(seconds)}"
    if yardstick:
        ratios = median(seconds) / median(yardstick), p95(seconds) / p95(yardstick)
        line += "  ({:.1f} and {:.1f} times)".format(*ratios)
    print(line)


async def catch_up(table: Table, address: str) -> None:
    while not table.players[0].is_over:
        await table.move()
    times = []
    for _ in range(40):
        began = time.perf_counter()
        spectator = await watch(address, "late")
        times.append(time.perf_counter() - began)
        assert spectator.is_over
        await spectator.close()
    report(f"Catching up on {len(spectator.events)} events", times)


async def with_a_crowd(table: Table, floor: Floor, address: str, alone: Sequence[float]) -> None:
    first = await watch(address, "first")  # so each fan-out reaches this one before the others
    crowd = spawn(spectators, address)
    await loop.in_thread(crowd.recv)
    table.submissions.clear()
    watched, _ = await table.compare(floor)

    def fan_out() -> Awaitable[None]:
        return first.until(partial(has_reached, first, progress(table.players[0])))

    during = [await table.move(fan_out) for _ in range(MOVES_IN_A_FAN_OUT)]
    crowd.send(progress(table.players[0]))
    delays = [
        arrivals[bisect_right(arrivals, before, key=lambda arrival: arrival[0])][1] - began
        for arrivals in await loop.in_thread(crowd.recv)
        for before, began in table.submissions
    ]
    print(f"With {SPECTATORS} spectators, against the same with none:")
    report("  a move to the 5 players", watched, alone)
    report("  one made as the fan-out begins", during, alone)
    report("  a move to a spectator", delays)
    print(f"  idle host: {await table.idle_share():.2%} of a core")
    await first.close()


async def main(folder: Path) -> None:
    floor, pipe = Floor(folder), spawn(host)
    address = pipe.recv()
    players = [await open_session(starts.Join(address=address), f"player {n}") for n in range(5)]
    table = Table(pipe, players)
    alone, bare = await table.compare(floor)
    report("Round trip plus fsync", bare)
    report("A move to all 5 players", alone, bare)
    await catch_up(table, address)
    print(f"Idle host, 5 players: {await table.idle_share():.2%} of a core")
    await with_a_crowd(table, floor, address, alone)
    print(f"Host's peak memory: {(await table.usage())[1]:.0f} MB")
    for player in players:
        await player.close()


if __name__ == "__main__":
    with folder_on_disk() as scratch:
        os.environ.update(ISTANBUL_HOME=str(scratch), ISTANBUL_DISCOVERY="off")
        loop.run(main(scratch))
