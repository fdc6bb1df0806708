"""The ways to begin at a table, each with all its options.

The command line and the screens fill these in, and `connect` carries them out. The home screen
imports this, so it imports neither the rules nor a socket, and has no method generated in vain.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from ..core import Game, Move
    from ..core.record import Record
    from .script import Script


class Program(Protocol):
    """Someone's own bot, ready to play. Only the command line makes one."""

    name: str  # unlike any other's that comes with it

    def choose(self, view: Game, /) -> Move | str: ...


@dataclass(kw_only=True, eq=False, repr=False)
class NewGame:
    """What every new table is given."""

    bots: tuple[str | Program, ...] = ()  # by level, or someone's own
    layout: str | tuple[int, ...] = "short"  # a name, "random", or the Places row by row
    encounters: str = "before"
    shuffle: bool = True  # the seat order
    hints: bool = True
    take_backs: bool = True
    clock: int = 0  # seconds for a turn; 0 for no limit
    seed: int | None = None  # sets the bots and a random layout
    seated: bool = True  # whoever opens the table plays at it
    save: Path | bool = True  # in this file, in the saves folder, or not at all


@dataclass(kw_only=True, eq=False, repr=False)
class Listening:
    """How a table that is hosted here is reached and run."""

    port: int | None = None  # by default the saved one, or a free one
    bind: str | None = None  # by default the saved address, or every interface
    password: str | None = None
    # Nobody is at this terminal. A new table starts once it is full and lets nobody wait for a
    # seat; at a resumed one, a bot plays this user's seats.
    headless: bool = False
    stand_in: float | None = None  # seconds of absence after which a bot stands in unasked
    # Where screens are served to browsers and to ssh clients: a port, or True for the usual one.
    web: int | None = None
    ssh: int | None = None


@dataclass(kw_only=True, eq=False, repr=False)
class Play(NewGame):
    """A game on this terminal, with no socket. Its seed also sets the dice and the seat order."""

    bots: tuple[str | Program, ...] = ("easy", "easy")
    others: tuple[str, ...] = ()  # the names of more people at this keyboard
    lobby: bool = False  # stop there rather than start at once
    script: Script | None = None


@dataclass(eq=False, repr=False)
class PlayOn:
    """A new game on this terminal, from a position of another. What the record hides is dealt."""

    record: Record
    at: int  # how many of its events have been played
    seat: int | None = None  # this user's; by default the one to move
    level: str = "medium"  # of the bots that take the others
    _: KW_ONLY
    bots: tuple[str | Program, ...] = ()  # in place of `level`, one for each of their seats in turn
    name: str = ""  # in place of this user's
    seated: bool = True
    others: tuple[tuple[int, str], ...] = ()  # the seat and name of more people at this keyboard
    take_backs: bool = True
    clock: int = 0
    seed: int | None = None  # sets the hidden cards, the dice and the bots
    save: Path | bool = True


@dataclass(kw_only=True, eq=False, repr=False)
class Host(NewGame, Listening):
    """A table for friends to join."""

    seats: int = 4


@dataclass(kw_only=True, eq=False, repr=False)
class Demo(NewGame):
    """Bots join a loopback table over real sockets and play, leaving no file behind."""

    bots: tuple[str | Program, ...] = ("easy", "medium", "hard")
    seated: bool = False
    save: Path | bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class Resume(Listening):
    """A guest's journal opens at once, looking for its table; `port` and `bind` are then for a
    takeover."""

    file: Path | None = None  # by default the latest unfinished save
    bots: tuple[str | Program, ...] = ()  # the user's own that played in it
    take_over: bool = False  # when headless: unasked, if the host is gone


@dataclass(kw_only=True, eq=False, repr=False)
class Join:
    """Takes a seat, takes this user's seat back, or only watches."""

    address: str | None = None  # as typed; with none, the network's tables are listed instead
    password: str | None = None
    secret: str = ""  # the table's, for someone whom its host lets in without the password
    may_host: bool = True  # by taking over
    watch: bool = False
    save: bool = True  # otherwise it leaves no journal and no key, and cannot come back
    bot: str | None = None  # plays instead of a person, and does not wait for a seat
    seed: int | None = None  # the bot's
    take_over: bool = False  # with a bot: unasked, if the host is gone
    stand_in: float | None = None  # as for a host, once it has taken over
    patience: float | None = 60  # seconds that a silent address is tried; None until cancelled


Start = Play | PlayOn | Host | Demo | Resume | Join
