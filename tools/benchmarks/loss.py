"""Joining a table over a network that loses packets. Needs Linux, root, `ip` and `nft`.

The host and the guests are in two network namespaces, joined only to each other. Each drops its
share of the IP packets that arrive: one dropped on its way out would be reported to its sender,
which Wi-Fi does not do. The guests are spectators, so that one table has room for them all.
"""

import argparse
import asyncio
import contextlib
import itertools
import math
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from statistics import median, quantiles

from istanbul.net import loop, starts
from istanbul.net.connect import open_session
from istanbul.net.protocol.address import Address
from istanbul.net.protocol.codec import pack
from istanbul.net.protocol.failures import Failure
from istanbul.net.protocol.limits import BEAT, REDIAL, TICK
from istanbul.net.protocol.messages import Ask
from istanbul.net.storage.keys import table_key, throwaway_key
from istanbul.net.transport.listener import Listener
from istanbul.net.transport.sockets import Sockets

TABLE = Address("10.77.0.1", 15100)
STAND_IN = Address(TABLE.host, 15101)  # trades whole games, as a takeover does
GUESTS = "10.77.0.2"
APART = 0.25  # seconds between arrivals, so that the processor is not what is measured
LIMIT = 120  # seconds for one connection
WHOLE_GAME = bytes(20_000)

Leave = Callable[[], Awaitable[None]]


async def join() -> Leave:
    session = await open_session(starts.Join(address=str(TABLE), watch=True), "Fan")
    return session.close


class Caller:
    """Stands where a node would: repeats itself each beat, and dials again after silence."""

    def __init__(self, address: Address, message: bytes) -> None:
        self._address, self._message = address, message
        self._sockets = Sockets(throwaway_key(), "")
        self._sockets.attach(self, lambda: None, lambda: None)  # type: ignore[arg-type]
        self._answered = asyncio.Event()
        self._news = -math.inf

    def from_host(self, message: bytes, now: float) -> None:
        self._news = now
        if message == b"gather":
            self._sockets.tell_host(WHOLE_GAME)
        else:
            self._answered.set()

    async def call(self) -> None:
        with contextlib.closing(self._sockets):
            for tick in itertools.count():
                self._sockets.tick()
                if redial := time.monotonic() - self._news > REDIAL:
                    self._news = time.monotonic()
                    self._sockets.dial(self._address)
                if redial or tick % round(BEAT / TICK) == 0:
                    self._sockets.tell_host(self._message)
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._answered.wait(), TICK)
                    return


async def connect(address: Address, message: bytes) -> None:
    await Caller(address, message).call()


async def measure(title: str, arrive: Callable[[], Awaitable[Leave | None]], count: int) -> None:
    """`arrive` returns once it is in, with the way to leave if it has not."""
    seconds: list[float] = []
    causes: Counter[str] = Counter()

    async def one(number: int) -> None:
        await asyncio.sleep(number * APART)
        began = time.monotonic()
        try:
            async with asyncio.timeout(LIMIT):
                leave = await arrive()
        except Failure as failure:
            causes[failure.cause.value] += 1
        except TimeoutError:
            causes[f"still trying after {LIMIT} s"] += 1
        else:
            seconds.append(time.monotonic() - began)
            if leave:
                await leave()

    await asyncio.gather(*map(one, range(count)))
    print(f"{title}: {len(seconds)} of {count} got in ({len(seconds) / count:.0%})")
    if len(seconds) > 1:
        p90 = quantiles(seconds, n=10, method="inclusive")[-1]
        print(f"  median {median(seconds):.1f} s, p90 {p90:.1f} s, worst {max(seconds):.1f} s")
    for cause, times in causes.most_common():
        print(f"  {cause}: {times}")


async def be_guests(count: int) -> None:
    await measure("Joins", join, count)
    for title, address, message in (
        ("Fresh connections, to the first answer", TABLE, pack(Ask())),
        ("Fresh connections, to 20 kB received", STAND_IN, b"fetch"),
        ("Fresh connections, to 20 kB handed in", STAND_IN, b"offer"),
    ):
        await measure(title, partial(connect, address, message), count)


async def be_host() -> None:
    handed_in = set()

    def answer(key: str, ip: str, message: bytes) -> None:
        if message == WHOLE_GAME:
            handed_in.add(key)
        wanted = b"thanks" if key in handed_in else b"gather"
        stand_in.send(key, WHOLE_GAME if message == b"fetch" else wanted)

    stand_in = Listener(STAND_IN.host, [STAND_IN.port], table_key(""), answer)
    await open_session(starts.Host(seats=2, bind=TABLE.host, port=TABLE.port), "Ada")
    print(flush=True)
    await loop.in_thread(sys.stdin.read)


def run(*command: str, script: str = "") -> None:
    subprocess.run(command, input=script, text=True, check=True)


@contextlib.contextmanager
def lossy_network(percent: int) -> Iterator[list[tuple[str, ...]]]:
    """Yields what to put before a command to run it as the host, and as the guests."""
    names = [f"istanbul-loss-{os.getpid()}-{side}" for side in ("host", "guests")]
    rules = f"""add table inet loss
        add chain inet loss input {{ type filter hook input priority 0; }}
        add rule inet loss input iifname wifi0 numgen random mod 100 < {percent} drop
    """
    with contextlib.ExitStack() as undo:
        for name in names:
            run("ip", "netns", "add", name)
            undo.callback(run, "ip", "netns", "delete", name)
        cable = f"link add wifi0 type veth peer name wifi0 netns {names[1]}"
        run("ip", "-n", names[0], *cable.split())
        for name, ip in zip(names, (TABLE.host, GUESTS), strict=True):
            # Without gso_max_segs, a long message would cross as a single packet.
            setup = f"link set lo up\naddr add {ip}/24 dev wifi0\nlink set wifi0 gso_max_segs 1 up"
            run("ip", "-n", name, "-batch", "-", script=setup)
            run("ip", "netns", "exec", name, "nft", "-f", "-", script=rules)
        yield [("ip", "netns", "exec", name) for name in names]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--joins", type=int, default=100)
    parser.add_argument("--loss", type=int, default=30, choices=range(100), metavar="PERCENT")
    parser.add_argument("--side", choices=("host", "guests"), help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.joins < 1:
        parser.error("--joins must be at least 1")
    if options.side:
        loop.run(be_host() if options.side == "host" else be_guests(options.joins))
        return
    if sys.platform != "linux" or os.geteuid():
        parser.error("making network namespaces needs Linux and root")
    print(f"{options.loss}% of packets lost in each direction", flush=True)
    command = (sys.executable, "-m", __spec__.name, f"--joins={options.joins}", "--side")
    with tempfile.TemporaryDirectory() as home, lossy_network(options.loss) as (host, guests):
        env = os.environ | {"ISTANBUL_HOME": home, "ISTANBUL_DISCOVERY": "off"}
        with subprocess.Popen(
            [*host, *command, "host"], env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as table:
            if not (table.stdout and table.stdout.readline()):
                sys.exit("the table did not open")
            subprocess.run([*guests, *command, "guests"], env=env, check=True)


if __name__ == "__main__":
    main()
