"""Plays random games of every kind in the checked build, which tests invariants at each event."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

from istanbul.core import Game, playout
from istanbul.core.layouts import resolve_layout


def play(seed):
    rng = Random(seed)
    layout = resolve_layout(rng.choice(["short", "long", "ordered", "random"]), rng)
    game = Game(rng.randint(2, 5), layout, rng.choice(["before", "after"]))
    while game.is_chance:
        game.play(game.sample_chance(rng))
    if seed % 4 == 0:
        game = game.seen_by(rng.choice([None, 0]))
    try:
        return game.playout(seed)
    except AssertionError as error:
        raise AssertionError(f"seed {seed}: {error}") from error


if __name__ == "__main__":
    if not playout.is_checked():
        sys.exit("This is not the checked build; run `make checked`.")
    games = int(sys.argv[1])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        events = sum(pool.map(play, range(games)))
    print(f"{games:,} random games, {events:,} events: no fault")
