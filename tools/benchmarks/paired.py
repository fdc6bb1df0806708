"""Playouts, calls from Python and first paint, in turn with another installed version.

    python -m tools.benchmarks.paired OTHER/.venv/bin/python

Each figure is the time taken here over the time taken there, so under 1 is faster.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from statistics import quantiles

from .first_paint import COMMANDS, seconds_to_paint

PLAYOUTS = """
import time
from istanbul.core import Game
began = time.perf_counter()
events = sum(Game(4).playout(seed) for seed in range(3000))
print((time.perf_counter() - began) / events)
"""

POSITION = """
from random import Random
from istanbul.core import Game, Move
from istanbul.tui.cli.bench import python_game
game, rng, events = Game(4), Random(1), []
while len(events) < 200 or game.is_chance:
    events.append(rng.choice(game.legal_moves()))
    game.play(events[-1])
move = game.legal_moves()[0]
"""
CALLS = {
    "a game from Python": "python_game(Random(3))",
    "legal_moves": "game.legal_moves()",
    "play": "fresh = Game(4); [fresh.play(event) for event in events]",
    "is_legal": "game.is_legal(move)",
    "copy": "game.copy()",
    "seen_by": "game.seen_by(0)",
    "snapshot": "game.snapshot()",
    "ranks": "game.ranks",
    "Move.verb": "move.verb",
}
TIMING = """
from timeit import Timer
timer = Timer({call!r}, globals=globals())
times = 1 + int(0.002 / min(timer.repeat(3, 1)))
print(min(timer.repeat(15, times)) / times)
"""


def figure_of(script: str, python: str) -> float:
    return float(subprocess.check_output([python, "-c", script]))


def compare(name: str, measure: Callable[[str], float], other: str, pairs: int) -> None:
    def ratio(ours_first: bool) -> float:
        if ours_first:
            return measure(sys.executable) / measure(other)
        theirs = measure(other)
        return measure(sys.executable) / theirs

    ratio(True)  # fills the caches
    low, middle, high = quantiles([ratio(pair % 2 == 0) for pair in range(pairs)], n=4)
    print(f"{name:20} {middle:.3f}  (the middle half of {pairs} pairs: {low:.3f} to {high:.3f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("python", help="the absolute path of one that has the other version")
    parser.add_argument("--pairs", type=int, default=41)
    args = parser.parse_args()
    compare("playouts", partial(figure_of, PLAYOUTS), args.python, args.pairs)
    for name, call in CALLS.items():
        script = POSITION + TIMING.format(call=call)
        compare(name, partial(figure_of, script), args.python, args.pairs)
    with tempfile.TemporaryDirectory() as bytecode:
        for name, (arguments, word) in COMMANDS.items():
            paint = partial(seconds_to_paint, arguments=arguments, word=word, bytecode=bytecode)
            compare(name, paint, args.python, args.pairs)


if __name__ == "__main__":
    main()
