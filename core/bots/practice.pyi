from typing import Final

from ..game import Game
from .network import Network

LESSON_BYTES: Final[int]

def practise(
    game: Game, network: Network, learned: float, spite: float, rng: int
) -> tuple[bytes, int]: ...
