"""The result: who ranks where, which tie-break decided, and the best use of leftover cards."""

from typing import Literal, NamedTuple

from .game import Game
from .notation import Move

Decider = Literal["rubies", "lira", "goods", "cards", "shared"]
_TIE_BREAKS: tuple[Decider, ...] = ("rubies", "lira", "goods", "cards")


class Standing(NamedTuple):
    seat: int
    rank: int  # from 1; tied seats share one
    rubies: int
    lira: int
    goods: int
    cards: int


def standings(game: Game) -> list[Standing]:
    """Every seat as things stand, best first."""
    table = [
        Standing(seat, rank, own["rubies"], own["lira"], sum(own["goods"]), len(own["cards"]))
        for seat, (rank, own) in enumerate(zip(game.ranks, game.snapshot()["seats"], strict=True))
    ]
    return sorted(table, key=lambda standing: standing.rank)


def decided_by(game: Game) -> Decider:
    """What puts the first seat ahead of the second."""
    first, second = standings(game)[:2]
    apart = (name for name in _TIE_BREAKS if getattr(first, name) != getattr(second, name))
    return next(apart, "shared")


def settlement(game: Game) -> list[Move]:
    """The best way for the seat to settle, up to its `end`; nothing if it is not settling.

    Lira and goods both rank above cards, so every card that can be played is worth playing.
    Only cards that this game knows are played.
    """
    if game.snapshot()["step"] != "settle":
        return []
    game = game.copy()
    moves: list[Move] = []
    while True:
        hand = game.snapshot()["seats"][game.seat]["cards"]
        move = next((move for move in game.legal_moves() if move.card in hand), None)
        if move is None:
            return [*moves, Move("end")]
        game.play(move)
        moves.append(move)
