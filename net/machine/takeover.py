"""Continuing a game without its host, and coming together again when a game has forked.

There is no election, since two players cannot tell a crash from a partition: a person decides.
Their machine listens, the other survivors find it and hand in their logs, and a new branch starts
from the longest. Should two branches meet, the one with fewer players present gives way.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ...core import Move
from ..protocol.address import Address, is_loopback
from ..protocol.codec import pack
from ..protocol.failures import Cause, Failure
from ..protocol.limits import GATHER, MAX_MESSAGE, MAX_REQUEST, QUIET
from ..protocol.log import Log, read_events
from ..protocol.messages import About, Ask, Gather, HandIn, Hello, parse_request
from ..protocol.table import Endpoint, Identity, Presence, Table
from ..protocol.validation import vetted
from . import lobby

_FORMER_HOSTS = 8


def about(table: Table) -> About:
    people = [seat for seat in table.seats if not seat.bot]
    present = {seat.key for seat in people if seat.presence is Presence.HERE}
    seated = tuple(Identity(seat.name, seat.key) for seat in people)
    return About(table.id, table.branch, len(present), seated)


def rank(table: About) -> tuple[int, int, str]:
    # A host that has just resumed has nobody yet, and should not lose to a lone older one.
    return max(table.present, 1), table.branch.depth, table.branch.id


class Rivals:
    """Decides when a host gives way to another branch of its game."""

    def __init__(self) -> None:
        self._ahead: dict[str, tuple[float, float]] = {}  # by branch: first and last seen so

    def must_give_way(self, mine: About, found: About, now: float) -> bool:
        first, last = self._ahead.pop(found.branch.id, (now, now))
        if found.gathering or found.branch.id == mine.branch.id or rank(found) <= rank(mine):
            return False
        if rank(found)[1:] > rank(mine)[1:]:
            return True
        # A laptop that has just woken still counts the players who left while it slept.
        first = first if now - last < QUIET else now
        self._ahead[found.branch.id] = first, now
        return now - first > 2 * QUIET


def worth_following(found: About, lost: Table) -> bool:
    """Whether a peer with no host should go there: never to an older branch that nobody plays."""
    return found.branch.depth >= lost.branch.depth or found.present > 1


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


class PeerLog(NamedTuple):
    """What one survivor hands in."""

    key: str
    table: Table
    log: Log

    @property
    def own_events(self) -> list[Move]:
        """A survivor is believed about its own cards only."""
        return self.log.seen_by(self.table.seats_of(self.key))


class Gathering:
    """What listens in place of a host for the first seconds of a takeover."""

    def __init__(
        self, own: PeerLog, send: Callable[[str, bytes], None], rng: Random, now: float
    ) -> None:
        self._own = own
        self._send = send
        self._rng = rng
        self._deadline = now + GATHER
        self._branch = lobby.fork(own.table.branch, len(own.log.events), rng)
        self._logs = {own.key: own}
        self._seated = {seat.key for seat in own.table.seats if not seat.bot}

    def about(self) -> About:
        table = about(self._own.table)
        return About(table.table, self._branch, len(self._logs), table.seated, True)

    def receive(self, key: str, ip: str, packed: bytes) -> None:
        awaited = key in self._seated and key not in self._logs
        try:
            request = parse_request(packed, MAX_MESSAGE if awaited else MAX_REQUEST)
            if isinstance(request, Hello) and awaited:
                self._send(key, pack(Gather()))
            elif isinstance(request, Ask | Hello):
                self._send(key, pack(self.about()))
            elif isinstance(request, HandIn) and awaited:
                self._logs[key] = self._checked(key, ip, request)
        except Failure:
            # Whoever it was will be answered, or redealt, by the host that follows.
            return

    def is_complete(self, now: float) -> bool:
        missing = self._seated - self._logs.keys() - {self._own.table.host_key}
        return not missing or now > self._deadline

    def conclude(self, name: str) -> tuple[Table, Log]:
        """The table and the log of the new branch, in which every card is known again."""
        logs = list(self._logs.values())
        best = max(logs, key=lambda one: (one.table.branch.depth, len(one.log.events)))
        log = Log.opening(best.table).after(best.own_events)
        for other in logs:
            if other is not best and other.table.branch == best.table.branch:
                log = _with_cards_of(other, best.table, log)
        branch = replace(
            lobby.fork(best.table.branch, len(log.events), self._rng), id=self._branch.id
        )
        table = replace(best.table.lasting(), branch=branch, host_name=name, host_key=self._own.key)
        return table, redeal(log, self._rng)

    def _checked(self, key: str, ip: str, hand_in: HandIn) -> PeerLog:
        table = seen_from_afar(vetted(hand_in.table), ip)
        if table.id != self._own.table.id or not table.started:
            raise Failure(Cause.OTHER_TABLE)
        return PeerLog(key, table, Log.opening(table).after(read_events(hand_in.events)))


def _with_cards_of(survivor: PeerLog, table: Table, log: Log) -> Log:
    """Turns up the cards that a survivor drew, unless its story does not fit."""
    if not log.continues(survivor.log):
        return log
    events = list(log.events)
    for n, event in enumerate(survivor.own_events):
        if event != event.masked():
            events[n] = event
    try:
        return Log.opening(table).after(events)
    except Failure:
        return log


def redeal(log: Log, rng: Random) -> Log:
    """Deals afresh, in `hand` events, the cards that no survivor has seen."""
    if log.game.is_over:
        return log
    for seat in range(log.game.players):
        hidden = log.game.hidden_cards(seat)
        if "?" in hidden:
            dealt = rng.sample(log.game.unseen_cards(), hidden.count("?"))
            cards = sorted(card for card in (*hidden, *dealt) if card != "?")
            log = log.after([Move(f"hand {seat} {' '.join(cards)}")])
    return log
