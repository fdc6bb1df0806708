"""`hard` against `hard` of release 2981a1e, which is built from the repository's history.

    python -m tools.benchmarks.first_release [--games 1000] [--players 2 4] [--weights FILE]

Each has 10 ms a decision and one thread, under the default rules, and the seats rotate. The older
bot plays in a process of its own, and only one of the two thinks at a time.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from istanbul.core import Bot, Game
from istanbul.core.bots.search.pool import cores
from istanbul.tui.cli.arena.scores import wilson
from tools.compiled import ROOT, check_out

RELEASE = "2981a1e"
INSTALLED = ROOT / "build" / f"optimised-{RELEASE}"  # the tests' own build of it is not
SEED = 9001  # never used for tuning
SECONDS = 0.01

# Each line is a new game's options, or the events since the last line, to which it answers.
OLDER = """
import sys, time
from istanbul.core import Bot, Game
for line in sys.stdin:
    if line.startswith("new"):
        _, level, players, seed = line.split()
        game, bot = Game(int(players)), Bot(level, int(seed), 1)
        continue
    for event in line.split(";")[:-1]:
        game.play(event)
    began = time.perf_counter()
    move = bot.choose(game.seen_by(game.seat), seconds=float(sys.argv[1]))
    print(time.perf_counter() - began, move, flush=True)
"""


class Outcome(NamedTuple):
    share: float  # of the win
    rounds: int
    seconds: list[float]  # of each of the new bot's decisions
    older_seconds: list[float]


def install() -> None:
    if INSTALLED.exists():
        return
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as folder:
        source, built = Path(folder, "source"), Path(folder, "built")
        check_out(source, RELEASE)
        flags = ["--quiet", "--no-deps", "--no-build-isolation", "--target", str(built)]
        subprocess.run([sys.executable, "-m", "pip", "install", *flags, str(source)], check=True)
        built.rename(INSTALLED)


def play(level: str, weights: Path | None, players: int, seeds: range) -> list[Outcome]:
    with subprocess.Popen(
        [sys.executable, "-S", "-P", "-c", OLDER, str(SECONDS)],
        env={**os.environ, "PYTHONPATH": str(INSTALLED)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as older:
        return [play_game(Bot(level, seed, 1, weights), older, players, seed) for seed in seeds]


def play_game(bot: Bot, older: "subprocess.Popen[str]", players: int, seed: int) -> Outcome:
    assert older.stdin and older.stdout
    game, rng, seat, unsent = Game(players), random.Random(seed), seed % players, ""
    seconds, older_seconds = [], []
    print("new", bot.level, players, seed, file=older.stdin)
    while not game.is_over:
        if game.is_chance:
            event = str(game.sample_chance(rng))
        elif game.seat == seat:
            began = time.perf_counter()
            event = str(bot.choose(game.seen_by(seat), seconds=SECONDS))
            seconds.append(time.perf_counter() - began)
        else:
            print(unsent, file=older.stdin, flush=True)
            took, event = older.stdout.readline().strip().split(" ", 1)
            older_seconds.append(float(took))
            unsent = ""
        game.play(event)
        unsent += f"{event};"
    return Outcome((seat in game.winners) / len(game.winners), game.round, seconds, older_seconds)


def report(outcomes: list[Outcome], players: int) -> None:
    wins, rounds = sum(each.share for each in outcomes), sum(each.rounds for each in outcomes)
    low, high = wilson(wins, len(outcomes))
    print(
        f"one against {players - 1}: wins {wins / len(outcomes):.1%} ({low:.1%} to {high:.1%}) "
        f"of {len(outcomes)} games, in {fmean(each.rounds for each in outcomes):.1f} rounds"
    )
    for name, seats, times in (
        ("this release", 1, [took for each in outcomes for took in each.seconds]),
        (RELEASE, players - 1, [took for each in outcomes for took in each.older_seconds]),
    ):
        tail = sorted(times)[int(0.999 * len(times))]
        print(
            f"  {name:<12} {1e3 * sum(times) / rounds / seats:.1f} ms a turn; "
            f"999 decisions in 1,000 within {1e3 * tail:.1f} ms",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--level", choices=("easy", "medium", "hard"), default="hard")
    parser.add_argument("--weights", type=Path, help="for the new bot, in place of the shipped")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=cores())
    args = parser.parse_args()
    install()
    seeds = range(args.seed * 10**6, args.seed * 10**6 + args.games)
    with ProcessPoolExecutor(args.jobs) as pool:
        for players in args.players:
            shares = [seeds[job :: args.jobs] for job in range(args.jobs)]
            done = pool.map(partial(play, args.level, args.weights, players), shares)
            report([outcome for share in done for outcome in share], players)


if __name__ == "__main__":
    main()
