"""How strong the bots are. All of it takes about 45 minutes of one core.

    python tests/benchmarks/strength.py [rounds ladder beam time effort] [--share 0.1]

Timed play is only as good as the machine is quiet. The seeds here were never used for tuning.
"""

import argparse
import os
import random
import sys
import time
from statistics import fmean

from istanbul.core import Bot, Game
from istanbul.core.bots.search.pool import cores
from istanbul.core.bots.search.worker import new_worker
from istanbul.core.layouts import LAYOUTS
from istanbul.tui.cli.arena.matches import Entrant, Match, play_match
from istanbul.tui.cli.arena.scores import summary
from tools.benchmarks.beam import beam_turn

SEED = 9001
SECONDS = 0.01
BEAM_TURNS = 6


class Beam:
    """The yardstick. It has `hard`'s own network and planner, so only the search differs."""

    def __init__(self):
        self.plan = []

    def choose(self, view, seconds=SECONDS):
        if not self.plan:
            self.plan = list(beam_turn(new_worker(view), view, seconds, BEAM_TURNS))
        return self.plan.pop(0)


def entrant(name, seconds=SECONDS):
    return Entrant(name, f"{__file__}:Beam" if name == "beam" else name, seconds, None)


def measure(label, lineup, games, layouts=tuple(LAYOUTS)):
    games = max(round(games * ARGS.share), len(lineup))
    match = Match(tuple(lineup), games, layouts, "after", SEED, 1)
    began, before = time.monotonic(), os.times()
    found = summary(match, list(play_match(match, ARGS.jobs)))
    used = sum(os.times()[:4]) - sum(before[:4])
    line = f"{label:<34} {games:5} games  {found['mean_rounds']:5.2f} ± "
    line += f"{found['rounds_margin']:.2f} rounds"
    if len(found["bots"]) > 1:
        first = found["bots"][0]
        line += "  wins {:.1%} ({:.1%} to {:.1%})".format(first["win_rate"], *first["interval"])
    print(f"{line}  [{used / (time.monotonic() - began) / ARGS.jobs:.0%} of a core a job]")
    return found["mean_rounds"]


def rounds():
    for players in (2, 4):
        lineup = [entrant("hard")] * players
        means = [measure(f"hard x{players}, {name}", lineup, 300, (name,)) for name in LAYOUTS]
        print(f"hard x{players}, all three layouts: {fmean(means):.2f} rounds")


def ladder():
    for level in ("easy", "medium"):
        for players in (2, 4):
            measure(f"{level} x{players}", [entrant(level)] * players, 300)
    measure("medium against easy", [entrant("medium"), entrant("easy")], 1000)
    measure("hard against medium", [entrant("hard"), entrant("medium")], 600)


def beam():
    measure("hard against beam", [entrant("hard"), entrant("beam")], 1000)
    for players in (2, 4):
        measure(f"beam x{players}", [entrant("beam")] * players, 60)


def more_time():
    lineup = [entrant("hard", 10 * SECONDS), entrant("hard")]
    measure("hard, 100 ms against 10 ms", lineup, 300)


def effort():
    """The time and memory of whole turns, with no limit given."""
    rng, game, bot = random.Random(SEED), Game(4), Bot("hard", SEED)
    turns, spent, worked = [], 0, time.process_time()
    while not game.is_over:
        began = time.perf_counter()
        move = game.sample_chance(rng) if game.is_chance else bot.choose(game)
        spent += time.perf_counter() - began
        game.play(move)
        if move.verb == "end":
            turns, spent = [*turns, spent], 0
    print(f"a turn of hard: {fmean(turns):.2f} s on average and {max(turns):.2f} s at most")
    print(f"cores kept busy: {(time.process_time() - worked) / sum(turns):.1f} of {cores()}")
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


PARTS = {"effort": effort, "rounds": rounds, "ladder": ladder, "beam": beam, "time": more_time}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="|".join(PARTS), default=list(PARTS))
    parser.add_argument("--share", type=float, default=1, help="play this share of the games")
    parser.add_argument("--jobs", type=int, default=cores())
    ARGS = parser.parse_args()
    if not set(ARGS.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    sys.stdout.reconfigure(line_buffering=True)
    for part in ARGS.parts:
        PARTS[part]()
