"""What a roll or a draw gave each player."""

from ...game import Game
from ...notation import Move
from ..search.planner import Worker
from ..search.prospects import at_first_sight


def luck_of(worker: Worker, game: Game, outcome: Move, mover: int) -> list[float]:
    """Each seat's chance after this outcome, less the mean over every outcome.

    So it averages zero whatever the network's errors. A card drawn face down brings none, since
    the record does not say what it was. `mover` is -1 in the opening.
    """
    luck, outcomes = [0.0] * game.players, dict(game.chance_outcomes())
    if outcome in outcomes:
        for other, probability in outcomes.items():
            after = game.copy()
            after.play(other)
            for seat, chance in enumerate(at_first_sight(worker, after, mover)):
                luck[seat] += ((other == outcome) - probability) * chance
    return luck
