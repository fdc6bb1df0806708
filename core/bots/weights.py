"""The trained network, which ships beside this file."""

from functools import cache
from pathlib import Path
from typing import Final

from ..game import Game
from .network import Network
from .planner import Desk

# What delaying its rivals by a turn is worth to a player, in turns of their own. The network
# learned among such players, and `hard` takes its rivals to be the same.
SPITE: Final = 0.5


@cache
def trained_network() -> Network:
    return Network(Path(__file__).with_name("network.bin").read_bytes())


def new_desk(game: Game, *, learned: float = 1, spite: float = 0) -> Desk:
    return Desk(game, trained_network(), learned, spite)
