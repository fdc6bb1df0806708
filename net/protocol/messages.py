"""Every message between a peer and its host.

    peer: ask                    host: about
    peer: hello                  host: update | refusal; gather | about if it holds play that
                                       the host lacks, and during a takeover
    peer: submit | say | back    host: update (to everyone) | refusal
    peer: any `Courtesy`         host: likewise
    peer: handin                 host: nothing
    peer: bye                    host: nothing
    host: closed                 peer: bye

There is no handshake. `hello` is also the heartbeat and says all that the peer has; `update` is
whatever it lacks. So any message may be lost, late or repeated, and either side may restart.
Events and moves travel as their notation, joined by ";".
"""

from dataclasses import dataclass
from enum import StrEnum

from .codec import by_name, unpack
from .limits import MAX_MESSAGE, MAX_REQUEST
from .log import Mark, Tally, Timesheet
from .table import Branch, ChatLine, Identity, SetAside, Table


class Wish(StrEnum):
    PLAY = "play"  # a seat or nothing
    WAIT = "wait"  # a seat, or to watch until one is given
    WATCH = "watch"


@dataclass(slots=True)
class Ask:
    """Which table is this? It joins nothing."""

    table: str = ""  # the one that the sender is looking for
    mark: Mark | None = None  # of its log of that table's game
    port: int = 0  # where it hosts that game itself


@dataclass(slots=True)
class Hello:
    """Joins, and as the heartbeat says all that this peer has."""

    name: str
    wish: Wish
    port: int = 0  # where this peer would host
    table: str = ""  # empty until it has joined
    life: str = ""  # this and the rest as of the last update that it applied
    revision: int = 0
    branch: str = ""
    seats: tuple[int, ...] = ()
    head: int = 0  # how many events it has
    mark: Mark | None = None
    aside: SetAside | None = None  # it gives up its own play for this table's


@dataclass(slots=True)
class Submit:
    """A draft: the moves of a turn, up to a final one."""

    branch: str
    at: int  # how many events the moves follow
    moves: str


@dataclass(slots=True)
class Say:
    """A line of chat."""

    text: str


@dataclass(slots=True)
class Rename:
    """What the sender is to be called from now on."""

    name: str


@dataclass(slots=True)
class Back:
    """Sends a stand-in away."""


@dataclass(slots=True)
class TakeBack:
    """Asks the others to let a seat take its latest moves back."""

    branch: str
    seat: int
    at: int  # how many events would be left


@dataclass(slots=True)
class Answer:
    """To the table's `asking`. Whoever asked can withdraw it so."""

    id: str
    agrees: bool


@dataclass(slots=True)
class Away:
    """Has a bot play a seat until `Back`."""

    seat: int
    level: str


@dataclass(slots=True)
class Nudge:
    """Reminds whoever is to move."""


@dataclass(slots=True)
class Hint:
    """The sender has taken one."""


@dataclass(slots=True)
class HandIn:
    """All that a survivor knows, its own cards included."""

    table: Table
    events: str
    tally: Tally | None = None
    timesheet: Timesheet | None = None


@dataclass(slots=True)
class Bye:
    """Leaves, or answers `Closed`."""


@dataclass(frozen=True, slots=True)
class Side:
    """A place where a game is: a table, a takeover, or a player's file."""

    life: str  # tells it from any other
    name: str  # who hosts it or holds it
    players: tuple[str, ...]  # the owners who are there
    round: int
    mark: Mark
    redealt: int = 0  # hands
    stirred: bool = False  # owners have played there since it opened, and the game is not over
    awaited: tuple[str, ...] = ()  # by a takeover


@dataclass(slots=True)
class About:
    """Answers `Ask`."""

    table: str
    branch: Branch
    present: int  # how many players are connected
    seated: tuple[Identity, ...] = ()
    gathering: bool = False
    side: Side | None = None
    asked: Mark | None = None  # as in the request
    holds: bool = False  # all that `asked` stands for


@dataclass(slots=True)
class Update:
    """Takes a peer from revision `since` to `revision`."""

    life: str  # random for each run of a host; revisions count within it
    since: int  # 0 if it assumes nothing of this life
    revision: int
    at: int  # how many events precede `events`
    events: str = ""
    digest: str = ""  # of the public position after them
    reset: bool | None = None  # `events` replace the peer's log
    table: Table | None = None
    chat: tuple[ChatLine, ...] | None = None
    tally: Tally | None = None  # after `events`
    timesheet: Timesheet | None = None  # likewise
    elapsed: int | None = None  # milliseconds of the turn under way


@dataclass(slots=True)
class Refusal:
    """A request was turned down, and changed nothing."""

    cause: str  # a `Cause`
    at: int | None = None  # that of the submission refused
    detail: str = ""


@dataclass(slots=True)
class Gather:
    """Asks for a `HandIn`: a player is taking over here, or the host lacks play that it has."""


@dataclass(slots=True)
class Closed:
    """The host is leaving."""

    adjourned: bool | None = None


Courtesy = TakeBack | Answer | Away | Nudge | Hint  # the first release knows none of these
Request = Ask | Hello | Submit | Say | Rename | Back | HandIn | Bye | Courtesy
Reply = About | Update | Refusal | Gather | Closed

_REQUESTS: dict[str, type[Request]] = by_name(*Request.__args__)
_REPLIES: dict[str, type[Reply]] = by_name(*Reply.__args__)


def parse_request(packed: bytes, limit: int = MAX_REQUEST) -> Request:
    """Raises `Failure`: MALFORMED or WRONG_VERSION."""
    return unpack(packed, _REQUESTS, limit)


def parse_reply(packed: bytes) -> Reply:
    """Raises `Failure`: MALFORMED or WRONG_VERSION."""
    return unpack(packed, _REPLIES, MAX_MESSAGE)
