"""Time to open the club book of 1,000 saves, beside the home screen's first paint.

Cold is with no index, as on the first day; the files themselves are in the system's cache.
"""

import asyncio
import os
import random
import sys
import tempfile
import time
import zlib
from statistics import median

from istanbul.core import Bot
from istanbul.net import starts
from istanbul.net.club.index import index_path
from istanbul.net.connect import open_session
from istanbul.net.guest_bot import play_seat
from istanbul.net.storage.folders import saves_folder
from istanbul.net.storage.journal import HEADING

from .measure import folder_on_disk
from .terminal import running

SAVES, GAMES, RUNS = 1000, 12, 7
FRIENDS = ("Ada", "Bob", "Cem", "Dora", "Eve", "Farid", "Gus", "Hana")
SEATED = ("@0", "@1", "@2", "@3")  # stand for names
WHOLE = f"{SAVES} games"
DAY = 86400  # seconds


async def played(seed: int) -> tuple[str, str]:
    """The table's id and the save of a real game: two to four people, and a bot."""
    first, *others = SEATED[: 2 + seed % 3]
    start = starts.Play(bots=("easy",), others=tuple(others), seed=seed)
    session = await open_session(start, first, 0)
    await play_seat(session, Bot("easy", seed))
    await session.close()
    assert session.save_path
    text = session.save_path.read_text("ascii")
    session.save_path.unlink()
    return session.table.id, text


def fill_the_shelf() -> float:
    """With those games, each time at another table and between others. Returns a save's KiB."""
    games, rng, size = [asyncio.run(played(seed)) for seed in range(GAMES)], random.Random(0), 0
    for number in range(SAVES):
        table, text = games[number % GAMES]
        text = text.replace(table, f"{number:016x}")
        for seat, name in zip(SEATED, rng.sample(FRIENDS, len(SEATED)), strict=True):
            text = text.replace(f'"{seat}"', f'"{name}"')
        entries = (line.partition(" ")[2].encode() for line in text.splitlines()[1:])
        path = saves_folder() / f"{number}.istanbul"
        size += path.write_bytes(
            HEADING + b"".join(b"%08x %s\n" % (zlib.crc32(entry), entry) for entry in entries)
        )
        os.utime(path, (time.time() - number * DAY,) * 2)
    return size / SAVES / 1024


def one_run(bytecode: str) -> dict[str, float]:
    environment = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    with_saves = environment | {"ISTANBUL_HOME": os.environ["ISTANBUL_HOME"]}
    command, seconds = [sys.executable, "-m", "istanbul.tui"], {}
    began = time.perf_counter()
    with running(command, (80, 24), environment) as terminal:
        terminal.wait_for("Settings")
        seconds["home screen, no saves"] = time.perf_counter() - began
    began = time.perf_counter()
    with running(command, (80, 24), with_saves) as terminal:
        terminal.wait_for("Settings")
        seconds["home screen"] = time.perf_counter() - began
    index_path().unlink(missing_ok=True)
    for state in ("cold", "warm"):
        began = time.perf_counter()
        with running([*command, "stats"], (80, 24), with_saves) as terminal:
            terminal.wait_for("Most wins")
            seconds[f"istanbul stats, {state}"] = time.perf_counter() - began
    # Cold, the page shows the latest games while it reads the others.
    marks = {"shown, cold": "Most wins", "whole, cold": WHOLE, "whole, warm": WHOLE}
    for state, word in marks.items():
        if state.endswith("cold"):
            index_path().unlink(missing_ok=True)
        with running(command, (80, 24), with_saves) as terminal:
            terminal.wait_for("Settings")
            seconds[f"b on the home screen: {state}"] = terminal.press("b", word)
    return seconds


def main() -> None:
    with folder_on_disk() as home, tempfile.TemporaryDirectory() as bytecode:
        os.environ["ISTANBUL_HOME"] = str(home)
        print(f"{SAVES} saves of {fill_the_shelf():.0f} KiB")
        _first, *runs = (one_run(bytecode) for _ in range(RUNS + 1))
    for name in runs[0]:
        ratio = median(run[name] / run["home screen, no saves"] for run in runs)
        print(f"{name:34} {median(run[name] for run in runs) * 1000:5.0f} ms  {ratio:.2f}x")


if __name__ == "__main__":
    main()
