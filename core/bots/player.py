"""Anything that can play a seat, and the one checked way to ask it for a move."""

import contextlib
from collections.abc import Callable
from typing import Protocol

from ..errors import IllegalMove
from ..game import Game
from ..notation import Move

Choose = Callable[[Game], Move | str]


class Player(Protocol):
    """If it also has `stop()`, that is called from another thread to cut its thinking short."""

    def choose(self, view: Game, /) -> Move | str: ...


class BotRaised(Exception):
    def __init__(self, error: BaseException) -> None:
        super().__init__(f"{type(error).__name__}: {error}")
        self.error = error


class BotChoseIllegally(Exception):
    """Its text is what the bot chose."""


def checked_choice(choose: Choose, game: Game) -> Move:
    """A legal decision, made on a copy that holds only what the seat to move knows.

    Raises BotRaised or BotChoseIllegally.
    """
    try:
        chosen: object = choose(game.seen_by(game.seat))
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        raise BotRaised(error) from error
    with contextlib.suppress(IllegalMove):
        move = Move(chosen) if isinstance(chosen, str) else chosen
        if isinstance(move, Move) and not move.is_chance and game.is_legal(move):
            return move
    raise BotChoseIllegally(str(chosen))
