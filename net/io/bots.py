"""Lets bots play seats, thinking off the event loop and moving at a pace that people can follow."""

from typing import Protocol

from ...core import Game, Move
from .session import Session


class Player(Protocol):
    """If it also has `stop()`, that is called from another thread to cut its thinking short."""

    def choose(self, view: Game, /) -> Move | str: ...


async def play_seat(session: Session, player: Player, pace: float = 0) -> None:
    """Plays the session's seats until the game is over, through any loss of the host.

    Raises `Failure`: BOT_RAISED, BOT_ILLEGAL, or whatever ended the session.
    """
    raise NotImplementedError
