"""The host: admits people, orders events, and saves each change before anyone hears of it.

It does no I/O and reads no clock. Messages and the time are passed in; writes and messages leave
through the `JournalWriter` and the `Wire` that it is given.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ...core import Move
from ..protocol.address import is_loopback
from ..protocol.codec import pack
from ..protocol.failures import Cause, Failure
from ..protocol.limits import (
    BURST,
    CHAT_COST,
    EVENTS_PER_REQUEST,
    MAX_BATCH,
    MAX_REQUEST,
    QUIET,
)
from ..protocol.log import Log, read_events
from ..protocol.messages import (
    About,
    Ask,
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
    Wish,
)
from ..protocol.table import STAND_IN_LEVEL, ChatLine, Halt, Rival, SetAside, Table
from ..protocol.text import clean
from ..protocol.validation import vetted_aside
from ..storage.journal import JournalWriter
from . import clock, lobby, takeover
from .admission import Admission, seat_waiting
from .claims import Claims
from .dealer import Dice, deal
from .feed import Feed
from .presence import Allowances, Member, Roster
from .sides import Copy, Here, Other, side_of
from .stand_ins import StandIns
from .steward import Steward
from .wires import Wire


class Policy(NamedTuple):
    headless: bool = False  # no person is here to start the game, give seats, play one or choose
    stand_in_after: float | None = None  # seconds of silence
    dice: Dice | None = None  # by default, true ones thrown with the host's `rng`
    program: bool = False  # a program that joined owns this terminal's seats, and plays them


class Host:
    def __init__(
        self,
        table: Table,
        log: Log | None,
        journal: JournalWriter,
        wire: Wire,
        rng: Random,
        policy: Policy,
        now: float,
    ) -> None:
        """Raises `Failure` if the table cannot be saved."""
        self._journal = journal
        self._wire = wire
        self._rng = rng
        self._policy = policy
        self._dice = policy.dice or (lambda game: game.sample_chance(rng))
        self._key = table.host_key
        self._roster = Roster(self._key, now)
        self._admission = Admission(self._roster, gives_seats=not policy.headless)
        self._allowances = Allowances()
        self._claims = Claims()
        self.outrank = 0  # heads to claim, so that a table on the first release gives way
        self._players: list[Member] = []
        self._owed: list[str] = []  # the spectators that the present round has yet to reach
        self._flushed = 0  # the revision at which it began
        self._found_by = now + (QUIET if log else 0)  # by those who watched before it reopened
        unattended = self._key if policy.headless and not policy.program else None
        self._stand_ins = StandIns(unattended, policy.stand_in_after, now)
        self._opened_with = log and log.tally
        self._too_long = False
        table = replace(table, paused=False) if policy.headless else table
        table = replace(table, adjourned=False)
        # The first release marks no programs, and a person may open a program's save.
        for n in table.seats_of(self._key) if unattended is None else ():
            table = lobby.with_seat(table, n, program=policy.program)
        self._feed = Feed(lobby.new_id(rng), table, log)
        self._steward = Steward(self._feed, self._roster, self._commit, self._publish, rng, now)
        self._commit(table, log and deal(log, (), self._dice))

    @property
    def table(self) -> Table:
        return self._feed.table

    @property
    def log(self) -> Log | None:
        return self._feed.log

    @property
    def life(self) -> str:
        return self._feed.life

    @property
    def has_people(self) -> bool:
        """Whether any player here is a person."""
        people = (m for m in self._players if m.key != self._key and m.wish is not Wish.PLAY)
        return not self._policy.headless or any(people)

    @property
    def owes_spectators(self) -> bool:
        any_spectator = len(self._players) < len(self._roster.members)
        return any_spectator and self._flushed < self._feed.revision

    def bot_to_move(self) -> str:
        """The level of the bot whose turn it is, if any."""
        table, log = self.table, self.log
        if not log or log.game.is_over or table.held or table.asking:
            return ""
        seat = table.seats[log.game.seat]
        if seat.bot or self._stand_ins.is_deserted(table):
            return seat.bot
        return self._stand_ins.level_for(seat) or STAND_IN_LEVEL * table.overtime

    def side(self) -> Side:
        table, log = self.table, self.log
        side = side_of(self.life, table.host_name, self._stand_ins.owners_at(table), table, log)
        stirred = log and log.tally != self._opened_with and not log.game.is_over
        return replace(side, stirred=bool(stirred))

    def about(self, ask: Ask | None = None) -> About:
        about = takeover.about(self.table, self.log, self.side(), ask)
        if self.log and self.log.game.is_over:
            # Those who leave with the result still count, or a lone takeover could undo it.
            tip, players = self._feed.tip(()), {seat.key for seat in about.seated}
            about.present = max(about.present, sum(self._roster.has(key, tip) for key in players))
        about.present = max(about.present, self.outrank)
        return about

    def claimed(self) -> list[Other]:
        """What players' files hold and this log lacks."""
        return self._claims.others(Here(self.side(), self.table, self.log)) if self._claims else []

    def all_have_result(self, now: float) -> bool:
        """Whether each player and each spectator has said that it has the last event."""
        if now < self._found_by:
            return False
        tip = self._feed.tip(())
        players = {seat.key for seat in self.table.seats if not seat.bot}
        return all(self._roster.has(key, tip) for key in players | self._roster.members.keys())

    # Commands of the person who hosts, and of the bots. Each raises `Failure` or is done.

    def change(self, table: Table) -> None:
        """Makes a change from `lobby` that leaves the game as it is."""
        if self.log and table.options.clock != self.table.options.clock:
            self._steward.set_clock(table, self.log)
        else:
            self._commit(table, self.log)

    def play(self, moves: Sequence[Move]) -> None:
        """For the seat whose turn it is."""
        if not self.log:
            raise Failure(Cause.NOT_NOW)
        self._play(self.table, self.log, moves, by_owner=False)

    def show_rival(self, rival: Rival | None, *, held: bool) -> None:
        if (rival, held) != (self.table.rival, self.table.held):
            self._show_presence(replace(self.table, rival=rival, held=held))

    def overrule(self, copy: Copy) -> None:
        """Lets in a player who holds other play and cannot be asked. They keep it as a save."""
        self._set_aside(copy.given_up(self.table.branch.id, for_all=False))

    def start(self) -> None:
        self._start(self.table)

    def rematch(self, *, at_once: bool) -> None:
        if not (self.log and self.log.game.is_over):
            raise Failure(Cause.NOT_NOW)
        self.flush()
        table = lobby.rematch(self.table, self.log.game.winners, self._rng)
        if at_once:
            self._start(table)
        else:
            self._commit(table, None)

    def remove(self, seat: int) -> None:
        key = lobby.seat_at(self.table, seat).key
        table = lobby.remove(self.table, seat)
        self._journal.write(table, None)  # before they are told
        if key and key != self._key:
            self._send_away(key)
        self.change(table)

    def dismiss(self, key: str) -> None:
        self._waiting(key)
        self._send_away(key)
        self._show_presence()

    def give_seat(self, seat: int, key: str) -> None:
        self.change(lobby.give(self.table, seat, self._waiting(key).as_seat(), self._feed.head))

    def adjourn(self) -> None:
        """Comes before `close`."""
        self._steward.adjourn()

    def close(self) -> set[str]:
        """Returns the keys of those who were told, and should answer with a goodbye."""
        told = {m.key for m in self._roster.members.values() if not m.quiet} - {self._key}
        if told and not self.table.adjourned:
            with contextlib.suppress(Failure):
                self._note_leaving(self._key)
        for key in sorted(told):
            self._wire.send(key, pack(Closed(self.table.adjourned or None)))
        return told

    # The network and the clock.

    def receive(self, key: str, ip: str, packed: bytes, now: float) -> Request | None:
        """`key` is the sender's, as proven by the transport. Returns what was asked."""
        request = None
        self.advance(now)
        try:
            self._charge(key, 1 + len(packed) // MAX_REQUEST, now)
            is_long = len(packed) > MAX_REQUEST
            request = takeover.parse(packed, from_player=is_long and bool(self.table.seats_of(key)))
            self._serve(key, ip, request, now)
        except Failure as failure:
            at = request.at if isinstance(request, Submit) else None
            if failure is self._journal.failure:
                failure = Failure(Cause.HOST_CANNOT_SAVE)
            self._wire.send(key, pack(Refusal(failure.cause.value, at, failure.detail)))
        return request

    def listen_afresh(self, now: float) -> None:
        self._roster.listen_afresh(now)

    def advance(self, now: float) -> None:
        """Comes before a command, which may end a turn or stop the clock."""
        self._steward.advance(now)

    def tick(self, now: float) -> None:
        self.advance(now)
        self._allowances.forget(now)
        self._claims.age(now)
        self._journal.mend(self.table, self.log)
        if self._roster.age(now) or self._halt(self.table) != self.table.halt:
            self._show_presence()
        # What cannot be saved now is tried again at the next tick.
        with contextlib.suppress(Failure):
            self._start_if_full()
            self._steward.tick(now)
            self._steward.mind_programs(self._policy.stand_in_after)
            for seat in self._stand_ins.due(self.table, self._roster, now):
                self.change(lobby.stand_in(self.table, seat, STAND_IN_LEVEL))

    def flush(self, limit: int | None = None) -> bool:
        """Updates spectators, who wait for this so that players never do.

        Returns True if `limit` left some of this round for the next call.
        """
        if not self._owed or limit is None:
            self._owed, self._flushed = list(self._roster.members), self._feed.revision
        for key in self._owed[:limit]:
            member = self._roster.members.get(key)
            if member and not member.quiet and member.sent.revision < self._feed.revision:
                self._update(member)
        del self._owed[:limit]
        return bool(self._owed)

    def _serve(self, key: str, ip: str, request: Request, now: float) -> None:
        if isinstance(request, Submit):
            self._submit(key, request, now)
        elif isinstance(request, Hello):
            self._hello(key, ip, request, now)
        elif isinstance(request, Ask):
            self._wire.send(key, pack(self.about(request)))
        elif isinstance(request, HandIn) and self._claims.awaits_copy(key):
            self._claims.take(takeover.handed_in(key, ip, request, self.table, self.log))
        elif isinstance(request, Say):
            self._say(key, request.text, now)
        elif isinstance(request, Rename):
            self._rename(key, request.name, now)
        elif isinstance(request, Back):
            self.change(lobby.reclaim(self.table, key, self._feed.head))
        elif isinstance(request, Courtesy):
            self._steward.serve(self._speaker(key, now), request, now)
        elif isinstance(request, Bye):
            self._bye(key)

    def _submit(self, key: str, submit: Submit, now: float) -> None:
        table, log = self.table, self.log
        if not log or (submit.branch, submit.at) != (table.branch.id, len(log.events)):
            raise Failure(Cause.STALE)
        if key in self._claims:
            raise Failure(Cause.STALE)
        seat = table.seats[log.game.seat]
        if log.game.is_over or seat.bot or seat.key != key:
            raise Failure(Cause.OUT_OF_TURN)
        if table.held or table.asking:
            raise Failure(Cause.HELD)
        moves = read_events(submit.moves, MAX_BATCH)
        if not moves:
            raise Failure(Cause.MALFORMED)
        table = lobby.reclaim(table, key, self._feed.head) if seat.stand_in else table
        self._play(table, log, moves, by_owner=True)
        self._allowances.spend(key, -1, now)

    def _hello(self, key: str, ip: str, hello: Hello, now: float) -> None:
        if hello.table not in ("", self.table.id):
            raise Failure(Cause.OTHER_TABLE)
        if hello.port > 65535:
            raise Failure(Cause.MALFORMED)
        if hello.life != self.life and key != self._key and self._keeps_out(key, hello, now):
            return
        ip = "" if is_loopback(ip) else ip
        member = self._roster.members.get(key)
        cursor = self._feed.cursor_of(hello)
        if member and not member.quiet and (member.ip, member.wish) == (ip, hello.wish):
            member.heard, member.has, member.sent = now, cursor, cursor
            self._update(member)
        else:
            member = Member(hello.name, key, hello.wish, ip, hello.port, now, cursor, cursor)
            member.just_opened = not hello.life
            self._arrive(member, returning=bool(hello.table))
        member.first_release = not hello.mark  # or it has only just joined
        lacked = self._feed.head - (self._feed.start_of(cursor, member.seats) or 0)
        self._allowances.spend(key, lacked // EVENTS_PER_REQUEST, now)

    def _keeps_out(self, key: str, hello: Hello, now: float) -> bool:
        """A player whose log has play that this one lacks is asked for it, then told of this."""
        table, log = self.table, self.log
        if not table.seats_of(key):
            return False
        if hello.mark and hello.mark.game > table.game and log and log.game.is_over:
            raise Failure(Cause.OTHER_TABLE)
        if hello.aside and hello.aside.into == table.branch.id:
            self._set_aside(vetted_aside(hello.aside))
        if not self._claims.hear(key, hello, self.table, log, now):
            return False
        if key in self._roster.members:
            self._roster.leave(key)
            self._show_presence()
        self._wire.send(key, pack(Gather() if self._claims.awaits_copy(key) else self.about()))
        return True

    def _set_aside(self, aside: SetAside) -> None:
        table = lobby.set_aside(self.table, replace(aside, at=self._feed.head))
        if table is not self.table:
            self.change(table)

    def _play(self, table: Table, log: Log, moves: Sequence[Move], *, by_owner: bool) -> None:
        try:
            played = deal(log, moves, self._dice, by_owner=by_owner)
        except Failure as failure:
            self._too_long |= failure.cause is Cause.GAME_TOO_LONG
            raise
        mover = table.seats[log.game.seat]
        stood_in = bool(mover.stand_in) if mover.bot else not by_owner
        sheet = clock.charged(log, played.game, self._steward.seconds, stood_in=stood_in)
        ended = clock.ends_turn(log.game, played.game)
        table = replace(table, overtime=False) if ended and table.overtime else table
        self._commit(table, played.timed(sheet))
        if ended:
            self._steward.begin_turn()

    def _arrive(self, member: Member, *, returning: bool) -> None:
        table = self._admission.admit(self.table, member, returning=returning, at=self._feed.head)
        self._roster.members[member.key] = member
        try:
            self.change(table)
        except Failure:
            self._roster.leave(member.key)
            self._show_presence()
            raise
        if not member.seats:
            self._update(member)
        self._start_if_full()

    def _say(self, key: str, text: str, now: float) -> None:
        member = self._speaker(key, now)
        name = self.table.seats[member.seats[0]].name if member.seats else member.name
        if text := clean(text):
            self._publish(ChatLine(name, text, bool(member.seats)))
            self._steward.overhear(member, text)

    def _publish(self, line: ChatLine) -> None:
        self._feed.say(line)
        self._update_players()

    def _rename(self, key: str, name: str, now: float) -> None:
        member = self._speaker(key, now)
        if member.seats:
            self.change(lobby.rename(self.table, member.seats[0], name))
        else:
            member.name = self._admission.free_name(self.table, member, name)
            self._show_presence()

    def _speaker(self, key: str, now: float) -> Member:
        """Charged for something that everyone is told of."""
        member = self._roster.members.get(key)
        if not member:
            raise Failure(Cause.NOT_CONNECTED)
        self._charge(key, CHAT_COST - 1, now)
        return member

    def _bye(self, key: str) -> None:
        was_here = key in self._roster.members
        self._roster.leave(key)
        seats = self.table.seats_of(key)
        if seats and not self.table.started:
            self.change(lobby.remove(self.table, seats[0]))
            return
        try:
            if was_here:
                self._note_leaving(key)
        finally:
            self._show_presence()

    def _note_leaving(self, key: str) -> None:
        if self.table.seats_of(key) and self.log and not self.log.game.is_over:
            self.change(lobby.leave(self.table, key, self._feed.head))

    def _charge(self, key: str, cost: int, now: float) -> None:
        left = BURST if key == self._key else self._allowances.spend(key, cost, now)
        if left < -BURST:
            self._wire.cut(key)
        if left < 0:
            raise Failure(Cause.TOO_FAST)

    def _start(self, table: Table) -> None:
        table = lobby.start(table, self._rng)
        self._commit(table, deal(Log.opening(table), (), self._dice))

    def _start_if_full(self) -> None:
        if self._policy.headless and not self.table.started and not self.table.free_seats:
            self.start()

    def _halt(self, table: Table) -> str:
        log = self.log
        if self._journal.failure:
            return Halt.CANNOT_SAVE.value
        if not log or log.game.is_over:
            return ""
        if self._too_long:
            return Halt.TOO_LONG.value
        stands_in = self._stand_ins.level_for(table.seats[log.game.seat])
        return Halt.DESERTED.value if stands_in and self._stand_ins.is_deserted(table) else ""

    def _waiting(self, key: str) -> Member:
        member = self._roster.members.get(key)
        if not member or member not in self._roster.waiting():
            raise Failure(Cause.NOT_NOW)
        return member

    def _send_away(self, key: str) -> None:
        self._admission.remove(key)
        self._wire.send(key, pack(Refusal(Cause.REMOVED.value)))

    def _commit(self, table: Table, log: Log | None) -> None:
        """The only way that the game or the seating changes: saved first, then sent."""
        only_events = table is self.table and log is not self.log
        if table.free_seats:
            table = seat_waiting(table, self._roster)
        self._journal.write(table, log)
        self._too_long &= log is self.log
        self._feed.publish(table, log)
        if only_events and not table.halt:
            self._update_players()
        else:
            self._show_presence()

    def _show_presence(self, table: Table | None = None) -> None:
        """Sends what is true only while this host runs, and so is not saved."""
        table = self._roster.mark(table or self.table)
        self._feed.publish(replace(table, halt=self._halt(table)), self.log)
        members = self._roster.members.values()
        self._players = [m for m in members if m.seats or m.key == self._key]
        self._update_players()

    def _update_players(self) -> None:
        for member in self._players:
            if not member.quiet and member.sent != self._feed.tip(member.seats):
                self._update(member)

    def _update(self, member: Member) -> None:
        self._wire.send(member.key, self._feed.update(member.sent, member.seats))
        member.sent = self._feed.tip(member.seats)
