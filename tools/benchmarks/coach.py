"""How true the coach's numbers are, and how long they take.

    python -m tools.benchmarks.coach [chances analysis] [--share 0.1] [--level medium]

The seed here was never used for training or tuning.
"""

import argparse
import random
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean, median, stdev

from istanbul.core import Bot, Game
from istanbul.core.bots import LEVELS
from istanbul.core.bots.analysis.analysis import Analysis
from istanbul.core.bots.analysis.findings import Grade
from istanbul.core.bots.analysis.luck import luck_of
from istanbul.core.bots.search.pool import cores
from istanbul.core.bots.search.worker import new_worker
from istanbul.core.record import Record

SEED = 9002
GAMES = 2000
MOMENTS = 6  # of each game
SECONDS = 0.002  # that `hard` plays with
ITERATIONS = 100  # for each forecast


def recorded(levels: list[str], seed: int) -> Record:
    game, rng, events = Game(len(levels)), random.Random(seed), []
    bots = [Bot(level, rng.getrandbits(64), 1) for level in levels]
    while not game.is_over:
        if game.is_chance:
            events.append(game.sample_chance(rng))
        else:
            events.append(bots[game.seat].choose(game, seconds=SECONDS))
        game.play(events[-1])
    return Record(game.players, game.layout, game.encounters, tuple(events))


def forecasts(level: str, number: int) -> tuple[list[tuple[float, float]], float]:
    """What was said of each seat beside what came of it, and the first seat's luck."""
    seed, players = SEED * 10**6 + number, 2 + number % 4
    record, rng, bot = recorded([level] * players, seed), random.Random(-seed), Bot("hard", seed)
    winners, game, pairs, luck = record.game().winners, record.start(), [], 0.0
    # By chance for each event, since a set number for each game would know how long it lasts.
    often, worker, is_open = MOMENTS / (80 * players + 60), new_worker(game), False
    for event in record.events:
        if rng.random() < often:
            view = game.seen_by(rng.choice([None, *range(players)]))
            said = bot.chances(view, iterations=ITERATIONS)
            pairs += [(said[seat], (seat in winners) / len(winners)) for seat in range(players)]
        is_open |= not game.is_chance
        if game.is_chance and number % 5 == 0:
            luck += luck_of(worker, game, event, game.seat if is_open else -1)[0]
        game.play(event)
    return pairs, luck


def chances(games: int, level: str, jobs: int) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        found = list(pool.map(partial(forecasts, level), range(games), chunksize=20))
    print(f"{games} games of 2 to 5 {level} bots, from a seat's or a spectator's view")
    for fifth in range(5):
        pairs = [pair for each, _ in found for pair in each if min(int(5 * pair[0]), 4) == fifth]
        said, won = map(fmean, zip(*pairs, strict=True))
        print(
            f"  {20 * fifth:2} to {20 * fifth + 20:3}%: said {said:5.1%}, won {won:5.1%}, "
            f"off by {100 * (said - won):+.1f} in {len(pairs)} forecasts"
        )
    lucks = [100 * luck for _, luck in found[::5]]
    margin = 1.96 * stdev(lucks) / len(lucks) ** 0.5
    print(
        f"  the first seat's luck over {len(lucks)} games: {fmean(lucks):+.1f} ± {margin:.1f} "
        f"points, with a standard deviation of {stdev(lucks):.0f}"
    )


def analysis(games: int) -> None:
    """Of games of four, in which the levels take turns to sit."""
    times, accuracies = [], {level: list[float]() for level in LEVELS}
    grades = {level: Counter[Grade]() for level in LEVELS}
    for number in range(games):
        levels = [LEVELS[(4 * number + seat) % len(LEVELS)] for seat in range(4)]
        record = recorded(levels, SEED * 10**6 + number)
        began = time.perf_counter()
        found = Analysis(record)
        found.run()
        times.append(time.perf_counter() - began)
        for seat, level in enumerate(levels):
            accuracies[level].append(found.summary(seat).accuracy or 0)
            grades[level].update(found.summary(seat).grades)
    print(
        f"{games} games of four on {cores()} cores: {median(times):.1f} s, {max(times):.1f} at most"
    )
    for level in (level for level in LEVELS if accuracies[level]):
        bad = (grades[level][Grade.MISTAKE] + grades[level][Grade.BLUNDER]) / grades[level].total()
        print(f"  {level:<7} accuracy {fmean(accuracies[level]):.0f}, {bad:.0%} mistakes or worse")


def main() -> None:
    parts = ["chances", "analysis"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="|".join(parts), default=parts)
    parser.add_argument("--share", type=float, default=1, help="play this share of the games")
    parser.add_argument("--level", choices=LEVELS, default="hard", help="who plays, for chances")
    parser.add_argument("--jobs", type=int, default=cores())
    args = parser.parse_args()
    if not set(args.parts) <= set(parts):
        parser.error(f"the parts are {', '.join(parts)}")
    if "chances" in args.parts:
        chances(max(round(GAMES * args.share), 10), args.level, args.jobs)
    if "analysis" in args.parts:
        analysis(max(round(21 * args.share), 1))


if __name__ == "__main__":
    main()
