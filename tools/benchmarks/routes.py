"""Where winning bots get their rubies, and which actions they take: what the lessons advise.

    python -m tools.benchmarks.routes [--games 200] [--level hard] [--players 3] [--layout short]

Every seat has the same level. Games are seeded and `hard` counts its effort, so a run repeats.
"""

import argparse
from collections import Counter
from random import Random
from statistics import fmean

from istanbul.core import Bot, Game, Move
from istanbul.core.actions import ACTIONS
from istanbul.core.bots import LEVELS
from istanbul.core.record import Record
from istanbul.core.standings import rubies_won

ITERATIONS = 50
SOURCES = {"buy": "Dealer", "deliver": "Sultan", "mosque": "Mosques", "extend": "Wainwright"}
COUNTED = {action.verb for action in ACTIONS.values()} | {"catch", "governor", "smuggler", "card"}


def played(game: Game, bot: Bot, rng: Random) -> list[tuple[int, Move]]:
    """Each event to the end of the game, with the seat whose turn it was."""
    events = []
    while not game.is_over:
        if game.is_chance:
            event = game.sample_chance(rng)
        else:
            event = bot.choose(game.seen_by(game.seat), iterations=ITERATIONS)
        events.append((game.seat, event))
        game.play(event)
    return events


def report(games: int, level: str, players: int, layout: str) -> None:
    rubies, users, actions, rounds = Counter[str](), Counter[str](), Counter[str](), []
    for seed in range(games):
        game = Game(players, layout)
        events = played(game, Bot(level, seed, threads=1), Random(seed))
        record = Record(players, game.layout, game.encounters, tuple(event for _, event in events))
        winner = game.winners[0]
        won = [ruby.source for ruby in rubies_won(record) if ruby.seat == winner]
        rubies.update(won)
        users.update(set(won))
        actions.update(e.verb for seat, e in events if seat == winner and e.verb in COUNTED)
        rounds.append(game.round)
    print(f"{level}, {players} players, {layout}: {games} games of {fmean(rounds):.1f} rounds")
    for verb, name in SOURCES.items():
        share, used = rubies[verb] / rubies.total(), users[verb] / games
        print(f"  {name:<11}{share:>4.0%} of the winners' rubies, in {used:.0%} of their games")
    each = (f"{verb} {count / games:.1f}" for verb, count in actions.most_common())
    print("  a winner's moves in a game:", ", ".join(each))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--level", choices=LEVELS, default="hard")
    parser.add_argument("--players", type=int, choices=range(2, 6), default=3)
    parser.add_argument("--layout", choices=("short", "long", "ordered"), default="short")
    report(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
