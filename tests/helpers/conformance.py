"""The recorded games that the rules must follow, step by step."""

import gzip
import json
from functools import cache
from pathlib import Path

from istanbul.core import Game

GAMES = Path(__file__).parents[1] / "data" / "games"


@cache
def recorded_games():
    with gzip.open(GAMES / "conformance.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def start_of(recorded):
    return Game(recorded["players"], recorded["layout"], recorded["encounters"])


def positions(every=1):
    """Yields a copy of every nth position of every recorded game, with the event played there."""
    for recorded in recorded_games():
        game = start_of(recorded)
        for index, step in enumerate(recorded["steps"]):
            if index % every == 0:
                yield game.copy(), step["play"]
            game.play(step["play"])
