"""A served guest beside an installed one: the first screen, a repaint, and the cost to the host."""

import contextlib
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser

from tests.helpers.browser import CHROMIUM, UPRIGHT_PHONE, Tab, chromium
from tests.helpers.guests import screens_of

from .measure import folder_on_disk, p95, spread
from .screen import DOWN, UP
from .terminal import running

ARRIVALS, TAPS, IDLE_SECONDS = 40, 200, 30
PAUSE = (0.1, 0.2)  # seconds, in which Chromium finishes drawing on the host's own cores
ISTANBUL = [sys.executable, "-m", "istanbul.tui"]
GAME = ("--seats", "5", "--bots", "easy,easy,easy,easy", "--pace", "0", "--seed", "1")
# In the page, so that Playwright's own delays are left out. `shown` is when `word` was drawn.
STOPWATCH = """
    addEventListener("touchend", (event) => (window.lifted = event.timeStamp), { capture: true });
    window.watch = (word) => new Promise((done) => {
        const begin = () => {
            const terminal = document.getElementById("terminal")?.terminal;
            if (!terminal) return setTimeout(begin, 1);
            const has = (_, y) =>
                terminal.buffer.active.getLine(y).translateToString().includes(word);
            const times = {};
            const check = (name) => () => {
                if (!Array.from({ length: terminal.rows }, has).includes(true)) return;
                times[name] ??= performance.now() - (window.lifted ?? 0);
                if (!times.drawn) return;
                listeners.forEach((listener) => listener.dispose());
                done(times);
            };
            const listeners = [
                terminal.onWriteParsed(check("received")), terminal.onRender(check("drawn")),
            ];
        };
        begin();
    });
    window.shown = watch("Take a seat");
"""


class Host(NamedTuple):
    process: int
    address: str
    link: str


@contextlib.contextmanager
def hosting(*flags: str) -> Iterator[Host]:
    command = [*ISTANBUL, "host", "--headless", "--bind", "127.0.0.1", "--port", "0", "--web", "0"]
    with folder_on_disk() as home, (home / "said").open("w") as errors:
        env = {**os.environ, "ISTANBUL_HOME": str(home), "LANGUAGE": "en"}
        with subprocess.Popen([*command, *flags], env=env, stderr=errors) as process:
            try:
                pattern = r"Listening on ([\d.:]+).*\n.*(http\S+)\n"
                while not (found := re.search(pattern, (home / "said").read_text())):
                    assert process.poll() is None, (home / "said").read_text()
                    time.sleep(0.05)
                yield Host(process.pid, *found.groups())
            finally:
                screens = screens_of(process.pid)
                process.kill()
                psutil.wait_procs(screens, 5)


def phone_of(browser: Browser) -> Tab:
    """With an empty cache and no cookie, as at a first visit."""
    phone = Tab(browser, UPRIGHT_PHONE)
    phone.page.add_init_script(STOPWATCH)
    return phone


def first_screens(browser: Browser) -> None:
    joins, links = [], []
    for _arrival in range(ARRIVALS + 1):
        with hosting() as host:
            start = time.perf_counter()
            with running([*ISTANBUL, "join", host.address], (80, 24)) as terminal:
                terminal.wait_for("seated as")
                joins.append(time.perf_counter() - start)
            phone = phone_of(browser)
            time.sleep(0.5)  # a friend's browser is already running
            links.append(phone.open(host.link).page.evaluate("shown")["drawn"] / 1000)
            phone.context.close()
    compare("istanbul join", joins[1:], {"opening the link": links[1:]})


def repaints(browser: Browser) -> None:
    """Keys and taps alternate, so that both meet the machine in the same mood."""
    with (
        hosting(*GAME) as other,
        running([*ISTANBUL, "join", other.address], (80, 24)) as terminal,
        hosting(*GAME) as host,
    ):
        terminal.wait_for("Your turn")
        phone, rng = phone_of(browser).open(host.link).sit("Zoé"), random.Random(1)
        phone.until("Your turn")
        terminal.idle(0.5)
        presses = cycle([(UP, "fabric,"), (DOWN, "Use the arrows")])
        places = [("Fruit ", "+2●"), ("Spice ", "+2▲")]
        spots = cycle([(phone.pixel(*phone.find(name, first=True)), gain) for name, gain in places])
        keys, taps = [], []
        for press, (pixel, word) in islice(zip(presses, spots, strict=False), TAPS):
            phone.page.evaluate("word => { window.shown = watch(word) }", word)
            terminal.idle(rng.uniform(*PAUSE))
            keys.append(terminal.press(*press))
            terminal.idle(rng.uniform(*PAUSE))
            phone.page.touchscreen.tap(*pixel)
            terminal.idle(PAUSE[0])  # asking now would keep the page busy
            taps.append(phone.page.evaluate("shown"))
        names = {"received": "a tap, to the last byte", "drawn": "a tap, drawn by Chromium"}
        compare("a key", keys, {names[k]: [tap[k] / 1000 for tap in taps] for k in names})
        costs(phone, host)


def costs(phone: Tab, host: Host) -> None:
    [screen] = screens_of(host.process)
    phone.tap("Hint")
    phone.until("Hint:")
    processes = (screen, psutil.Process(host.process))
    with_guest = busy_share(phone, *processes)
    memory = screen.memory_full_info()
    print(f"a guest's process: {memory.rss / 2**20:.0f} MB, {memory.uss / 2**20:.0f} MB its own")
    print(f"idle: {with_guest[0]:.2%} of a core, and the host's own process {with_guest[1]:.2%}")


def busy_share(phone: Tab, *processes: psutil.Process) -> list[float]:
    before = [sum(process.cpu_times()[:2]) for process in processes]
    phone.page.wait_for_timeout(1000 * IDLE_SECONDS)
    after = [sum(process.cpu_times()[:2]) for process in processes]
    return [(end - start) / IDLE_SECONDS for start, end in zip(before, after, strict=True)]


def compare(name: str, local: list[float], served: dict[str, list[float]]) -> None:
    print(f"{name:26}{spread(local)}")
    for way, times in served.items():
        ratios = f"{median(times) / median(local):.2f}x and {p95(times) / p95(local):.2f}x"
        print(f"{way:26}{spread(times)}  {ratios}")


def main() -> None:
    if not CHROMIUM:
        sys.exit("This benchmark needs Chromium on the path.")
    with tempfile.TemporaryDirectory() as bytecode, chromium(scale=1) as browser:
        # The first run fills it, as installing would.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=bytecode)
        os.environ["ISTANBUL_DISCOVERY"] = "loopback"
        first_screens(browser)
        repaints(browser)


if __name__ == "__main__":
    main()
