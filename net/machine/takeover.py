"""Continuing a game without its host, from what the players have.

There is no election, since two players cannot tell a crash from a partition: a person decides.
Their machine listens, the other players find it and hand in their logs, and a new branch starts
from the one with most play.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from random import Random

from ...core import Move
from ..protocol import past
from ..protocol.address import Address, is_loopback
from ..protocol.codec import pack
from ..protocol.failures import Cause, Failure
from ..protocol.limits import LATE_HOST, MAX_MESSAGE, MAX_REQUEST
from ..protocol.log import Log, holds, mark_of, owned_seats, read_events
from ..protocol.messages import About, Ask, Gather, HandIn, Hello, Request, Side, parse_request
from ..protocol.table import Branch, Endpoint, Identity, Seat, SetAside, Table
from ..protocol.text import name_key
from ..protocol.validation import vetted
from . import lobby
from .sides import Copy, side_of

_FORMER_HOSTS = 8


def about(table: Table, log: Log | None, side: Side, ask: Ask | None) -> About:
    seated = tuple(Identity(seat.name, seat.key) for seat in table.seats if not seat.bot)
    answer = About(table.id, table.branch, len(side.players), seated, side=side)
    if ask and ask.mark:
        answer.asked, answer.holds = ask.mark, holds(table, log, ask.mark)
    return answer


def endpoints(table: Table, host_ip: str, *, without: str) -> set[Address]:
    """Everywhere that this game might be going on."""
    others = [seat for seat in table.seats if seat.key != without]
    known = [*(Endpoint(seat.ip, seat.port) for seat in others), *table.former_hosts]
    return {Address(each.ip or host_ip, each.port) for each in known if each.port}


def seen_from_afar(table: Table, ip: str) -> Table:
    """Fills in the addresses that meant "this same machine" on the machine at `ip`."""
    if is_loopback(ip):
        return table
    return replace(
        table,
        seats=tuple(seat if seat.bot else replace(seat, ip=seat.ip or ip) for seat in table.seats),
        former_hosts=tuple(Endpoint(each.ip or ip, each.port) for each in table.former_hosts),
    )


def left_behind(table: Table, host: Address) -> Table:
    """A table whose host was at `host`, as it must be remembered elsewhere."""
    table = seen_from_afar(table, host.host)
    endpoint = Endpoint("" if is_loopback(host.host) else host.host, host.port)
    earlier = [other for other in table.former_hosts if other != endpoint]
    return replace(table, former_hosts=(*earlier, endpoint)[-_FORMER_HOSTS:])


def served_by_last_host(table: Table) -> list[Seat]:
    """Those who had only a screen on its machine, and so were lost with it."""
    lost = {endpoint.ip for endpoint in table.former_hosts[-1:]}
    guests = (seat for seat in table.seats if not seat.bot and seat.key != table.host_key)
    return [seat for seat in guests if not seat.port and seat.ip in lost]


def parse(packed: bytes, *, from_player: bool) -> Request:
    """Only a player's log may be long. Raises `Failure`."""
    request = parse_request(packed, MAX_MESSAGE if from_player else MAX_REQUEST)
    if len(packed) > MAX_REQUEST and not isinstance(request, HandIn):
        raise Failure(Cause.MALFORMED)
    return request


def handed_in(key: str, ip: str, hand_in: HandIn, known: Table, known_log: Log | None) -> Copy:
    """A player is believed about their own cards only. Raises `Failure`."""
    table = seen_from_afar(vetted(hand_in.table), ip)
    if table.id != known.id or not table.started:
        raise Failure(Cause.OTHER_TABLE)
    log = Log.opening(table).told(read_events(hand_in.events), hand_in.tally, owned_seats(table))
    if hand_in.tally is None:
        table = past.remembering(past.with_levels(table, known), known, known_log)
    return Copy(key, table, log.timed(hand_in.timesheet).known_to(table.seats_of(key)))


class Gathering:
    """What listens in place of a host until the players have handed in."""

    def __init__(
        self,
        key: str,
        name: str,
        copies: list[Copy],
        send: Callable[[str, bytes], None],
        rng: Random,
        now: float,
    ) -> None:
        """Whatever goes on will hold all that was played in the first of `copies`."""
        self.excused: Collection[str] = ()  # by name: they play on elsewhere
        self.given_up: SetAside | None = None  # for this game, by whoever gathers
        self._key, self._name, self._send, self._rng = key, name, send, rng
        self._began = self._now = now
        self._arrivals: dict[str, float] = {}  # when each player was first heard
        self._id = lobby.new_id(rng)
        self._floor = self.best = copies[0]
        self._copies = {copy.key: copy for copy in copies}
        self._asked: set[str] = set()
        # The host that this player knows to be lost is not waited for.
        self._lost = self._floor.table.host_key if self._floor.key == key else ""
        self._choose()

    @property
    def branch(self) -> Branch:
        depth = max(copy.table.branch.depth for copy in self._copies.values())
        return Branch(self._id, self.best.table.branch.id, len(self.best.log.events), depth + 1)

    def side(self) -> Side:
        _, table, log = self.best
        here = {self._key, *self._copies}
        there = (seat.name for seat in table.seats if not seat.bot and seat.key in here)
        return replace(side_of(self._id, self._name, there, table, log), awaited=self._awaited())

    def about(self, ask: Ask | None = None) -> About:
        answer = about(self.best.table, self.best.log, self.side(), ask)
        return replace(answer, branch=self.branch, gathering=True)

    def receive(self, key: str, ip: str, packed: bytes) -> Request | None:
        seated = any(copy.table.seats_of(key) for copy in self._copies.values())
        awaited = seated and (key in self._asked or key not in self._copies)
        try:
            request = parse(packed, from_player=awaited)
            if isinstance(request, Hello) and seated and self._lacks(key, request):
                self._asked.add(key)
                self._arrivals.setdefault(key, self._now)
                self._send(key, pack(Gather()))
            elif isinstance(request, Ask | Hello):
                self._send(key, pack(self.about(request if isinstance(request, Ask) else None)))
            elif isinstance(request, HandIn) and awaited:
                self._asked.discard(key)
                self._copies[key] = handed_in(key, ip, request, *self.best[1:])
                self._choose()
        except Failure:
            # Whoever it was will be answered, or redealt, by the host that follows.
            return None
        return request

    def is_outranked_by(self, found: About) -> bool:
        """Against a takeover on the first release, by the rule that it applies itself."""

        def rank(table: About) -> tuple[int, int, str]:
            return max(table.present, 1), table.branch.depth, table.branch.id

        return found.gathering and not found.side and rank(found) > rank(self.about())

    def listen_afresh(self, now: float) -> None:
        self._began = now

    def is_complete(self, now: float, patience: float | None) -> bool:
        """`patience` runs from the latest arrival, whose log may still be on its way."""
        self._now = now
        waited = now - max((self._began, *self._arrivals.values()))
        return not self._awaited() or (patience is not None and waited > patience)

    def conclude(self) -> tuple[Table, Log]:
        """The table and the log of the new branch, in which every card is known again."""
        best, log = self.best, self.best.log
        same_game = (copy for copy in self._copies.values() if copy.table.game == best.table.game)
        for other in sorted(same_game, key=lambda copy: copy.table.branch != best.table.branch):
            log = log if other is best else _with_cards_of(other, best.table, log)
        table = replace(best.table.lasting(), branch=self.branch)
        if self.given_up:
            table = lobby.set_aside(table, replace(self.given_up, at=len(log.events)))
        return replace(table, host_name=self._name, host_key=self._key), redeal(log, self._rng)

    def _lacks(self, key: str, hello: Hello) -> bool:
        copy = self._copies.get(key)
        has = (copy.table.branch.id, len(copy.log.events)) if copy else ("", 0)
        return bool(hello.head) and has != (hello.branch, hello.head)

    def _choose(self) -> None:
        def worth(copy: Copy) -> tuple[int, ...]:
            log = copy.log
            return (
                copy.table.game,
                mark_of(copy.table, log).decisions,
                -log.redealt,
                len(log.events),
            )

        copies = [self._floor, *self._copies.values()]
        whole = [copy for copy in copies if copy.keeps(self._floor)]
        # Tallies that were inferred for the first release run high, so they only settle a dispute.
        unsurpassed = [c for c in whole if not any(o.keeps(c) and not c.keeps(o) for o in whole)]
        best = max(unsurpassed, key=worth)
        level = [copy for copy in unsurpassed if copy.keeps(best)]
        # Of equals, the first release's copy has no times.
        self.best = max(
            level,
            key=lambda c: (*worth(c)[2:], c.table.branch.depth, bool(c.log.timesheet.millis)),
        )

    def _awaited(self) -> tuple[str, ...]:
        table = self.best.table
        spared = {self._key, self._lost, *self._copies}
        if self._now - self._began > LATE_HOST:
            spared.add(table.host_key)
        spared.update(seat.key for seat in served_by_last_host(table))
        people = (seat for seat in table.seats if not seat.bot and seat.key not in spared)
        excused = set(map(name_key, self.excused))
        return tuple(seat.name for seat in people if name_key(seat.name) not in excused)


def _with_cards_of(other: Copy, table: Table, log: Log) -> Log:
    """Turns up the cards that a player saw before the two logs part, unless they do not fit."""
    events = list(log.events)
    for n, (ours, theirs) in enumerate(zip(log.events, other.log.events, strict=False)):
        if ours.masked() != theirs.masked():
            break
        if ours == ours.masked():
            events[n] = theirs
    try:
        return Log.opening(table).told(events, log.tally, ()).timed(log.timesheet)
    except Failure:
        return log


def redeal(log: Log, rng: Random, held: Mapping[int, Sequence[str]] | None = None) -> Log:
    """Deals afresh, in `hand` events, the cards that no survivor has seen.

    `held` names some of them, by seat.
    """
    if log.game.is_over:
        return log
    owed = dict(held or {})
    for seat in range(log.game.players):
        hidden = log.game.hidden_cards(seat)
        if "?" in hidden:
            free = list(
                (Counter(log.game.unseen_cards()) - Counter(chain(*owed.values()))).elements()
            )
            known = owed.pop(seat, ())
            dealt = rng.sample(free, hidden.count("?") - len(known))
            cards = sorted(card for card in (*hidden, *known, *dealt) if card != "?")
            log = log.after([Move(f"hand {seat} {' '.join(cards)}")])
    return log
