"""How a peer stands with its host, and every way in which that changes.

The peer and its node only say what has happened. `TRANSITIONS` says what follows: an event changes
nothing in a status that its row does not list, so nothing leads out of the two final ones.
"""

from enum import Enum, StrEnum, auto
from typing import Final, NamedTuple

from ..protocol.failures import Failure


class Status(StrEnum):
    CONNECTING = "connecting"
    CONNECTED = "connected"
    RECONNECTING = "reconnecting"
    HOST_GONE = "host_gone"  # a seated player may take over
    HOST_MISBEHAVED = "host_misbehaved"  # likewise
    APART = "apart"  # the host's game lacks play that this one has: join it, or take over
    TAKING_OVER = "taking_over"  # gathering the others' logs and hands
    REFUSED = "refused"  # removed, or no seat any more: the failure says which
    CLOSED = "closed"  # by this terminal, or by the host: outside a game, or to adjourn one


class Event(Enum):
    RESUMED_AS_GUEST = auto()
    HOSTING_BEGAN = auto()  # on this machine
    UPDATE_APPLIED = auto()
    DRAFT_DROPPED = auto()  # confirmed, refused or overtaken
    OBSTACLE = auto()  # a refusal that may pass: the host cannot save, or hosts another game
    HOST_QUIET = auto()  # for QUIET seconds
    HOST_SILENT = auto()  # for HOST_GONE seconds
    HOST_LEFT_GAME = auto()  # it said goodbye in the middle of one
    HOST_BROKE_PROTOCOL = auto()
    HANDED_IN = auto()  # to another player's takeover
    PLAY_AT_STAKE = auto()  # following this host would drop it
    WOKE = auto()  # this machine was not listening
    TABLE_FOUND = auto()  # elsewhere, and worth following
    TAKEOVER_BEGAN = auto()
    TAKEOVER_FAILED = auto()
    TURNED_AWAY = auto()
    TABLE_CLOSED = auto()  # by the host
    PLAYER_LEFT = auto()


FINAL: Final = frozenset((Status.REFUSED, Status.CLOSED))
LIVE: Final = frozenset(Status) - FINAL
# One may take over.
HOSTLESS: Final = frozenset((Status.HOST_GONE, Status.HOST_MISBEHAVED, Status.APART))
LOST: Final = HOSTLESS | {Status.RECONNECTING}  # the game may be going on somewhere else
_CONNECTED: Final = frozenset((Status.CONNECTED,))


class Transition(NamedTuple):
    before: frozenset[Status]
    after: Status | None  # None stays
    keeps_failure: bool = False  # otherwise the event's own, if any, replaces it


TRANSITIONS: Final = {
    Event.RESUMED_AS_GUEST: Transition(LIVE, Status.RECONNECTING),
    Event.HOSTING_BEGAN: Transition(LIVE, Status.CONNECTING),
    Event.UPDATE_APPLIED: Transition(LIVE - _CONNECTED, Status.CONNECTED),
    Event.DRAFT_DROPPED: Transition(_CONNECTED, None),
    Event.OBSTACLE: Transition(LIVE, None),
    Event.HOST_QUIET: Transition(_CONNECTED, Status.RECONNECTING),
    Event.HOST_SILENT: Transition(LIVE, Status.HOST_GONE, keeps_failure=True),
    Event.HOST_LEFT_GAME: Transition(LIVE, Status.HOST_GONE),
    Event.HOST_BROKE_PROTOCOL: Transition(LIVE, Status.HOST_MISBEHAVED),
    Event.HANDED_IN: Transition(LIVE, Status.RECONNECTING),
    Event.PLAY_AT_STAKE: Transition(LIVE, Status.APART),
    Event.WOKE: Transition(frozenset((Status.HOST_GONE,)), Status.RECONNECTING),
    Event.TABLE_FOUND: Transition(LIVE, Status.RECONNECTING),
    Event.TAKEOVER_BEGAN: Transition(HOSTLESS | _CONNECTED, Status.TAKING_OVER),
    Event.TAKEOVER_FAILED: Transition(LIVE, Status.HOST_GONE),
    Event.TURNED_AWAY: Transition(LIVE, Status.REFUSED),
    Event.TABLE_CLOSED: Transition(LIVE, Status.CLOSED),
    Event.PLAYER_LEFT: Transition(LIVE, Status.CLOSED),
}


class Connection:
    """A status, and the failure that explains it or lasts beside it."""

    def __init__(self) -> None:
        self._status = Status.CONNECTING
        self._failure: Failure | None = None

    @property
    def status(self) -> Status:
        return self._status

    @property
    def failure(self) -> Failure | None:
        return self._failure

    def follow(self, event: Event, failure: Failure | None = None) -> bool:
        """Returns whether anything changed. A second failure of the same cause is no change."""
        before, after, keeps_failure = TRANSITIONS[event]
        if self._status not in before:
            return False
        status, failure = after or self._status, self._failure if keeps_failure else failure
        same_cause = (failure and failure.cause) == (self._failure and self._failure.cause)
        if status is self._status and same_cause:
            return False
        self._status, self._failure = status, failure
        return True
