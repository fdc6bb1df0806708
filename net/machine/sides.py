"""A game that exists in two places, and which of them goes on.

What counts is what the seats' owners have played since the two logs part. If neither side has
played, the one that keeps more hands goes on. If one has, it goes on. If both have, a person
chooses; with no person to ask, the side with more play stays.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from ..protocol.log import Log, holds, mark_of
from ..protocol.messages import Side
from ..protocol.table import Endpoint, Presence, Rival, SetAside, Table
from ..protocol.text import name_key


class Standing(Enum):
    """Of this side, against another."""

    LEVEL = auto()
    AHEAD = auto()  # only this side has play that the other lacks
    BEHIND = auto()
    SPLIT = auto()  # each has


class Copy(NamedTuple):
    """The game as one player has it."""

    key: str
    table: Table
    log: Log

    @property
    def name(self) -> str:
        seats = self.table.seats_of(self.key)
        return self.table.seats[seats[0]].name if seats else self.table.host_name

    def keeps(self, other: "Copy") -> bool:
        return holds(self.table, self.log, mark_of(other.table, other.log))

    def given_up(self, into: str, *, for_all: bool) -> SetAside:
        name = self.table.host_name if for_all else self.name
        whose, head = "" if for_all else self.key, len(self.log.events)
        return SetAside(name, self.log.game.round, self.table.branch.id, head, into, whose)


class Other(NamedTuple):
    """Another place where the game is."""

    side: Side
    branch: str
    standing: Standing
    at: Endpoint | None = None  # where it is hosted, or being taken over
    copy: Copy | None = None  # or the player's file that holds it
    gathering: bool = False
    mute: bool = False  # the file's holder cannot be asked: a program, or the first release

    def as_rival(self) -> Rival:
        return Rival(self.side.name, self.side.players, self.side.round, self.branch, self.at)


class Here(NamedTuple):
    """The game on this machine."""

    side: Side
    table: Table
    log: Log | None

    def against(self, theirs: Side, keeps_mine: bool) -> Standing:
        """Across a rematch no log can be compared, so the earlier game must have lain still."""
        earlier = min(self.side, theirs, key=lambda side: side.mark.game)
        if self.side.mark.game != theirs.mark.game and earlier.stirred:
            return Standing.SPLIT
        if holds(self.table, self.log, theirs.mark):
            return Standing.LEVEL if keeps_mine else Standing.AHEAD
        return Standing.BEHIND if keeps_mine else Standing.SPLIT


def side_of(life: str, name: str, players: Iterable[str], table: Table, log: Log | None) -> Side:
    round_, redealt = (log.game.round, log.redealt) if log else (0, 0)
    return Side(life, name, tuple(players), round_, mark_of(table, log), redealt)


def other_at(table: Table, log: Log | None, here: Here) -> Other:
    """A table whose whole log has been seen."""
    there = [seat.name for seat in table.seats if not seat.bot and seat.presence is Presence.HERE]
    side = side_of(table.branch.id, table.host_name, there, table, log)
    side = replace(side, stirred=not (table.held or (log and log.game.is_over)))
    return Other(side, table.branch.id, here.against(side, holds(table, log, here.side.mark)))


def must_give_way(mine: Side, other: Other, *, gathering: bool, can_ask: bool) -> bool:
    """Both sides come to opposite answers, from figures that cannot change to undo them."""
    theirs = other.side
    if other.standing is Standing.SPLIT:
        return not can_ask and has_less_play(mine, theirs)
    if other.standing is not Standing.LEVEL:
        return other.standing is Standing.BEHIND
    if gathering != other.gathering:
        return gathering  # a host knows every hand
    return (0 if gathering else mine.redealt - theirs.redealt, mine.life) > (0, theirs.life)


def has_all_gone_to(other: Other, here: Here) -> bool:
    """Every player here has chosen that side, so that there is nobody left to stay for."""
    people = {name_key(seat.name) for seat in here.table.seats if not seat.bot}
    deserted = other.standing is Standing.SPLIT and not here.side.players
    return deserted and bool(people) and people <= set(map(name_key, other.side.players))


def has_less_play(mine: Side, theirs: Side) -> bool:
    def play(side: Side) -> tuple[int, int, str]:
        return side.mark.game, side.mark.decisions, side.mark.digest

    return play(mine) < play(theirs)


def is_smaller(mine: Side, theirs: Side) -> bool:
    if len(mine.players) != len(theirs.players):
        return len(mine.players) < len(theirs.players)
    return has_less_play(mine, theirs)
