"""Who has played and won most in a period, against whom, how often in a row and how quickly."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import permutations
from typing import NamedTuple

from ..protocol.text import name_key
from ..storage.dates import evening_of
from .names import Merges
from .results import Player, Result

_WIN = 60  # shares, which any number of winners divides


class Period(StrEnum):
    TONIGHT = "tonight"
    YEAR = "year"
    EVER = "ever"


class Duel(NamedTuple):
    """In how many games one player finished ahead of another, level, and behind."""

    other: Player
    ahead: int
    level: int
    behind: int


@dataclass
class Career:
    player: Player
    games: int = 0
    shares: int = 0
    streak: int = 0  # of the latest games, all won, alone or not
    longest_streak: int = 0
    quickest: Result | None = None  # of the rated games won; of equals, the first
    meetings: Counter[tuple[Player, int]] = field(default_factory=Counter)  # by other and `_sign`

    @property
    def wins(self) -> float:
        """A shared one is split."""
        return self.shares / _WIN

    @property
    def duels(self) -> list[Duel]:
        """With those met most often first."""
        others = dict.fromkeys(other for other, _outcome in self.meetings)
        duels = (Duel(other, *(self.meetings[other, n] for n in (1, 0, -1))) for other in others)
        return sorted(duels, key=lambda duel: (-sum(duel[1:]), duel.other))


class Book(NamedTuple):
    results: Sequence[Result]
    careers: Sequence[Career]  # most wins first; of equals, in fewest games

    def best(self, figure: Callable[[Career], float]) -> list[Career]:
        """All who have the most of it, unless that is none."""
        most = max(map(figure, self.careers), default=0)
        return [career for career in self.careers if most and figure(career) == most]

    @property
    def quickest(self) -> Result | None:
        rated = (result for result in self.results if result.rated)
        return min(rated, key=lambda result: result.rounds, default=None)


def identified(results: Sequence[Result], merges: Merges) -> list[Result]:
    """With each player under one name: the one that they were merged into, as last spelled.

    Nobody is rated for a game against themselves.
    """
    seen = dict.fromkeys(player for result in reversed(results) for player in result.players)
    spellings = {(name_key(name), bot): name for name, bot in reversed(seen)}
    known = {}
    for player in seen:
        name = player.name if player.bot else merges.main_name(player.name)
        known[player] = Player(spellings.setdefault((name_key(name), player.bot), name), player.bot)
    return [
        result._replace(players=players, rated=result.rated and len(set(players)) == len(players))
        for result in results
        for players in [tuple(known[player] for player in result.players)]
    ]


def within(results: Sequence[Result], period: Period, now: float) -> list[Result]:
    """The year, like the evening, turns at dawn."""
    tonight = evening_of(now)
    if period is Period.TONIGHT:
        return [result for result in results if evening_of(result.when) == tonight]
    if period is Period.YEAR:
        return [result for result in results if evening_of(result.when).year == tonight.year]
    return list(results)


def book_of(results: Sequence[Result]) -> Book:
    """Of games that are `identified`, oldest first."""
    careers: dict[Player, Career] = {}
    for result in results:
        # Someone who had two seats played one game, and is judged by the better.
        ranks = dict(sorted(zip(result.players, result.ranks, strict=True), reverse=True))
        for player, rank in ranks.items():
            if player not in careers:
                careers[player] = Career(player)
            _add(careers[player], result, won=rank == 1)
        for player in winners_of(result):
            careers[player].shares += _WIN // result.ranks.count(1)
        for player, other in permutations(ranks, 2):
            careers[player].meetings[other, _sign(ranks[other] - ranks[player])] += 1
    order = sorted(careers.values(), key=lambda each: (-each.shares, each.games, each.player))
    return Book(results, order)


def winners_of(result: Result) -> Iterable[Player]:
    return (player for player, rank in zip(result.players, result.ranks, strict=True) if rank == 1)


def _add(career: Career, result: Result, *, won: bool) -> None:
    career.games += 1
    career.streak = career.streak + 1 if won else 0
    career.longest_streak = max(career.longest_streak, career.streak)
    if won and result.rated and not (career.quickest and career.quickest.rounds <= result.rounds):
        career.quickest = result


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
