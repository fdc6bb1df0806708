"""A table as everyone at it sees it: immutable values, sent on the wire and kept in saves."""

from dataclasses import dataclass, replace
from enum import StrEnum

from ...core.layouts import LAYOUTS

STAND_IN_LEVEL = "medium"


class Presence(StrEnum):
    HERE = "here"
    QUIET = "quiet"  # silent for two seconds
    GONE = "gone"  # silent for ten, or said goodbye


@dataclass(frozen=True, slots=True)
class Options:
    """What the host chooses. Those from `hints` on can change during a game."""

    seats: int = 4  # how many may sit; a game starts with those who do
    layout: tuple[int, ...] = LAYOUTS["short"]
    encounters: str = "before"
    shuffle: bool = True  # seat order drawn at the start, rather than as listed
    hints: bool = True
    pace: float = 1.5  # seconds that a bot lingers over a turn
    take_backs: bool = True
    clock: int = 0  # seconds for a turn, after which a bot ends it; 0 for no limit


@dataclass(frozen=True, slots=True)
class Seat:
    """A place in the turn order, and the person or the bot who has it."""

    name: str  # unique at the table
    bot: str = ""  # its level; empty for a person
    stand_in: str = ""  # the level of the bot that plays for this person meanwhile
    presence: Presence = Presence.HERE
    key: str = ""  # its owner's public key; several seats on one terminal share it
    ip: str = ""  # where its owner would host; empty on the host's own machine
    port: int = 0
    wins: float = 0.0  # in this table's earlier games; a shared one is split
    program: bool = False  # someone's own bot plays it: its owner, or one that the host runs
    # The name of the latter, which is only ever compared. `bot` then plays where it is not running.
    hosted: str = ""
    away: bool = False  # its owner chose the stand-in, which stays until they say otherwise
    left: bool = False  # its owner said goodbye, and has not come back
    refusals: int = 0  # of its requests to take back, in this game
    refused_at: int = 0  # how many events there were at the last

    @property
    def level(self) -> str:
        """Empty unless it is one of the table's own bots."""
        return "" if self.hosted else self.bot


@dataclass(frozen=True, slots=True)
class Handover:
    """A seat changed hands during the game."""

    seat: int
    name: str  # who had it until then
    at: int  # how many events had been played
    bot: str = ""  # their level, if they were one
    program: bool = False


@dataclass(frozen=True, slots=True)
class Asking:
    """A request to take moves back. Nothing is played while it is open."""

    id: str
    seat: int
    at: int  # how many events would be left
    awaited: tuple[int, ...] = ()  # the seats that have yet to agree


@dataclass(frozen=True, slots=True)
class TakenBack:
    """Enough to know a log from before it."""

    at: int  # how many events were left
    events: str  # those that went, as the public saw them
    branch: str  # that began with it, and by which it is known
    depth: int  # of that branch
    after: str = ""  # the one before it
    decisions: int = 0  # by owners until then, itself included


class Deed(StrEnum):
    TOOK_BACK = "took_back"
    REFUSED = "refused"  # a request to take back was
    LAPSED = "lapsed"
    WITHDREW = "withdrew"
    HINT = "hint"
    NUDGED = "nudged"
    TIMED_OUT = "timed_out"
    AWAY = "away"
    BACK = "back"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Remark:
    """Something for the log that is not an event."""

    deed: str  # a `Deed`, or one that a later release knows
    seat: int  # whom it is about
    name: str  # theirs, at the time
    at: int  # how many events had been played
    number: int  # counts from 1 in each game
    by: str = ""  # who refused, or nudged


@dataclass(frozen=True, slots=True)
class Identity:
    """A person, as a table knows them."""

    name: str
    key: str


@dataclass(frozen=True, slots=True)
class Endpoint:
    """Where a table listens, or once did."""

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
class SetAside:
    """Play that was given up for the game at this table. It is a saved game wherever it was."""

    name: str  # who held it
    round: int
    branch: str
    head: int  # how many events it had
    into: str  # the branch that was chosen instead
    key: str = ""  # of the one player who gave it up; empty if a host did, for a whole table
    at: int = 0  # how many events this table had then


@dataclass(frozen=True, slots=True)
class Rival:
    """The same game somewhere else, where owners have played on as they have here."""

    name: str  # who hosts it, or holds it in a file
    players: tuple[str, ...]  # those who are there
    round: int
    branch: str
    at: Endpoint | None = None  # None while nobody hosts it
    anyone_may_go: bool = False  # no person hosts here, so each player chooses alone
    declined: bool = False  # the host here has chosen to stay


class Halt(StrEnum):
    """Why a host plays nothing."""

    CANNOT_SAVE = "host_cannot_save"
    TOO_LONG = "game_too_long"
    DESERTED = "deserted"  # a stand-in is to move, and no seat's owner is there


@dataclass(frozen=True, slots=True)
class Table:
    """All but the game itself: who hosts, who sits where, and who else is there."""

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
    former_hosts: tuple[Endpoint, ...] = ()
    set_aside: tuple[SetAside, ...] = ()  # the latest few
    handovers: tuple[Handover, ...] = ()
    taken_back: tuple[TakenBack, ...] = ()  # the latest few
    remarks: tuple[Remark, ...] = ()  # likewise
    played_on: bool = False  # from a position of another game
    inherited: int = 0  # how many of its events were played in that one
    adjourned: bool = False  # by its host, to be continued another day
    held: bool = False  # nobody plays until a player is back, the rival is gone or the host goes on
    halt: str = ""  # a `Halt`, or one that a later release knows
    rival: Rival | None = None
    asking: Asking | None = None
    link: str = ""  # where browsers are served, unless that takes an invitation
    overtime: bool = False  # the clock has run out, and a bot is ending this turn
    stalled: int = 0  # at this many events, the program to move is slow to answer
    waiting: tuple[Identity, ...] = ()
    spectators: int = 0
    spectator_names: tuple[str, ...] = ()  # the first few

    @property
    def free_seats(self) -> int:
        return 0 if self.started else self.options.seats - len(self.seats)

    @property
    def is_complete(self) -> bool:
        return all(seat.presence is Presence.HERE for seat in self.seats)

    def seats_of(self, key: str) -> tuple[int, ...]:
        return tuple(n for n, seat in enumerate(self.seats) if seat.key == key and not seat.bot)

    def lasting(self) -> "Table":
        """Without what is true only while its host runs."""
        seats = tuple(replace(seat, presence=Presence.HERE) for seat in self.seats)
        empty = replace(self, seats=seats, waiting=(), spectators=0, spectator_names=(), stalled=0)
        return replace(empty, held=False, halt="", rival=None, asking=None, overtime=False, link="")

    def has_set_aside(self, key: str, branch: str, head: int) -> bool:
        """Whether that player's log has been given up for this game."""
        return any(
            each.branch == branch and head <= each.head and each.key in ("", key)
            for each in self.set_aside
        )


@dataclass(frozen=True, slots=True)
class ChatLine:
    """Something said at the table. It is not saved."""

    name: str
    text: str
    seated: bool = False  # said by a player rather than a spectator
    at: int = 0  # how many events had been played when it was said
    revision: int = 0  # the host's, at that time
    echo: bool = False  # the host's own words, for the first release alone
