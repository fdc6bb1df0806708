"""Trains the bots' network by self-play, from nothing, and writes its weights. Needs numpy.

    python -m tools.training.train core/bots/eval/network.bin

Each generation plays some games with the present weights, one turn ahead, then takes steps of
Adam on their samples mixed with recent ones. The heuristic plays the first generations.
"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from istanbul.core import Game
from istanbul.core.bots.eval.network import CEILING, LAYERS, SCALE, Network
from istanbul.core.bots.search.worker import RIVAL_WEIGHT
from istanbul.core.layouts import resolve_layout
from tools.compiled import load

Floats = NDArray[np.float32]
Samples = NDArray[np.uint8]  # a row each: the features as bits, then the turns as a float

FEATURES, FIRST, SECOND = LAYERS
GAMES = 250  # in a generation
GUIDED = 30  # generations over which the network takes over from the heuristic
BATCH = 512
MEMORY = 25  # generations whose samples are mixed
REPEATS = 2  # how often a sample is learned, on average
FIRST_RATE, LAST_RATE = 1.5e-3, 2e-5
LARGEST_WEIGHT = 3.9  # so that the second layer's sums fit 32 bits
SEATS = (2, 2, 2, 2, 3, 3, 4, 4, 4, 5)
LAYOUTS = ("short", "short", "long", "ordered", "random", "random")
SHAPES = ((FEATURES, FIRST), (FIRST,), (SECOND, FIRST), (SECOND,), (SECOND,), (1,))


class Learner:
    """The network in floating point. Its layers are views of one array, in the file's order."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.weights, self.gradient, self.momentum, self.variance = np.zeros(
            (4, sum(np.prod(shape) for shape in SHAPES)), np.float32
        )
        self.steps = 0
        first, first_bias, second, _, last, last_bias = layers(self.weights)
        first[:] = rng.normal(0, 0.04, first.shape)
        second[:] = rng.normal(0, 0.1, second.shape)
        last[:] = rng.normal(0, 0.3, last.shape)
        first_bias[:], last_bias[:] = 0.2, 10

    def to_bytes(self) -> bytes:
        return bytes(np.rint(self.weights * SCALE).astype("<i2"))

    def learn(self, samples: Samples, rate: float) -> float:
        """Takes one step, and returns the mean squared error before it."""
        bits = np.unpackbits(samples[:, : FEATURES // 8], axis=1, bitorder="little")
        rows = bits.astype(np.float32)
        wanted = samples[:, FEATURES // 8 :].view(np.float32)[:, 0]
        first, first_bias, second, second_bias, last, last_bias = layers(self.weights)
        lower = np.clip(rows @ first + first_bias, 0, CEILING)
        upper = np.maximum(lower @ second.T + second_bias, 0)
        error = upper @ last + last_bias - wanted

        at_last = np.clip(error, -2, 2) / len(samples)
        at_upper = np.outer(at_last, last) * (upper > 0)
        at_lower = (at_upper @ second) * ((lower > 0) & (lower < CEILING))
        slopes = (
            *(rows.T @ at_lower, at_lower.sum(0)),
            *(at_upper.T @ lower, at_upper.sum(0)),
            *(at_last @ upper, at_last.sum()),
        )
        for layer, slope in zip(layers(self.gradient), slopes, strict=True):
            layer[:] = slope
        self.descend(rate)
        np.clip(second, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=second)
        return float(error @ error) / len(samples)

    def descend(self, rate: float) -> None:
        self.steps += 1
        self.gradient += 1e-12  # keeps unused weights out of slow subnormal arithmetic
        self.momentum += 0.1 * (self.gradient - self.momentum)
        self.variance += 0.002 * (self.gradient**2 - self.variance)
        rate *= (1 - 0.998**self.steps) ** 0.5
        self.weights -= rate * self.momentum / (np.sqrt(self.variance) + 1e-6)


def layers(array: Floats) -> Iterator[Floats]:
    start = 0
    for shape in SHAPES:
        size = int(np.prod(shape))
        yield array[start : start + size].reshape(shape)
        start += size


def play_generation(
    network: Network, learned: float, rng: random.Random, rounds: dict[int, list[int]]
) -> Samples:
    selfplay, samples = load("training/selfplay.pyx"), []
    for _ in range(GAMES):
        layout = resolve_layout(rng.choice(LAYOUTS), rng)
        game = Game(rng.choice(SEATS), layout, rng.choice(("before", "after")))
        made, last_round = selfplay.self_play(
            game, network, learned, RIVAL_WEIGHT, rng.getrandbits(64)
        )
        samples.append(made)
        rounds[game.players].append(last_round)
    return np.frombuffer(b"".join(samples), np.uint8).reshape(-1, selfplay.SAMPLE_BYTES)


def train(output: Path, generations: int, seed: int, start: Path | None, first_rate: float) -> None:
    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    learner = Learner(numbers)
    if start:
        learner.weights[:] = np.frombuffer(start.read_bytes(), "<i2") / SCALE
    recent, errors, began = list[Samples](), list[float](), time.process_time()
    rounds: dict[int, list[int]] = defaultdict(list)
    for generation in range(generations):
        learned = 1 if start else min(1, max(0, 2 * generation / GUIDED - 1))
        fresh = play_generation(Network(learner.to_bytes()), learned, rng, rounds)
        recent = [*recent[1 - MEMORY :], fresh]
        samples = np.concatenate(recent)
        rate = LAST_RATE + (first_rate - LAST_RATE) * (1 - generation / generations) ** 2
        for _ in range(REPEATS * len(fresh) // BATCH):
            errors.append(learner.learn(samples[numbers.integers(len(samples), size=BATCH)], rate))
        if generation % 20 == 19 or generation == generations - 1:
            output.write_bytes(learner.to_bytes())
            means = "  ".join(f"{seats}p {fmean(rounds[seats]):.2f}" for seats in sorted(rounds))
            spent = time.process_time() - began
            print(f"{generation + 1:5} {spent:5.0f} s  error {fmean(errors):.3f}  rounds {means}")
            errors, rounds = [], defaultdict(list)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("--generations", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--rate", type=float, default=FIRST_RATE, help="the first learning rate")
    args = parser.parse_args()
    train(args.output, args.generations, args.seed, args.start, args.rate)


if __name__ == "__main__":
    main()
