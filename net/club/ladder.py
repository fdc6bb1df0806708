"""Which level of bot would give a person an even game, by how they have lately fared against bots.

Each bot that they met says where they stand: above its level if they finished ahead of it, and the
further the more rubies lay between them. The recent games count most, and so do the larger ones.
"""

import math
from collections.abc import Sequence
from statistics import fmean

from ...core.bots import LEVELS
from ...core.components import SETUPS
from ..protocol.text import name_key
from .book import identified
from .index import read_shelf
from .names import load_merges
from .results import Result

_RECENT = 8  # games
_FADING = 0.7  # the weight of a game, against that of the next
_INERTIA = 0.8  # the weight of the level just played, so that one close game changes nothing
# In levels, of which each wins about three games in four against the one below.
_FOR_FINISHING_AHEAD = 0.5
_FOR_ALL_THE_RUBIES = 2.0


def fitting_level(latest: Result, seat: int, earlier: Sequence[Result] = ()) -> str | None:
    """For whoever had that seat. `earlier` are anyone's games, oldest first.

    None if the latest game says nothing: it had no bot, or was not rated.
    """
    bots = _bots(latest)
    if not (bots and latest.rated) or latest.players[seat].bot:
        return None
    games = [*_games_of(latest.players[seat].name, earlier), (latest, seat)][-_RECENT:]
    played = fmean(bots.values())
    weights = [
        _FADING**age * math.sqrt(len(_bots(game))) for age, (game, _) in enumerate(games[::-1])
    ]
    standings = [_standing(game, own) for game, own in games[::-1]]
    rung = round(fmean([played, *standings], [_INERTIA, *weights]))
    # Whatever came before, a win never leads down, nor a loss to every bot up.
    if all(latest.ranks[seat] <= latest.ranks[bot] for bot in bots):
        rung = max(rung, round(played))
    if all(latest.ranks[seat] >= latest.ranks[bot] for bot in bots):
        rung = min(rung, round(played))
    return LEVELS[min(max(rung, 0), len(LEVELS) - 1)]


def fitting_level_by_the_book(latest: Result, seat: int) -> str | None:
    """With this user's other saves. It reads files: run it in a thread."""
    others = [result for result in read_shelf().results if result.game != latest.game]
    *earlier, latest = identified([*others, latest], load_merges())
    return fitting_level(latest, seat, earlier)


def _games_of(name: str, results: Sequence[Result]) -> list[tuple[Result, int]]:
    """The rated ones against bots, each with that person's seat."""
    return [
        (result, seat)
        for result in results
        if result.rated and _bots(result)
        for seat, player in enumerate(result.players)
        if not player.bot and name_key(player.name) == name_key(name)
    ]


def _bots(result: Result) -> dict[int, int]:
    """The rung of each, by seat."""
    players = enumerate(result.players)
    return {seat: LEVELS.index(player.bot) for seat, player in players if player.bot in LEVELS}


def _standing(result: Result, seat: int) -> float:
    """The rung at which that seat played."""
    ranks, rubies, goal = result.ranks, result.rubies, SETUPS[len(result.players)].goal
    return fmean(
        rung
        + _FOR_FINISHING_AHEAD * ((ranks[seat] < ranks[bot]) - (ranks[seat] > ranks[bot]))
        + _FOR_ALL_THE_RUBIES * (rubies[seat] - rubies[bot]) / goal
        for bot, rung in _bots(result).items()
    )
