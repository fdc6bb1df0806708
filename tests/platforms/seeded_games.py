"""Prints a checksum of each of a number of seeded games, for comparing one system with another."""

import sys
import zlib
from random import Random

from istanbul.core import Bot, Game
from istanbul.core.layouts import resolve_layout
from istanbul.tui.cli.bench import signature

LEVELS = ("hard", "medium", "easy", "hard", "medium")


def bot_game(seed):
    rng, players = Random(seed), 2 + seed % 4
    game, events = Game(players, resolve_layout("random", rng)), []
    bots = [Bot(level, seed + seat, threads=1) for seat, level in enumerate(LEVELS)]
    while not game.is_over:
        if game.is_chance:
            events.append(game.sample_chance(rng))
        else:
            events.append(bots[game.seat].choose(game.seen_by(game.seat), iterations=30))
        game.play(events[-1])
    return zlib.crc32(" ".join(map(str, events)).encode())


if __name__ == "__main__":
    print("rules", signature())
    for seed in range(int(sys.argv[1])):
        print(seed, Game(4).playout(seed), bot_game(seed))
