"""A table on loopback, beside a bare ZeroMQ round trip plus one fsync taken in the same run.

The host is a process of its own, with its journal. The five players, with theirs, share this one,
so their work is done one after another and all of it counts. The spectators share a third process
at low priority, as a stand-in for machines of their own. Needs a POSIX system.
"""

import asyncio
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import zmq

from istanbul.core import Bot
from istanbul.net import connect, loop
from istanbul.net.machine.dealer import closes_batch
from istanbul.net.protocol.limits import BEAT, BEAT_PER_SPECTATOR
from istanbul.net.protocol.table import Options

MOVES = 200  # measured in each condition
PAUSE = 0.01  # seconds before each, so that every process has gone to sleep as it would in play
SPECTATORS = 200
IDLE = BEAT + SPECTATORS * BEAT_PER_SPECTATOR  # seconds: time for everyone to send a heartbeat
PAYLOAD = b"x" * 100
PIPES = []  # kept open until the other processes are ended


def echo(pipe):
    socket = zmq.Context().socket(zmq.ROUTER)
    pipe.send(socket.bind_to_random_port("tcp://127.0.0.1"))
    while True:
        route, message = socket.recv(), socket.recv()
        socket.send(route, zmq.SNDMORE)
        socket.send(message)


def host(pipe):
    async def serve():
        session = await connect.open_host(
            "host", Options(seats=5), headless=True, bind="127.0.0.1", port=0
        )
        pipe.send(session.addresses[0])
        while True:
            if await loop.in_thread(pipe.recv) == "rematch":
                session.controls.rematch(at_once=True)
            else:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
                pipe.send((time.process_time(), peak / (1e6 if sys.platform == "darwin" else 1e3)))

    loop.run(serve())


def spectators(pipe, address):
    async def watch():
        sessions = [await connect.watch(address, f"fan {n}") for n in range(SPECTATORS)]
        os.setpgid(0, 0)
        os.setpriority(os.PRIO_PGRP, 0, 19)  # of the group, to take in ZeroMQ's threads
        pipe.send("all in")
        head = await loop.in_thread(pipe.recv)
        for session in sessions:
            await session.until(lambda session=session: len(session.events) == head)
        pipe.send("all have it")
        await asyncio.Event().wait()

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most), most))
    loop.run(watch())


def spawn(work, *arguments):
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    context.Process(target=work, args=(theirs, *arguments), daemon=True).start()
    PIPES.append(ours)
    return ours


class Floor:
    def __init__(self, folder):
        self.socket = zmq.Context().socket(zmq.DEALER)
        self.socket.connect(f"tcp://127.0.0.1:{spawn(echo).recv()}")
        self.file = os.open(folder / "floor", os.O_WRONLY | os.O_CREAT | os.O_APPEND)

    def measure(self):
        began = time.perf_counter()
        self.socket.send(PAYLOAD)
        self.socket.recv()
        os.write(self.file, PAYLOAD)
        os.fsync(self.file)
        return time.perf_counter() - began


class Table:
    def __init__(self, pipe, players):
        self.pipe, self.players, self.bot = pipe, players, Bot("easy", seed=1)

    async def move(self, pause=0):
        """Seconds from submitting a batch until every player has checked it and been told."""
        if self.players[0].is_over:
            self.pipe.send("rematch")
        for player in self.players:
            await player.until(lambda player=player: player.game and not player.is_over)
        mover = next(player for player in self.players if player.can_play)
        while True:
            move, after = self.bot.choose(mover.game), mover.game.copy()
            after.play(move)
            if closes_batch(move, after):
                break
            mover.play(move)
        await asyncio.sleep(pause)
        head, ended = len(mover.events), asyncio.get_running_loop().create_future()

        def check():
            if not ended.done() and all(len(player.events) > head for player in self.players):
                ended.set_result(time.perf_counter())

        subscriptions = [player.subscribe(check) for player in self.players]
        began = time.perf_counter()
        mover.play(move)
        seconds = await ended - began
        for stop in subscriptions:
            stop()
        return seconds

    async def compare(self, floor):
        moves, floors = [], []
        for _ in range(MOVES):
            moves.append(await self.move(PAUSE))
            await asyncio.sleep(PAUSE)
            floors.append(floor.measure())
        return median(moves), median(floors)

    async def usage(self):
        self.pipe.send("usage")
        return await loop.in_thread(self.pipe.recv)

    async def idle_share(self):
        before, _ = await self.usage()
        await asyncio.sleep(IDLE)
        after, _ = await self.usage()
        return (after - before) / IDLE


async def catch_up(table, address):
    while not table.players[0].is_over:
        await table.move()
    times = []
    for _ in range(15):
        began = time.perf_counter()
        spectator = await connect.watch(address, "late")
        times.append(time.perf_counter() - began)
        events = len(spectator.events)
        assert spectator.is_over
        await spectator.close()
    print(
        f"Connecting and catching up on {events} events: {median(times) * 1e3:.1f} ms (under 100)"
    )


async def main(folder):
    floor, pipe = Floor(folder), spawn(host)
    address = pipe.recv()
    table = Table(pipe, [await connect.join(address, f"player {n}") for n in range(5)])

    alone, bare = await table.compare(floor)
    print(f"Round trip plus fsync: {bare * 1e3:.2f} ms")
    print(
        f"A move to all 5 players: {alone * 1e3:.2f} ms, {alone / bare:.2f} times that (3 at most)"
    )
    await catch_up(table, address)
    print(f"Idle host, 5 players: {await table.idle_share():.2%} of a core (under 1%)")

    crowd = spawn(spectators, address)
    await loop.in_thread(crowd.recv)
    watched, _ = await table.compare(floor)
    crowd.send(len(table.players[0].events))
    await loop.in_thread(crowd.recv)
    print(
        f"With {SPECTATORS} spectators: {watched * 1e3:.2f} ms, "
        f"{watched / alone:.2f} times as long (2 at most)"
    )
    print(f"Idle host, with the spectators too: {await table.idle_share():.2%} of a core")
    print(f"Host's peak memory: {(await table.usage())[1]:.0f} MB (under 100)")
    for player in table.players:
        await player.close()


if __name__ == "__main__":
    # Beside the checkout, because the temporary folder may be in memory, where fsync is free.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as scratch:
        os.environ.update(ISTANBUL_HOME=scratch, ISTANBUL_DISCOVERY="off")
        loop.run(main(Path(scratch)))
