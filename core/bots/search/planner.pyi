from typing import final

from ...game import Game
from ..eval.network import Network

@final
class Worker:
    def __new__(cls, game: Game, network: Network, learned: float, ambition: float) -> Worker: ...
