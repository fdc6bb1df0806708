"""The rules' speed beside OpenSpiel's dice game `maedn`, and how it scales.

Each figure is the median ratio of many short runs, taken in turn in this one process.
"""

import resource
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count
from random import Random
from statistics import median

import pyspiel

from istanbul.core import Game
from istanbul.core.record import Record, parse_record
from istanbul.tui.cli.bench import python_game

ROUNDS = 31
MAEDN = pyspiel.load_game("maedn", {"players": 4})
MAEDN_BOTS = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
SEEDS = count()
RNG = Random(0)


def rate(work, seconds=0.05):
    start, done = time.perf_counter(), 0
    while time.perf_counter() - start < seconds:
        done += work()
    return done / (time.perf_counter() - start)


def compare(title, target, ours, theirs):
    pairs = [(ours(), theirs()) for _ in range(ROUNDS)]
    ours, theirs = (median(rates) / 1e6 for rates in zip(*pairs, strict=True))
    ratio = median(a / b for a, b in pairs)
    print(f"{title}: {ratio:.2f} times (target {target}); {ours:.2f} M and {theirs:.2f} M events/s")


def playout():
    return Game(4).playout(next(SEEDS))


def maedn_playout():
    state = MAEDN.new_initial_state()
    pyspiel.evaluate_bots(state, MAEDN_BOTS, next(SEEDS))
    return state.move_number()


def maedn_python_game():
    state, events = MAEDN.new_initial_state(), 0
    while actions := state.legal_actions():
        state.apply_action(RNG.choice(actions))
        events += 1
    return events


def playout_rate(_worker):
    return rate(playout, 0.1)


def scaling():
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
    print(f"Two threads against one: {by_threads:.2f} times (target 1.8)", end="; ")
    print(f"two processes: {by_processes:.2f}")


def peak_megabytes():
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_megabyte


def memory_over_games():
    before = peak_megabytes()
    for _ in range(30_000):
        playout()
    print(f"Peak memory after 30,000 more games: {peak_megabytes() / before:.3f} times")


def reading_rate(text):
    return rate(lambda: bool(parse_record(text)))


def reading_memory(text):
    tracemalloc.start()
    parse_record(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def record_growth():
    game, events = Game(5), []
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
    compare("Playouts against maedn", 10, lambda: rate(playout), lambda: rate(maedn_playout))
    scaling()
    compare(
        "A Python loop against maedn's",
        1,
        lambda: rate(lambda: python_game(RNG)),
        lambda: rate(maedn_python_game),
    )
    memory_over_games()
    record_growth()
