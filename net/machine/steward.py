"""The host's part around the turns: the clock, take-backs, nudges, hints and stepping away."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from ..protocol import past
from ..protocol.failures import Cause, Failure
from ..protocol.limits import ANSWER, BEAT, CLOCK_GRACE, NUDGE_AFTER, SLOW_PROGRAM, STUCK_PROGRAM
from ..protocol.log import Log
from ..protocol.messages import Answer, Away, Courtesy, Hint, Nudge, TakeBack
from ..protocol.table import STAND_IN_LEVEL, ChatLine, Deed, Presence, Table
from . import clock, echoes, lobby, take_back
from .feed import Feed
from .presence import Member, Roster

_MISSED_BEAT = 2.5 * BEAT  # the clock stops well before the table is told of a silence


class Steward:
    def __init__(
        self,
        feed: Feed,
        roster: Roster,
        commit: Callable[[Table, Log | None], None],
        say: Callable[[ChatLine], None],
        rng: Random,
        now: float,
    ) -> None:
        """Every method may raise `Failure`, having changed nothing."""
        self._feed, self._roster, self._rng = feed, roster, rng
        self._commit, self._say = commit, say
        self._watch = clock.Stopwatch(now, feed.log.timesheet.turn / 1000 if feed.log else 0)
        self._nudged = 0.0  # on the stopwatch
        self._warned = False
        # The events, and the stopwatch, when a program was last given the move.
        self._asked = 0, 0.0
        self._slow: set[str] = set()  # the programs of which the first release has been told
        self._lapses = 0.0  # when the open request does

    @property
    def seconds(self) -> float:
        """Of the turn under way."""
        return self._watch.seconds

    def advance(self, now: float) -> None:
        """Comes before anything that can stop or start the clock."""
        table, log = self._feed.table, self._feed.log
        running = clock.is_running(table, log)
        if log and running:
            seat = table.seats[log.game.seat]
            remote = not (seat.bot or seat.stand_in or seat.key == table.host_key)
            running = not remote or self._roster.silence(seat.key, now) < _MISSED_BEAT
        self._watch.advance(now, running)

    def begin_turn(self) -> None:
        self._watch.seconds = self._nudged = 0
        self._asked = 0, 0.0
        self._warned = False

    def tick(self, now: float) -> None:
        table, log = self._feed.table, self._feed.log
        if not log:
            return
        self._feed.show_time(round(self.seconds * 1000))
        if table.asking and (now > self._lapses or table.held or not table.options.take_backs):
            self._change(take_back.dropped(table, len(log.events), Deed.LAPSED))
            return
        limit, seat = clock.limit_on(table, log.game), log.game.seat
        # The grace is for the moves that the player has drafted to come in.
        overtime = bool(limit) and self.seconds > limit + CLOCK_GRACE
        if overtime != table.overtime:
            table = replace(table, overtime=overtime)
            self._change(self._remark(table, Deed.TIMED_OUT, seat) if overtime else table)
        elif limit and not self._warned and self.seconds > limit - clock.warning_before(limit):
            self._warned = True
            self._echo(echoes.WARNING, table.seats[seat].name)

    def mind_programs(self, patience: float | None) -> None:
        """At each tick. Shows that the one to move is slow, and later has a bot stand in for it."""
        table, log, head = self._feed.table, self._feed.log, self._feed.head
        if not log or log.game.is_over:
            return
        mover, waited = table.seats[log.game.seat], 0.0
        if mover.program and not mover.stand_in and self._asked[0] == head:
            waited = self.seconds - self._asked[1] - table.options.pace
        else:
            self._asked = head, self.seconds
        stalled = head if waited > SLOW_PROGRAM else 0
        if waited > max(STUCK_PROGRAM, patience or 0):
            self._change(lobby.stand_in(replace(table, stalled=0), log.game.seat, STAND_IN_LEVEL))
            self._echo(echoes.STUCK, mover.name)
        elif stalled != table.stalled:
            self._change(replace(table, stalled=stalled))
            if stalled and mover.name not in self._slow:
                self._slow.add(mover.name)
                self._echo(echoes.SLOW, mover.name)

    def serve(self, member: Member, request: Courtesy, now: float) -> None:
        table, log = self._feed.table, self._feed.log
        if not log or log.game.is_over:
            raise Failure(Cause.NOT_NOW)
        if isinstance(request, TakeBack | Away) and request.seat not in member.seats:
            raise Failure(Cause.NOT_NOW)
        match request:
            case TakeBack():
                self._ask(log, request, now)
            case Answer() if table.asking and table.asking.id == request.id:
                self._answer(member, request.agrees)
            case Away(seat, level):
                self._step_away(seat, level)
            case Nudge():
                self._nudge(member, log.game.seat)
            case Hint() if log.game.seat in member.seats:
                latest = [(each.deed, each.at) for each in table.remarks[-1:]]
                if latest != [(Deed.HINT, len(log.events))]:
                    self._change(self._remark(table, Deed.HINT, log.game.seat))

    def set_clock(self, table: Table, log: Log) -> None:
        """The turn under way gets the whole of the new limit."""
        sheet = clock.charged(log, log.game, self.seconds, stood_in=False)
        self._commit(replace(table, overtime=False), log.timed(replace(sheet, turn=0)))
        self.begin_turn()

    def adjourn(self) -> None:
        table, log = self._feed.table, self._feed.log
        if not log or log.game.is_over:
            raise Failure(Cause.NOT_NOW)
        self._change(replace(table, adjourned=True, held=True, asking=None))
        self._echo(echoes.ADJOURNED, table.host_name)

    def overhear(self, member: Member, text: str) -> None:
        """A player on the first release answers in the chat."""
        agrees = echoes.answer_in(text)
        if member.first_release and self._feed.table.asking and agrees is not None:
            self._answer(member, agrees)

    def _ask(self, log: Log, request: TakeBack, now: float) -> None:
        table = self._feed.table
        if request.branch != table.branch.id or (
            table.asking and table.asking.seat == request.seat
        ):
            return  # a repeat
        asking = take_back.asking(table, log, request.seat, request.at, lobby.new_id(self._rng))
        self._lapses = now + ANSWER
        self._settle(replace(table, asking=asking))
        if asking.awaited:
            self._echo(echoes.ASKS, table.seats[request.seat].name)

    def _answer(self, member: Member, agrees: bool) -> None:
        table, head = self._feed.table, self._feed.head
        assert table.asking
        if table.asking.seat in member.seats and not agrees:
            self._change(take_back.dropped(table, head, Deed.WITHDREW))
        elif set(member.seats) & set(table.asking.awaited):
            if agrees:
                self._settle(take_back.agreed(table, member.key))
            else:
                name = table.seats[member.seats[0]].name
                self._change(take_back.dropped(table, head, Deed.REFUSED, name))

    def _settle(self, table: Table) -> None:
        assert table.asking and self._feed.log
        if table.asking.awaited:
            self._change(table)
        else:
            self._change(*take_back.carried_out(table, self._feed.log, self._rng))
            self.begin_turn()

    def _step_away(self, seat: int, level: str) -> None:
        was = self._feed.table
        table = lobby.stand_in(was, seat, level)
        if level:
            table = lobby.with_seat(table, seat, away=True)
            self._change(table if was.seats[seat].away else self._remark(table, Deed.AWAY, seat))

    def _nudge(self, member: Member, seat: int) -> None:
        table = self._feed.table
        if seat in member.seats or not can_be_nudged(table, seat):
            raise Failure(Cause.NOT_NOW)
        if self.seconds < self._nudged + NUDGE_AFTER:
            raise Failure(Cause.TOO_SOON)
        name = table.seats[member.seats[0]].name if member.seats else member.name
        self._change(self._remark(table, Deed.NUDGED, seat, name))
        self._nudged = self.seconds

    def _remark(self, table: Table, deed: Deed, seat: int, by: str = "") -> Table:
        return past.remark(table, deed, seat, self._feed.head, by)

    def _change(self, table: Table, log: Log | None = None) -> None:
        is_news = table.remarks[-1:] != self._feed.table.remarks[-1:]
        self._commit(table, log or self._feed.log)
        if is_news and (sentence := echoes.DEEDS.get(Deed(table.remarks[-1].deed))):
            self._echo(sentence, table.remarks[-1].name, table.remarks[-1].by)

    def _echo(self, sentence: str, name: str, by: str = "") -> None:
        if any(member.first_release and member.seats for member in self._roster.members.values()):
            self._say(echoes.echo(sentence, name, by))


def can_be_nudged(table: Table, seat: int) -> bool:
    """Whether the seat to move is a person's, who is there and free to play."""
    mover = table.seats[seat]
    waits = table.held or table.halt or table.asking or table.overtime
    is_person = not (mover.bot or mover.program or mover.stand_in)
    return is_person and mover.presence is Presence.HERE and not waits
