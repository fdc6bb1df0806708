"""The result: who ranks where and why, where each ruby came from, and leftover cards."""

from typing import Literal, NamedTuple

from .actions import ACTIONS
from .effects import effect
from .game import Game
from .notation import Move
from .record import Record

Decider = Literal["rubies", "lira", "goods", "cards", "shared"]
_TIE_BREAKS: tuple[Decider, ...] = ("rubies", "lira", "goods", "cards")


class Standing(NamedTuple):
    seat: int
    rank: int  # from 1; tied seats share one
    rubies: int
    lira: int
    goods: int
    cards: int


class Ruby(NamedTuple):
    seat: int
    round: int
    source: str  # the verb of the action that brought it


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


def rubies_won(record: Record) -> list[Ruby]:
    sources = {action.verb for action in ACTIONS.values() if action.ruby}
    game, won = record.start(), []
    for event in record.events:
        if event.verb in sources:
            won += [Ruby(game.seat, game.round, event.verb)] * effect(game, event).rubies
        game.play(event)
    return won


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
