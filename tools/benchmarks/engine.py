"""The rules' speed beside OpenSpiel's dice game `maedn`, and how it scales.

Each figure is the median ratio of many short runs, taken in turn in this one process.
"""

import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count
from random import Random
from statistics import median

import pyspiel

from istanbul.core import Game, Move
from istanbul.core.record import Record, parse_record
from istanbul.tui.cli.bench import python_game

from .measure import megabytes

ROUNDS = 31
MAEDN = pyspiel.load_game("maedn", {"players": 4})
MAEDN_BOTS = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
SEEDS = count()
RNG = Random(0)


def rate(work: Callable[[], int], seconds: float = 0.05) -> float:
    start, done = time.perf_counter(), 0
    while time.perf_counter() - start < seconds:
        done += work()
    return done / (time.perf_counter() - start)


def compare(title: str, ours: Callable[[], float], theirs: Callable[[], float]) -> None:
    pairs = [(ours(), theirs()) for _ in range(ROUNDS)]
    here, there = (median(rates) / 1e6 for rates in zip(*pairs, strict=True))
    ratio = median(a / b for a, b in pairs)
    print(f"{title}: {ratio:.2f} times; {here:.2f} M and {there:.2f} M events/s")


def playout() -> int:
    return Game(4).playout(next(SEEDS))


def maedn_playout() -> int:
    state = MAEDN.new_initial_state()
    pyspiel.evaluate_bots(state, MAEDN_BOTS, next(SEEDS))
    return int(state.move_number())


def maedn_python_game() -> int:
    state, events = MAEDN.new_initial_state(), 0
    while actions := state.legal_actions():
        state.apply_action(RNG.choice(actions))
        events += 1
    return events


def playout_rate(_worker: int) -> float:
    return rate(playout, 0.1)


def scaling() -> None:
    """Processes share no interpreter, so they show how much this machine's second core gives."""
    with ProcessPoolExecutor(2) as processes, ThreadPoolExecutor(2) as threads:
        runs = [
            (
                sum(processes.map(playout_rate, range(2))),
                playout_rate(0),
                sum(threads.map(playout_rate, range(2))),
            )
            for _ in range(2 * ROUNDS)
        ]
    by_threads = median(two / one for _, one, two in runs)
    by_processes = median(two / one for two, one, _ in runs)
    print(f"Two threads against one: {by_threads:.2f} times", end="; ")
    print(f"two processes: {by_processes:.2f}")


def memory_over_games() -> None:
    before = megabytes()
    for _ in range(30_000):
        playout()
    print(f"Peak memory after 30,000 more games: {megabytes() / before:.3f} times")


def reading_rate(text: str) -> float:
    return rate(lambda: bool(parse_record(text)))


def reading_memory(text: str) -> int:
    tracemalloc.start()
    parse_record(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def record_growth() -> None:
    game, events = Game(5), list[Move]()
    while len(events) < 7000:
        if game.is_over:
            game, events = Game(5), []
        events.append(RNG.choice(game.legal_moves()))
        game.play(events[-1])
    long, usual = (
        Record(5, game.layout, "before", tuple(events[:size])).text() for size in (7000, 700)
    )
    time_ratio = median(reading_rate(usual) / reading_rate(long) for _ in range(ROUNDS))
    memory_ratio = reading_memory(long) / reading_memory(usual)
    print(f"Reading a record 10 times as long: {time_ratio:.1f} times the time", end=", ")
    print(f"{memory_ratio:.1f} times the memory")


if __name__ == "__main__":
    compare("Playouts against maedn", lambda: rate(playout), lambda: rate(maedn_playout))
    scaling()
    compare(
        "A Python loop against maedn's",
        lambda: rate(lambda: python_game(RNG)),
        lambda: rate(maedn_python_game),
    )
    memory_over_games()
    record_growth()
