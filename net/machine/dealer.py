"""Turns a player's moves into events: checks them, then rolls and draws what follows."""

from collections.abc import Callable, Sequence

from ...core import Game, Move
from ...core.actions import is_final
from ..protocol.failures import Cause, Failure
from ..protocol.log import Log

Dice = Callable[[Game], Move]  # picks the outcome of a game that is at chance


def deal(log: Log, moves: Sequence[Move], dice: Dice, *, by_owner: bool = False) -> Log:
    """Plays decisions of the seat whose turn it is, and the chance after them. Raises `Failure`."""
    game = log.game.copy()
    closed = False
    for move in moves:
        if closed or move.is_chance or not game.is_legal(move):
            raise Failure(Cause.ILLEGAL, detail=str(move))
        game.play(move)
        closed = is_final(move, game)
    events = list(moves)
    while game.is_chance:
        events.append(dice(game))
        game.play(events[-1])
    return log.after(events, [log.game.seat] if by_owner else ())
