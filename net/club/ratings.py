"""Each player's strength, by openskill, from the order in which every rated game finished."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from .results import Player, Result

SETTLED = 5  # rated games, before which a rating is provisional

_POINTS = 40  # for each of openskill's, so that a newcomer has 1000


class Rating(NamedTuple):
    points: int
    games: int

    @property
    def is_provisional(self) -> bool:
        return self.games < SETTLED


class Ratings:
    def __init__(self, results: Sequence[Result]) -> None:
        """Of games that are `identified`, oldest first."""
        model = PlackettLuce()
        self._skills: dict[Player, PlackettLuceRating] = {}
        self._games = Counter[Player]()
        self._moves: dict[tuple[str, Player], int] = {}  # points, by game
        for result in results:
            if result.rated:
                before = [[self._skills.get(each) or model.rating()] for each in result.players]
                points = [_points(skill) for [skill] in before]
                after = model.rate(before, ranks=list(result.ranks))
                for player, had, [skill] in zip(result.players, points, after, strict=True):
                    self._skills[player] = skill
                    self._games[player] += 1
                    self._moves[result.game, player] = _points(skill) - had

    def of(self, player: Player) -> Rating | None:
        skill = self._skills.get(player)
        return Rating(_points(skill), self._games[player]) if skill else None

    def change(self, player: Player, results: Sequence[Result]) -> int:
        """What these games did to it."""
        return sum(self._moves.get((result.game, player), 0) for result in results)


def _points(skill: PlackettLuceRating) -> int:
    return round(_POINTS * skill.mu)
