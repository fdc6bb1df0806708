"""Turns a player's moves into events: checks them, then rolls and draws what follows."""

from collections.abc import Callable, Sequence

from ..core import Game, Move
from .failures import Cause, Failure
from .log import Log

Dice = Callable[[Game], Move]  # picks the outcome of a game that is at chance


def closes_batch(move: Move, after: Game) -> bool:
    """Whether a move is past taking back, so that a draft ends with it."""
    return after.is_chance or move.verb == "end"


def deal(log: Log, moves: Sequence[Move], dice: Dice) -> Log:
    """Plays decisions of the seat whose turn it is, and the chance after them. Raises `Failure`."""
    game = log.game.copy()
    closed = False
    for move in moves:
        if closed or move.is_chance or not game.is_legal(move):
            raise Failure(Cause.ILLEGAL, detail=str(move))
        game.play(move)
        closed = closes_batch(move, game)
    events = list(moves)
    while game.is_chance:
        events.append(dice(game))
        game.play(events[-1])
    return log.after(events)
