"""A short bot to start from. It tries every way through its turn and keeps the richest.

Run it from this folder:  istanbul arena shopkeeper:Shopkeeper easy
"""

import random

from istanbul.core import Game, Move


class Shopkeeper:
    def choose(self, view: Game) -> Move:
        """`view` is the game as this seat knows it, and is ours to play on."""
        return max(view.legal_moves(), key=lambda move: prospect(view, move) + random.random())


def prospect(view: Game, move: Move) -> float:
    """The most that this seat could own at the end of its turn, after this move."""
    game = view.copy()
    game.play(move)
    while game.is_chance:  # one guess at the dice or the card stands for all
        game.play(game.sample_chance(random.Random(view.round)))
    if move.verb == "end":
        return wealth(game, view.seat)
    # Cards and the yellow tile multiply the ways: leave them until they are the move at hand.
    simple = [then for then in game.legal_moves() if then.verb not in ("card", "yellow")]
    return max(prospect(game, then) for then in simple or game.legal_moves())


def wealth(game: Game, seat: int) -> float:
    me = game.snapshot()["seats"][seat]
    tools = 12 * me["capacity"] + 6 * len(me["tiles"]) + me["stack"] + len(me["cards"])
    return 30 * me["rubies"] + min(me["lira"], 25) + 2 * sum(me["goods"]) + tools
