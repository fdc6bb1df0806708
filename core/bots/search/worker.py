"""What one thread searches with."""

from typing import Final

from ...game import Game
from ..eval.weights import trained_network
from .planner import Worker

# What delaying its rivals by a turn is worth to a player, in turns of their own. The network
# learned among such players, and `hard` takes its rivals to be the same.
RIVAL_WEIGHT: Final = 0.5


def new_worker(game: Game, *, learned: float = 1, rival_weight: float = 0) -> Worker:
    return Worker(game, trained_network(), learned, rival_weight)
