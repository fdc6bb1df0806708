"""What one thread searches with."""

from typing import Final

from ...game import Game
from ..eval.network import Network
from ..eval.weights import trained_network
from .planner import Worker

AMBITION: Final = 20  # see `outlook.pxd`; the network learned among such players


def new_worker(
    game: Game, network: Network | None = None, *, learned: float = 1, ambition: float = AMBITION
) -> Worker:
    return Worker(game, network or trained_network(), learned, ambition)
