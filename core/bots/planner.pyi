from typing import final

from ..game import Game
from .network import Network

@final
class Desk:
    def __new__(cls, game: Game, network: Network, learned: float, spite: float) -> Desk: ...
