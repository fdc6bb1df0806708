"""A table as everyone at it sees it: immutable values, sent on the wire and kept in saves."""

from dataclasses import dataclass
from enum import StrEnum


class Presence(StrEnum):
    HERE = "here"
    QUIET = "quiet"  # silent for two seconds
    GONE = "gone"  # silent for ten, or said goodbye


class Status(StrEnum):
    """How a peer stands with its host. Only the last two are final: otherwise it keeps trying."""

    CONNECTING = "connecting"
    CONNECTED = "connected"
    RECONNECTING = "reconnecting"
    HOST_GONE = "host_gone"  # a seated player may take over
    HOST_MISBEHAVED = "host_misbehaved"  # likewise
    TAKING_OVER = "taking_over"  # gathering the others' logs and hands, for a few seconds
    REFUSED = "refused"  # removed, or no seat any more: the failure says which
    CLOSED = "closed"  # by this terminal, or by the host before or after the game


@dataclass(frozen=True, slots=True)
class Options:
    seats: int = 4  # how many may sit; a game starts with those who do
    layout: tuple[int, ...] = (15, 5, 2, 14, 4, 12, 7, 3, 8, 6, 11, 9, 13, 10, 1, 16)
    encounters: str = "before"
    shuffle: bool = True  # seat order drawn at the start, rather than as listed
    hints: bool = True
    pace: float = 1.5  # seconds that a bot lingers over a turn


@dataclass(frozen=True, slots=True)
class Seat:
    name: str  # unique at the table
    bot: str = ""  # its level; empty for a person
    stand_in: str = ""  # the level of the bot that plays for this person meanwhile
    presence: Presence = Presence.HERE
    key: str = ""  # its owner's public key; several seats on one terminal share it
    ip: str = ""  # where its owner would host; empty on the host's own machine
    port: int = 0


@dataclass(frozen=True, slots=True)
class Guest:
    """Someone who watches while waiting for a seat."""

    name: str
    key: str


@dataclass(frozen=True, slots=True)
class Door:
    """Where a table once listened."""

    ip: str  # empty on the present host's own machine
    port: int


@dataclass(frozen=True, slots=True)
class Branch:
    """One line of a table's history. A start, a takeover or a rematch begins another."""

    id: str
    parent: str = ""
    at: int = 0  # how many events it shares with its parent
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    branch: Branch
    host_name: str
    host_key: str
    options: Options
    seats: tuple[Seat, ...] = ()  # the taken ones; in turn order once started
    game: int = 1  # rises with each rematch
    started: bool = False
    paused: bool = False  # the bots are
    lan: bool = False  # reachable from other machines
    former_hosts: tuple[Door, ...] = ()
    held: bool = False  # resumed, and nobody plays until a player is back or the host goes on
    waiting: tuple[Guest, ...] = ()
    spectators: int = 0
    spectator_names: tuple[str, ...] = ()  # the first few

    @property
    def free_seats(self) -> int:
        return 0 if self.started else self.options.seats - len(self.seats)

    def seats_of(self, key: str) -> tuple[int, ...]:
        return tuple(n for n, seat in enumerate(self.seats) if seat.key == key and not seat.bot)


@dataclass(frozen=True, slots=True)
class ChatLine:
    name: str
    text: str
    seated: bool = False  # said by a player rather than a spectator
    at: int = 0  # how many events had been played when it was said
    revision: int = 0  # the host's, at that time
