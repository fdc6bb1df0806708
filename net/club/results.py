"""A finished game, as far as the book cares: when, who, and in which order."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..protocol.text import name_key
from ..storage.dates import played_at
from ..storage.journal import Kind
from ..storage.listing import SaveFile
from ..storage.outline import Outline

PROGRAM = "program"  # someone's own bot, whose level is not known


class Player(NamedTuple):
    """A bot's name says nothing of its level, and a person may bear it too."""

    name: str
    bot: str = ""  # its level, or PROGRAM


class Result(NamedTuple):
    game: str  # the same in every save of it
    when: float  # seconds since the epoch
    rounds: int
    players: tuple[Player, ...]  # by seat
    ranks: tuple[int, ...]
    rated: bool  # it was played from the start, and each seat mostly by its owner
    trust: int  # among the saves of one game, the highest is believed
    rubies: tuple[int, ...]


def result_of(file: SaveFile, game: Outline) -> Result | None:
    return result_at(game, played_at(file, game), archived=file.archived) if game.ranks else None


def result_at(game: Outline, when: float, *, archived: bool = False) -> Result | None:
    """None for a game that is unfinished, was given up for another version of it, or is mostly
    the game that it was played on from."""
    if not game.ranks or game.aside or 2 * game.table.inherited > game.events:
        return None
    table = game.table
    return Result(
        f"{table.id} {table.game}",
        when,
        game.round,
        tuple(_credited(game, seat) for seat in range(len(table.seats))),
        game.ranks,
        not table.played_on and all(2 * turns <= game.round for turns in game.stood_in),
        2 * (not archived) + (game.kind is not Kind.GUEST),
        game.rubies,
    )


def distinct(results: Iterable[Result]) -> list[Result]:
    """Each game once, at the earliest date that any of its saves gives, oldest first."""
    games: dict[str, Result] = {}
    for result in sorted(results, key=lambda result: (result.when, result.game)):
        known = games.setdefault(result.game, result)
        if result.trust > known.trust:
            games[result.game] = result._replace(when=known.when)
    return list(games.values())


def _credited(game: Outline, seat: int) -> Player:
    """Whoever had the seat for most of the game; of equals, the later."""
    owner = game.table.seats[seat]
    last = Player(owner.name, PROGRAM if owner.program else owner.bot)
    handovers = (each for each in game.table.handovers if each.seat == seat)
    spells = [(Player(h.name, PROGRAM if h.program else h.bot), h.at) for h in handovers]
    if not spells:
        return last
    spells.append((last, game.events))
    held, since = Counter[tuple[str, str]](), 0
    for player, until in spells:
        held[name_key(player.name), player.bot] += until - since
        since = until
    latest_first = (player for player, _until in reversed(spells))
    return max(latest_first, key=lambda player: held[name_key(player.name), player.bot])
