"""The rules' speed beside OpenSpiel's dice game `maedn`, and how it scales.

Each figure is the median ratio of many short runs, taken in turn in this one process.
"""

import resource
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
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


def in_threads(threads):
    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(lambda _: rate(playout, 0.1), range(threads)))


def peak_megabytes():
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_megabyte


def memory_over_games():
    before = peak_megabytes()
    for _ in range(30_000):
        playout()
    print(f"Peak memory after 30,000 more games: {peak_megabytes() / before:.3f} times")


def reading_cost(text):
    seconds = median(1 / rate(lambda: bool(parse_record(text))) for _ in range(5))
    tracemalloc.start()
    parse_record(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def record_growth():
    game, events = Game(5), []
    while len(events) < 7000:
        if game.is_over:
            game, events = Game(5), []
        events.append(RNG.choice(game.legal_moves()))
        game.play(events[-1])
    long = Record(5, game.layout, "before", tuple(events))
    usual = replace(long, events=long.events[:700])
    time_ratio, memory_ratio = (
        a / b for a, b in zip(reading_cost(long.text()), reading_cost(usual.text()), strict=True)
    )
    print(f"Reading a record 10 times as long: {time_ratio:.1f} times the time", end=", ")
    print(f"{memory_ratio:.1f} times the memory")


if __name__ == "__main__":
    compare("Playouts against maedn", 10, lambda: rate(playout), lambda: rate(maedn_playout))
    compare("Two threads against one", 1.8, lambda: in_threads(2), lambda: in_threads(1))
    compare(
        "A Python loop against maedn's",
        1,
        lambda: rate(lambda: python_game(RNG)),
        lambda: rate(maedn_python_game),
    )
    memory_over_games()
    record_growth()
