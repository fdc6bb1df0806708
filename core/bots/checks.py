"""What callers pass to the bots, checked before any thinking starts."""

import math
import operator
from numbers import Real
from typing import SupportsIndex

from ..game import Game


def any_view(view: Game) -> Game:
    """A copy, since another thread may be playing on the caller's."""
    if not isinstance(view, Game):
        raise TypeError(f"view must be a Game, not {type(view).__name__}")
    return Game.copy(view)


def deciding_view(view: Game) -> Game:
    """A copy that holds no more than the seat to move knows."""
    game = any_view(view)
    if game.is_over:
        raise ValueError("the game is over, so there is nothing to choose")
    if game.is_chance:
        raise ValueError("a chance event is due, not a decision: play game.sample_chance(rng)")
    return game.seen_by(game.seat)


def own_view(view: Game) -> Game:
    """A copy that holds just what the seat to move knows."""
    game = deciding_view(view)
    if "?" in game.hidden_cards(game.seat):
        raise ValueError("this view hides the cards of the seat to move: use seen_by(game.seat)")
    return game


def whole_number(value: int, name: str, lowest: float = -math.inf) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if operator.index(value) < lowest:
        raise ValueError(f"{name} must be at least {lowest}")
    return operator.index(value)


def limits(seconds: float | None, iterations: int | None) -> tuple[float | None, int | None]:
    if seconds is not None:
        if isinstance(seconds, bool) or not isinstance(seconds, Real):
            raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
        if not seconds >= 0:
            raise ValueError("seconds must be at least 0")
        seconds = float(min(seconds, 1e9))
    return seconds, None if iterations is None else whole_number(iterations, "iterations", 1)
