"""The bots as Python sees them."""

from typing import Final

from ..game import Game
from ..notation import Move
from .greedy import best_move

LEVELS: Final = ("easy", "medium", "hard")


class Bot:
    """A computer opponent."""

    def __init__(self, level: str, seed: int | None = None, threads: int | None = None) -> None:
        if level not in LEVELS:
            raise ValueError(f"level must be one of {', '.join(LEVELS)}")
        self.level = level

    def choose(
        self, view: Game, seconds: float | None = None, iterations: int | None = None
    ) -> Move:
        """A legal move for the seat whose turn it is."""
        if view.is_over or view.is_chance:
            raise ValueError("no decision is due")
        return best_move(view.seen_by(view.seat))

    def stop(self) -> None:
        """Makes any `choose` under way in another thread return its best move so far."""
