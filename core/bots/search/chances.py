"""Each seat's chance of winning, from one view."""

import math
import threading
import time
from typing import Final

from ...game import Game
from .deepening import ITERATIONS_A_SECOND
from .planner import Worker
from .prospects import rolled_out

USUAL_ITERATIONS: Final = 400  # each one turn played out
FEWEST_WORLDS: Final = 24  # with fewer, playing more turns out adds more noise than it removes
ROUNDS: Final = 2  # played out, at most
# Fitted to outcomes. The network learned among players of mixed habits, and hedges a little.
SHARPNESS: Final = 1.15
ENDLESS: Final = 2**50
BATCH: Final = 4  # worlds between looks at the clock


def chances_in(
    view: Game,
    worker: Worker,
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int = 0,
    stop: threading.Event | None = None,
) -> list[float]:
    """Deals the cards that the view hides, plays on a little, and asks the network; many times."""
    if winners := view.winners:
        return [(seat in winners) / len(winners) for seat in range(view.players)]
    deadline = math.inf
    budget = min(iterations or (USUAL_ITERATIONS if seconds is None else ENDLESS), ENDLESS)
    expected: float = budget
    if seconds is not None:
        deadline = time.perf_counter() + seconds
        expected = min(budget, seconds * ITERATIONS_A_SECOND)
    turns = int(max(min(expected // FEWEST_WORLDS, ROUNDS * view.players), 1))
    sums, done, took = [0.0] * view.players, 0, 0.0
    while not done or (
        (done + 1) * turns <= budget
        and time.perf_counter() + 2 * took < deadline
        and not (stop and stop.is_set())
    ):
        began, worlds = time.perf_counter(), int(max(min(BATCH, expected / turns - done), 1))
        more = rolled_out(worker, view, turns, hash((seed, done)) % 2**64, worlds)
        sums = [one + other for one, other in zip(sums, more, strict=True)]
        done, took = done + worlds, time.perf_counter() - began
    sums = [max(each, 0) ** SHARPNESS for each in sums]  # taking luck out can overshoot
    return [each / sum(sums) for each in sums]
