"""From a key press to the repainted game screen, with five players, and the screen's memory.

python -m tools.benchmarks.screen [COLUMNSxROWS ...]
"""

import random
import sys
from collections.abc import Iterator
from itertools import count, cycle, islice
from typing import NamedTuple

from istanbul.net.storage.saves import read_record

from .measure import seconds_to_sync, spread
from .terminal import Terminal, running

PRESSES = 200
SIZES = ("80x24", "120x40", "200x50")
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
PLAY = [sys.executable, "-m", "istanbul.tui", "play", "--name", "Ada", "--seed", "1", "--pace", "0"]


class Press(NamedTuple):
    keys: str
    word: str  # that only its repaint brings
    timed: bool = True


def own_turn() -> Iterator[Press]:
    circle = [(UP, "fabric,"), ("\r", "Fill up"), ("u", "Leaves an"), (DOWN, "Use the arrows")]
    return cycle(Press(*press) for press in circle)


def looking() -> Iterator[Press]:
    yield Press("\t" * 2 + UP * 3 + LEFT * 3, "", timed=False)
    yield from cycle([Press(RIGHT, "Collect two"), Press(LEFT, "Show enough")])


def ending_turns() -> Iterator[Press]:
    """Five people at one keyboard go to a Place each and back, so that no turn has a toll.

    The timed key has the turn judged and synced to the disk, and the next player called.
    """
    for lap in count():
        for letter in "bdgns":
            yield Press("y", "Your turn", timed=False)
            if lap % 2:
                yield Press("k\r", "Passes play", timed=False)
                yield Press("\r", "Pass the keyboard")
            else:
                yield Press(f"{letter}e", "Give up", timed=False)
                yield Press("y", "Pass the keyboard")


def timed(terminal: Terminal, presses: Iterator[Press]) -> Iterator[float]:
    rng = random.Random(1)
    for press in presses:
        # Uneven, so that presses fall anywhere between the screen's frames.
        terminal.idle(rng.uniform(0.02, 0.06))
        seconds = terminal.press(press.keys, press.word)
        if press.timed:
            yield seconds


def check_and_time_the_disk(terminal: Terminal) -> None:
    [save] = terminal.home.rglob("*.istanbul")
    saved = sum(event.verb == "end" for event in read_record(save).events)
    if saved != PRESSES:
        sys.exit(f"{PRESSES} keys were timed, but {saved} turns were saved")
    syncs = [seconds_to_sync(terminal.home) for _ in range(PRESSES)]
    print(f"{'  a bare fsync on that disk':30}{spread(syncs)}")


def main() -> None:
    scenes = {
        "your turn": (["--bots", "easy,easy,easy,easy"], "Your turn", own_turn),
        "hard bots think": (
            ["--humans", "0", "--bots", ",".join(["hard"] * 5)],
            "Watching",
            looking,
        ),
        "pieces walk": (
            ["--humans", "0", "--bots", ",".join(["easy"] * 5), "--pace", "0.6"],
            "Watching",
            looking,
        ),
        "ending a turn": (["--humans", "5"], "Pass the keyboard", ending_turns),
    }
    for size in sys.argv[1:] or SIZES:
        width, height = map(int, size.split("x"))
        for name, (flags, ready, presses) in scenes.items():
            with running([*PLAY, *flags], (width, height)) as terminal:
                terminal.wait_for(ready)
                terminal.idle(0.5)
                times = list(islice(timed(terminal, presses()), PRESSES))
                print(f"{f'{size}, {name}':30}{spread(times)}")
                if presses is ending_turns:
                    check_and_time_the_disk(terminal)
            print(f"  peak memory {terminal.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
