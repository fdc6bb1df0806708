"""Trains the bots' network by self-play, and writes its weights. Needs numpy.

    python -m tools.training.train new.bin [--from old.bin]

Each generation plays some games, one turn ahead, while the learner takes steps on the samples of
those before. The heuristic plays the first generations, and sparring partners join the last. Ctrl-C
stops after a generation, and the same command goes on from there, to the same weights as if it had
not stopped.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # read as numpy loads; the other cores play games

import argparse
import hashlib
import json
import random
import signal
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from istanbul.core import Game
from istanbul.core.bots.eval.network import Network
from istanbul.core.bots.eval.weights import SHIPPED, header, read_network
from istanbul.core.bots.search.planner import Worker
from istanbul.core.bots.search.pool import cores
from istanbul.core.bots.search.worker import AMBITION
from istanbul.core.layouts import resolve_layout
from tools.compiled import load

from .learner import BATCH, Learner, fill_from_bytes, network_bytes
from .partner import Partner, load_partner, new_partner

selfplay = load("training/selfplay.pyx")

GENERATIONS, SPARRING = 3400, (600,)  # of self-play alone, then spells in other company too
GAMES = 200  # in a generation
GUIDED = 24  # generations over which the network takes over from the heuristic
# λ. Once the network can be trusted, its next verdict is a less noisy lesson than what came later.
TRACE, LAST_TRACE, TRUSTED = 0.7, 0.4, 400
MEMORY = 1_000_000  # samples, at most
RECENT = 0.25  # the share of all samples so far that is remembered, at most
REPEATS = 3  # how often a sample is learned, on average
RATE, SPARRING_RATE, LAST_RATE = 6e-4, 3e-4, 1e-5
COOLING = 0.5  # the last share of the generations, over which the rate falls
SMOOTHING = 0.25  # the games are played by a running mean of the weights, which is less noisy
SEATS = (2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 5)
SPARRING_SEATS = (2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 5)
PARTNERED = {2: 0.25, 3: 0.75, 4: 0.75, 5: 0.75}  # of the games, by their seats
LAYOUTS = (*["short"] * 6, "long", "long", "ordered", *["random"] * 3)
ENCOUNTERS = ("before", "before", "after")
REPORT_EVERY = 50  # generations
SAVE_EVERY = 200


class Schedule(NamedTuple):
    """In generations. The rate falls over each spell, so another can follow a finished run."""

    alone: int
    spells: Sequence[int]  # of sparring

    @property
    def length(self) -> int:
        return self.alone + sum(self.spells)

    def rate(self, generation: int) -> float:
        top, left = RATE, min((1 - generation / max(self.alone, 1)) / COOLING, 1)
        start = self.alone
        for spell in self.spells:
            if start <= generation < start + spell:
                top, left = SPARRING_RATE, 1 - (generation - start) / spell
            start += spell
        return LAST_RATE + (top - LAST_RATE) * left


class Run:
    """All that training has come to. What it does next depends on nothing else."""

    def __init__(self, seed: int, games: int, start: bytes = b"") -> None:
        """`start` is a trained network's bytes, to improve on."""
        self.seed, self.games, self.start = seed, games, start
        self.generation = self.sampled = self.fresh = 0
        self.learner = Learner(np.random.default_rng(seed))
        if start:
            fill_from_bytes(self.learner.weights, start)
        self.smoothed = self.learner.weights.copy()
        self.memory = np.zeros((MEMORY, selfplay.SAMPLE_BYTES), np.uint8)
        self._errors: list[tuple[float, float]] = []
        self._rounds: dict[int, list[int]] = defaultdict(list)

    @property
    def age(self) -> int:
        """The network's, in generations. A trained one needs no guide, and is trusted at once."""
        return self.generation + (TRUSTED if self.start else 0)

    def advance(self, schedule: Schedule, pool: Executor) -> None:
        """Plays and learns one generation."""
        rng = random.Random(f"{self.seed} {self.generation}")
        network = Network(network_bytes(self.smoothed))
        if spars := self.generation >= schedule.alone:
            load_partner()  # once, and not in each thread
        learning = pool.submit(self._learn, schedule.rate(self.generation))
        seeds = [rng.getrandbits(64) for _ in range(self.games)]
        made = b"".join(pool.map(lambda seed: self._play(network, seed, spars), seeds))
        learning.result()
        samples = np.frombuffer(made, np.uint8).reshape(-1, selfplay.SAMPLE_BYTES)
        self.memory[(self.sampled + np.arange(len(samples))) % MEMORY] = samples
        self.sampled, self.fresh = self.sampled + len(samples), len(samples)
        smoothing = SMOOTHING if self.age > 4 * GUIDED else 1
        self.smoothed += smoothing * (self.learner.weights - self.smoothed)
        self.generation += 1

    def _play(self, network: Network, seed: int, spars: bool) -> bytes:
        rng = random.Random(seed)
        layout = resolve_layout(rng.choice(LAYOUTS), rng)
        game = Game(rng.choice(SPARRING_SEATS if spars else SEATS), layout, rng.choice(ENCOUNTERS))
        learned = min(max(2 * self.age / GUIDED - 1, 0), 1)
        ambition = AMBITION * min(max(self.age / GUIDED - 1, 0) / 3, 1)
        worker = Worker(game, network, learned, ambition)
        trace = LAST_TRACE + (TRACE - LAST_TRACE) * max(1 - self.age / TRUSTED, 0)
        partners: list[Partner | None] = []
        if spars and rng.random() < PARTNERED[game.players]:
            partners = [new_partner(game, rng)] * game.players
            partners[rng.randrange(game.players)] = None
        samples, last_round = selfplay.self_play(game, worker, trace, seed, partners)
        self._rounds[game.players].append(last_round)
        return bytes(samples)

    def _learn(self, rate: float) -> None:
        rng = np.random.default_rng([self.seed, self.generation])
        remembered = min(max(int(RECENT * self.sampled), self.fresh), MEMORY)
        for _ in range(REPEATS * self.fresh // BATCH):
            rows = (self.sampled - 1 - rng.integers(remembered, size=BATCH)) % MEMORY
            self._errors.append(self.learner.learn(self.memory.take(rows, axis=0), rate))

    def report(self) -> str:
        """Of the generations since the last."""
        win, turns = np.mean(self._errors or [(np.nan, np.nan)], axis=0) ** 0.5
        rounds = "  ".join(f"{n}p {fmean(self._rounds[n]):.2f}" for n in sorted(self._rounds))
        self._errors, self._rounds = [], defaultdict(list)
        return f"{self.generation:5}  errors {win:.2%}, {turns:.3f} turns  rounds {rounds}"

    def _recipe(self) -> str:
        start = self.start and hashlib.sha256(self.start).hexdigest()[:16]
        settings = {"seed": self.seed, "games": self.games, "from": start or "nothing"}
        return json.dumps({**settings, "for": header().decode()})

    def save(self, path: Path) -> None:
        partial = path.with_name(f"{path.name}.partial")
        counts = [self.generation, self.sampled, self.fresh, self.learner.steps]
        with partial.open("wb") as file:
            np.savez(
                file,
                recipe=self._recipe(),
                counts=counts,
                state=self.learner.state,
                smoothed=self.smoothed,
                memory=self.memory[: self.sampled],
            )
        partial.replace(path)

    def load(self, path: Path) -> None:
        with np.load(path) as saved:
            if str(saved["recipe"]) != self._recipe():
                raise SystemExit(f"{path} is of another run: {saved['recipe']}")
            counts = saved["counts"].tolist()
            self.generation, self.sampled, self.fresh, self.learner.steps = counts
            self.learner.state[:], self.smoothed[:] = saved["state"], saved["smoothed"]
            self.memory[: self.sampled] = saved["memory"]


def read_start(path: str) -> bytes:
    try:
        read_network(path)
        return Path(path).read_bytes().removeprefix(header())
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def write_weights(run: Run, output: Path) -> None:
    partial = output.with_name(f"{output.name}.partial")
    partial.write_bytes(header() + network_bytes(run.smoothed))
    partial.replace(output)


def checkpoint_of(output: Path) -> Path:
    return output.with_name(f"{output.name}.checkpoint")


def train(run: Run, output: Path, schedule: Schedule, threads: int, stop: threading.Event) -> None:
    began, generations = time.process_time(), schedule.length
    with ThreadPoolExecutor(threads) as pool:
        while run.generation < generations and not stop.is_set():
            run.advance(schedule, pool)
            is_last = run.generation == generations or stop.is_set()
            if run.generation % SAVE_EVERY == 0 or run.generation == 1 or is_last:
                run.save(checkpoint_of(output))
            if run.generation % REPORT_EVERY == 0 or is_last:
                write_weights(run, output)
                print(f"{run.report()}  {time.process_time() - began:.0f} s of a core", flush=True)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=Path)
    parser.add_argument(
        "--from", dest="start", type=read_start, metavar="WEIGHTS", help="to improve on"
    )
    parser.add_argument(
        "--generations", type=int, help=f"of self-play alone: {GENERATIONS}, or 0 with --from"
    )
    parser.add_argument(
        "--sparring", type=int, nargs="+", default=SPARRING, help="generations in each later spell"
    )
    parser.add_argument("--games", type=int, default=GAMES, help="in each generation")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=cores(), help="they change only the speed")
    parser.add_argument("--replace", action="store_true", help="overwrite weights of another run")
    args = parser.parse_args(arguments)
    if args.generations is None:
        args.generations = 0 if args.start else GENERATIONS
    schedule = Schedule(args.generations, args.sparring)
    if min(args.generations, *args.sparring, args.seed) < 0:
        parser.error("generations and seeds start at 0")
    if min(schedule.length, args.games, args.threads) < 1:
        parser.error("a run takes at least one generation, one game and one thread")
    if not args.output.parent.is_dir():
        parser.error(f"there is no folder {args.output.parent}")
    run = Run(args.seed, args.games, args.start or b"")
    is_begun = checkpoint_of(args.output).exists()
    is_anothers = args.output.exists() and (not is_begun or args.output.samefile(SHIPPED))
    if is_anothers and not args.replace:
        parser.error(f"{args.output} exists: name another file, or add --replace")
    if is_begun:
        run.load(checkpoint_of(args.output))
        print(f"Going on after generation {run.generation} of {schedule.length}.", flush=True)
    stop = threading.Event()
    signals = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(each, lambda *_: stop.set()) for each in signals]
    try:
        train(run, args.output, schedule, args.threads, stop)
    finally:
        for each, handler in zip(signals, handlers, strict=True):
            signal.signal(each, handler)
    if run.generation < schedule.length:
        print("Stopped. The same command goes on from here.")


if __name__ == "__main__":
    main(sys.argv[1:])
