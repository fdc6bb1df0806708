"""A host's screen while twenty spectators chat as fast as they are allowed to."""

import argparse
import asyncio
import contextlib
import os
import socket
import sys
from functools import partial
from statistics import median

from istanbul.net import loop, starts
from istanbul.net.connect import open_session
from istanbul.net.protocol.failures import Failure
from istanbul.net.protocol.limits import CHAT_COST, RATE
from istanbul.net.protocol.text import MAX_CHAT

from .terminal import Terminal, running

SPECTATORS = 20
INTERVAL = 1.1 * CHAT_COST / RATE  # seconds between one spectator's lines
LINE = ("salam " * MAX_CHAT)[:MAX_CHAT]


def seconds_to_open_the_log(terminal: Terminal) -> float:
    times = []
    for _ in range(9):
        times.append(terminal.press("l", "Scroll"))
        terminal.press("l", "Fountain")
    return median(times)


async def chatter(address: str, terminal: Terminal, seconds: float) -> int:
    """Returns how many lines were heard."""
    watch = partial(open_session, starts.Join(address=address, watch=True))
    fans = [await watch(f"fan {n}") for n in range(SPECTATORS)]
    reading = asyncio.ensure_future(loop.in_thread(partial(terminal.idle, seconds)))
    while not reading.done():
        for fan in fans:
            with contextlib.suppress(Failure):
                fan.say(LINE)
        await asyncio.sleep(INTERVAL)
    for fan in fans:
        await fan.close()
    return fans[0].said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=45)
    seconds = parser.parse_args().seconds
    os.environ["ISTANBUL_DISCOVERY"] = "off"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    host = f"-m istanbul.tui host --bind 127.0.0.1 --port {port} --seats 2 --bots easy --name Ada"
    with running([sys.executable, *host.split()], (120, 40)) as terminal:
        terminal.wait_for("Start the game")
        terminal.press("s", "Your turn")
        quiet = seconds_to_open_the_log(terminal)
        lines = loop.run(chatter(f"127.0.0.1:{port}", terminal, seconds))
        terminal.idle(1)
        after = seconds_to_open_the_log(terminal)
    print(f"{lines} lines of {MAX_CHAT} characters in {seconds:.0f} s")
    print(
        f"Opening the log: {after * 1e3:.0f} ms, {after / quiet:.1f} times as long as before them"
    )
    print(f"The host's peak memory: {terminal.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
