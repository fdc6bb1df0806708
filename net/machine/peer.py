"""A peer: replays the host's events on its own rules, checks them, and drafts its own turns.

Like the host it does no I/O and reads no clock.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from ...core import Game, Move
from ..protocol import past
from ..protocol.codec import pack
from ..protocol.failures import Cause, Failure
from ..protocol.limits import (
    BEAT,
    BEAT_PER_SPECTATOR,
    CHAT_KEPT,
    HOST_GONE,
    MAX_SPECTATORS,
    QUIET,
    REDIAL,
    TICK,
)
from ..protocol.log import Log, fits, holds, mark_of, owned_seats, read_events, write_events
from ..protocol.messages import (
    About,
    Back,
    Bye,
    Closed,
    Courtesy,
    Gather,
    HandIn,
    Hello,
    Refusal,
    Rename,
    Request,
    Say,
    Side,
    Submit,
    Update,
    Wish,
    parse_reply,
)
from ..protocol.table import ChatLine, SetAside, Table
from ..protocol.text import clean, clean_name
from ..protocol.validation import vetted, vetted_side
from . import clock
from .draft import Draft
from .sides import Copy, Here, Other, other_at, side_of
from .status import FINAL, Connection, Event, Status

_TURNED_AWAY = (Cause.REMOVED, Cause.TABLE_FULL)
_NOT_ADMITTED = (Cause.OTHER_TABLE, Cause.TOO_CROWDED, Cause.WRONG_VERSION)
_TRY_AGAIN = (Cause.STALE, Cause.HELD, Cause.TOO_FAST)
_REPORTED = (
    *(Cause.ILLEGAL, Cause.OUT_OF_TURN, Cause.GAME_TOO_LONG, Cause.NOT_CONNECTED, Cause.NOT_NOW),
    *(Cause.TAKE_BACK_FORBIDDEN, Cause.NOTHING_TO_TAKE_BACK, Cause.ALREADY_REFUSED),
    *(Cause.REFUSED_TOO_OFTEN, Cause.CANNOT_AGREE, Cause.TOO_SOON),
)
_REFUSALS = {
    cause.value: cause
    for cause in (*_TURNED_AWAY, *_NOT_ADMITTED, *_TRY_AGAIN, *_REPORTED, Cause.HOST_CANNOT_SAVE)
}
_MISBEHAVIOUR = {Cause.ILLEGAL: Cause.HOST_ILLEGAL, Cause.HOST_DISAGREES: Cause.HOST_DISAGREES}
_DRIFT = 0.5  # seconds from the host's clock, within which its own is left to run smoothly


class Owner(Protocol):
    def tell_host(self, message: bytes) -> None:
        """Never blocks. The message may be lost."""

    def keep(self, *, new_table: bool) -> None:
        """Told of each change to the peer's table or log, once it has been checked."""

    def left_behind(self, table: Table) -> Table:
        """`table`, with the address of the host that it came from."""


class Peer:
    def __init__(
        self, name: str, key: str, wish: Wish, port: int, owner: Owner, now: float
    ) -> None:
        """`port` is where this peer would host; 0 if it never would."""
        self.key = key
        self.wish = wish
        self.table: Table | None = None
        self.log: Log | None = None
        self.seats: tuple[int, ...] = ()
        self.chat: list[ChatLine] = []  # the latest
        self.said = 0  # how many lines there have been
        self.other: Other | None = None  # the host's game, while this peer stays apart from it
        self.takeover: Side | None = None  # that this peer is waiting for, or making
        self.giving_up: SetAside | None = None  # its own play, once the chosen table answers
        self.given_up: SetAside | None = None  # the last time that it did, in this game
        self.host_left = False  # it said goodbye, and has not been heard since
        self.host_is_first_release = False
        self.refusals: list[Failure] = []  # for the owner to take
        self.changes = 0  # rises whenever any of the above, the status or the draft changes
        self.heard = now
        self._name = clean_name(name)
        self.port = port
        self._owner = owner
        self._connection = Connection()
        self._life, self._revision = "", 0
        self._doubting = False  # its log and the host's differ, so it asks for the whole
        self._greeted = now
        self._handed_in = now - REDIAL
        self._draft = Draft()
        self._watch = clock.Stopwatch(now)

    @property
    def status(self) -> Status:
        return self._connection.status

    @property
    def failure(self) -> Failure | None:
        return self._connection.failure

    @property
    def head(self) -> int:
        return len(self.log.events) if self.log else 0

    @property
    def draft(self) -> list[Move]:
        return self._draft.moves

    @property
    def is_submitted(self) -> bool:
        """The draft is final, and the host has yet to confirm it."""
        return self._draft.sent is not None

    @property
    def here(self) -> Here:
        assert self.table
        names = [self.table.seats[seat].name for seat in self.seats]
        return Here(side_of("", self._name, names, self.table, self.log), self.table, self.log)

    @property
    def game(self) -> Game | None:
        return self._draft.game or (self.log.game if self.log else None)

    @property
    def is_done(self) -> bool:
        return self.status in FINAL

    @property
    def can_play(self) -> bool:
        game = self.game
        if not game or game.seat not in self.seats or game.is_over or game.is_chance:
            return False
        if self.table and (self.table.overtime or self.table.seats[game.seat].away):
            return False
        return self._may_submit and not self._draft.is_complete

    @property
    def can_submit(self) -> bool:
        """The draft ends with a final move, and waits for `submit`."""
        return self._may_submit and self._draft.is_complete

    @property
    def _may_submit(self) -> bool:
        if not self.table or self._draft.sent is not None:
            return False
        waits = self.table.held or self.table.asking or self.takeover or self.other
        return not (self.is_done or waits)

    @property
    def is_clock_running(self) -> bool:
        connected = self.status is Status.CONNECTED
        return bool(connected and self.table and clock.is_running(self.table, self.log))

    def turn_seconds(self, now: float) -> float:
        return self._watch.reading(now, self.is_clock_running)

    @property
    def can_undo(self) -> bool:
        return self._draft.can_undo

    def restore(self, table: Table, log: Log | None) -> None:
        """Starts from a journal."""
        self.table, self.log, self.seats = table, log, table.seats_of(self.key)
        self.note(Event.RESUMED_AS_GUEST)

    def redraft(self, moves: Sequence[Move], submitted: bool, now: float) -> None:
        """Takes up a turn that was left unconfirmed."""
        if self.log:
            self._draft.take_up(moves, self.log.game, self.seats)
        if submitted and self._draft.is_complete:
            self._draft.sent = now - BEAT

    def note(self, event: Event, failure: Failure | None = None) -> None:
        """The only way that `status` and `failure` change."""
        self.changes += self._connection.follow(event, failure)
        if self.status is not Status.APART:
            self.other = None
        if self.status not in (Status.RECONNECTING, Status.TAKING_OVER):
            self.takeover = None

    def show_takeover(self, side: Side | None) -> None:
        self.changes += side != self.takeover
        self.takeover = side

    def listen_afresh(self, now: float) -> None:
        self.heard = now
        self.note(Event.WOKE)

    # The player's commands.

    def play(self, move: Move | str, now: float, *, submit: bool = True) -> None:
        """Adds to the draft. A final move sends it to the host, unless `submit` is false."""
        if not (self.game and self.can_play):
            raise self._why_not_now()
        move = Move(move) if isinstance(move, str) else move
        if move.is_chance:
            raise Failure(Cause.ILLEGAL, detail=str(move))
        self._draft.add(move, self.game)
        self.changes += 1
        if submit and self._draft.is_complete:
            self._send_draft(now)

    def submit(self, now: float) -> None:
        if not self.can_submit:
            raise self._why_not_now()
        self.changes += 1
        self._send_draft(now)

    def undo(self) -> Move:
        if not self.can_undo:
            raise Failure(Cause.NOT_NOW)
        self.changes += 1
        return self._draft.undo()

    def say(self, text: str) -> None:
        self._tell(Say(clean(text)))

    def rename(self, name: str) -> None:
        self._tell(Rename(clean_name(name)))
        self._name = clean_name(name)

    def request(self, message: Back | Courtesy) -> None:
        if self.host_is_first_release and not isinstance(message, Back):
            raise Failure(Cause.HOST_TOO_OLD)
        self._tell(message)

    def leave(self) -> None:
        if not self.is_done:
            self._send(Bye())
            self.note(Event.PLAYER_LEFT)

    # The network and the clock.

    def greet(self, now: float) -> None:
        hello = Hello(self._name, self.wish, self.port)
        if self.table:
            hello.table, hello.aside = self.table.id, self.giving_up
            hello.mark = mark_of(self.table, self.log if self.seats else None)
        if self.table and not self._doubting:
            hello.life, hello.revision = self._life, self._revision
            hello.branch, hello.seats, hello.head = self.table.branch.id, self.seats, self.head
        self._greeted = now
        self._send(hello)

    def tick(self, now: float) -> None:
        self._watch.advance(now, self.is_clock_running)
        if self.is_done or self.status is Status.TAKING_OVER:
            return
        crowd = self.table.spectators if self.table and self.wish is Wish.WATCH else 0
        rest = BEAT_PER_SPECTATOR * min(crowd, MAX_SPECTATORS)
        silence = now - self.heard - rest
        if self.table and silence > HOST_GONE:
            self.note(Event.HOST_SILENT)
        elif silence > QUIET:
            self.note(Event.HOST_QUIET)
        answered = self.heard >= self._greeted and self.status is Status.CONNECTED
        if now - self._greeted > BEAT + (rest if answered else 0) - TICK / 2:
            self.greet(now)
        # Not to a host that may have another history on the same branch.
        unsure = self.status is not Status.CONNECTED
        if self._draft.sent is not None and now - self._draft.sent > BEAT and not unsure:
            self._send_draft(now)
        elif self._is_out_of_time and self._may_submit and self.draft and not unsure:
            self.changes += 1
            self._send_draft(now)  # for the bot to go on from

    @property
    def _is_out_of_time(self) -> bool:
        limit = clock.limit_on(self.table, self.log.game) if self.table and self.log else 0
        return 0 < limit <= self._watch.seconds

    def receive(self, packed: bytes, now: float) -> None:
        if self.is_done:
            return
        try:
            reply = parse_reply(packed)
            if isinstance(reply, Update):
                self._update(reply, now)
            elif isinstance(reply, Refusal):
                self._refused(reply, now)
            elif isinstance(reply, Gather):
                self._hand_in(now)
            elif isinstance(reply, Closed):
                self._closed(reply, now)
            elif self.table:
                self._kept_waiting(reply, now)
        except Failure as failure:
            self._object(failure, now)

    def _update(self, update: Update, now: float) -> None:
        revision = self._revision if update.life == self._life else 0
        if update.revision < revision:
            return
        table = vetted(update.table) if update.table else self.table
        if table is None or update.since > revision or not self._follows(update, table):
            # Something before this was lost. A new greeting says where this peer stands.
            if now - self._greeted > TICK:
                self.greet(now)
            return
        if self.table and table.id != self.table.id:
            raise Failure(Cause.MALFORMED)
        if update.table and update.elapsed is None:
            table = past.remembering(table, self.table, self.log)
        log = self._log_after(update, table)
        if update.reset and not self._may_adopt(table, log):
            self._stay_apart(other_at(table, log, self.here), now)
            return
        self._keep_time(update, log, now)
        if self.table and log and table.taken_back[-1:] != self.table.taken_back[-1:]:
            self.chat = past.said_by(self.chat, len(log.events))
        lines = [line for line in update.chat or () if line.revision > revision and not line.echo]
        self.chat += [replace(n, name=clean_name(n.name), text=clean(n.text)) for n in lines]
        del self.chat[:-CHAT_KEPT]
        self.said += len(lines)
        self.changes += bool(lines)
        self.heard, self._doubting, self.giving_up = now, False, None
        self._life, self._revision = update.life, update.revision
        self.host_left, self.host_is_first_release = False, update.elapsed is None
        self.note(Event.UPDATE_APPLIED)
        if table is not self.table or log is not self.log:
            self._adopt(table, log, now)

    def _keep_time(self, update: Update, log: Log | None, now: float) -> None:
        self._watch.advance(now, self.is_clock_running)
        elapsed = (update.elapsed or 0) / 1000
        new_turn = log is not self.log and not (
            log and self.log and not clock.ends_turn(self.log.game, log.game)
        )
        if new_turn or (update.elapsed is not None and abs(elapsed - self._watch.seconds) > _DRIFT):
            self._watch.seconds = elapsed

    def _may_adopt(self, table: Table, log: Log | None) -> bool:
        """Play that the host lacks is never dropped, unless that was chosen."""
        if not (self.table and self.seats) or holds(table, log, mark_of(self.table, self.log)):
            return True
        chosen = self.giving_up and self.giving_up.into == table.branch.id
        return chosen or table.has_set_aside(self.key, self.table.branch.id, self.head)

    def _stay_apart(self, other: Other, now: float) -> None:
        self.heard = now
        self.note(Event.PLAY_AT_STAKE)
        self.changes += not self.other or other.as_rival() != self.other.as_rival()
        self.other = other

    def _kept_waiting(self, about: About, now: float) -> None:
        """A takeover answers so until it is done, and a host that lacks this peer's play."""
        side = about.side and vetted_side(about.side)
        if about.gathering or not side:
            self.heard = now
            self.note(Event.HANDED_IN)
            self.show_takeover(side)
        elif self.status is not Status.CONNECTED or now - self.heard > BEAT:
            self._stay_apart(Other(side, about.branch.id, self.here.against(side, False)), now)

    def _follows(self, update: Update, table: Table) -> bool:
        if update.reset:
            return True
        if not self.table or self._doubting or update.at > self.head:
            return False
        view = (self.table.branch.id, self.seats)
        return table is self.table or view == (table.branch.id, table.seats_of(self.key))

    def _log_after(self, update: Update, table: Table) -> Log | None:
        log, events = self.log, read_events(update.events)
        if update.reset:
            log = Log.opening(table) if table.started else None
        if (update.table and not fits(table, log)) or (events and not log):
            raise Failure(Cause.MALFORMED)
        if not log:
            return None
        known = len(log.events) - update.at
        if known < 0:
            raise Failure(Cause.MALFORMED)
        if events[known:]:
            owned = () if update.tally else owned_seats(table, None if update.reset else self.table)
            log = log.told(events[known:], update.tally, owned).timed(update.timesheet)
        if known <= len(events) and (events or update.digest) and update.digest != log.digest():
            raise Failure(Cause.HOST_DISAGREES)
        own = self.log
        same_past = self.table and table.taken_back[-1:] == self.table.taken_back[-1:]
        if (
            own
            and same_past
            and log.tally.upto < own.tally.upto
            and holds(table, log, self.here.side.mark)
        ):
            # There a bot happened to make the very moves that owners made here.
            log = log.told((), own.tally, ()) if table.game == self.here.table.game else log
        return log

    def _adopt(self, table: Table, log: Log | None, now: float) -> None:
        new_table = table is not self.table
        seats = table.seats_of(self.key) if new_table else self.seats
        same_log = log is self.log or (log and self.log and log.events == self.log.events)
        draft, submitted = self.draft, self.is_submitted
        survives = draft and seats == self.seats and _only_redeals(self.log, log)
        if not same_log or seats != self.seats:
            self._drop_draft()
        if new_table and self.table:
            self._note_what_goes(self.table, table, log)
        self.table, self.log, self.seats = table, log, seats
        if survives and not self.draft:
            self.redraft(draft, submitted, now)
        self.changes += 1
        self._owner.keep(new_table=new_table)
        if log and log.game.is_over and not same_log:
            self.greet(now)

    def _note_what_goes(self, before: Table, table: Table, log: Log | None) -> None:
        if table.game != before.game:
            self.given_up = None
        elif self.seats and self.log and not holds(table, log, mark_of(before, self.log)):
            own = Copy(self.key, before, self.log).given_up(table.branch.id, for_all=False)
            self.given_up = replace(own, at=len(log.events) if log else 0)

    def _refused(self, refusal: Refusal, now: float) -> None:
        cause = _REFUSALS.get(refusal.cause, Cause.MALFORMED)
        failure = Failure(cause, detail=clean(refusal.detail, 40))
        if cause in _TURNED_AWAY or (not self.table and cause is not Cause.TOO_FAST):
            self.note(Event.TURNED_AWAY, failure)
        elif cause in _NOT_ADMITTED:
            self.note(Event.OBSTACLE, failure)
        elif cause is Cause.HOST_CANNOT_SAVE:
            self.heard = now
            self.note(Event.OBSTACLE, failure)
        elif refusal.at is None:
            self._report(failure)
        elif refusal.at == self.head and self._draft.sent is not None and cause not in _TRY_AGAIN:
            self._drop_draft()
            self._report(failure)

    def _hand_in(self, now: float) -> None:
        if self.table and self.log and self.seats:
            self.heard = now
            self.note(Event.HANDED_IN)
            if now - self._handed_in < REDIAL:
                return  # a whole game is slow to cross bad Wi-Fi, and slower behind its repeats
            self._handed_in = now
            table = self._owner.left_behind(self.table)
            log = self.log
            self._send(HandIn(table, write_events(log.events), log.tally, log.timesheet))

    def _closed(self, closed: Closed, now: float) -> None:
        self._send(Bye())
        self.changes += not self.host_left
        self.host_left = True
        if closed.adjourned and self.table and self.status is Status.CONNECTED:
            self._adopt(replace(self.table, adjourned=True), self.log, now)
            self.note(Event.TABLE_CLOSED)
        elif self.log and not self.log.game.is_over:
            self.heard = now - HOST_GONE
            self.note(Event.HOST_LEFT_GAME)
        else:
            self.note(Event.TABLE_CLOSED)

    def _object(self, failure: Failure, now: float) -> None:
        """Keeps the last good position, and asks for the whole game again."""
        if failure.cause is not Cause.WRONG_VERSION:
            cause = _MISBEHAVIOUR.get(failure.cause, Cause.HOST_NONSENSE)
            failure = Failure(cause, detail=failure.detail)
        if not self.table:
            self.note(Event.TURNED_AWAY, failure)
            return
        if self.status is not Status.HOST_MISBEHAVED:
            self._report(failure)
        self.heard, self._doubting = now, True
        self.note(Event.HOST_BROKE_PROTOCOL, failure)

    def _report(self, failure: Failure) -> None:
        self.refusals.append(failure)
        self.changes += 1

    def _send(self, request: Request) -> None:
        self._owner.tell_host(pack(request))

    def _why_not_now(self) -> Failure:
        return Failure(Cause.HELD if self.table and self.table.held else Cause.OUT_OF_TURN)

    def _send_draft(self, now: float) -> None:
        assert self.table
        self._draft.sent = now
        self._send(Submit(self.table.branch.id, self.head, write_events(self.draft)))

    def _drop_draft(self) -> None:
        self._draft = Draft()
        self.note(Event.DRAFT_DROPPED)

    def _tell(self, message: Say | Rename | Back | Courtesy) -> None:
        if self.status is not Status.CONNECTED:
            raise Failure(Cause.NOT_CONNECTED)
        self._send(message)


def _only_redeals(before: Log | None, after: Log | None) -> bool:
    if not (before and after):
        return False
    added = after.events[len(before.events) :]
    return all(event.verb == "hand" for event in added) and after.continues(before)
