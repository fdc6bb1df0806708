"""Asks around for other tables of this game, and works out how each stands with this one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..protocol import past
from ..protocol.address import Address
from ..protocol.codec import pack
from ..protocol.failures import Failure
from ..protocol.limits import GONE, QUIET
from ..protocol.log import Log, owned_seats, read_events
from ..protocol.messages import About, Bye, Hello, Update, Wish, parse_reply
from ..protocol.table import Endpoint, SetAside, Table
from ..protocol.validation import is_token, vetted, vetted_side
from .peer import Peer
from .sides import Here, Other, Standing, other_at
from .status import Status

_MOST = 8  # of each kind of thing that is remembered


class Sighting(NamedTuple):
    address: Address
    about: About
    other: Other | None  # None while its standing is not known


class Search:
    def __init__(self, tell: Callable[[Address, bytes], None]) -> None:
        self.distrusted = ""  # the branch of a host that was left for misbehaving
        self._tell = tell
        self._set_aside: tuple[SetAside, ...] = ()
        self._callers: dict[Address, float] = {}  # hosts of this game that have asked here
        self._seen: dict[Address, tuple[Sighting, float]] = {}  # those whose standing is known
        self._visited: dict[Address, tuple[About, float]] = {}

    def called_by(self, address: Address, now: float) -> None:
        has_room = address in self._callers or len(self._callers) < _MOST
        if has_room and address.host and 0 < address.port < 65536:
            self._callers[address] = now

    def leads(self, now: float) -> set[Address]:
        """Also forgets what has not been heard of lately."""
        self._callers = {each: at for each, at in self._callers.items() if now - at < GONE}
        self._seen = {each: news for each, news in self._seen.items() if now - news[1] < GONE}
        self._visited = {each: news for each, news in self._visited.items() if now - news[1] < GONE}
        return {*self._callers, *self._seen}

    def forget(self) -> None:
        self._seen.clear()

    def rivals(self) -> list[Other]:
        others = (sighting.other for sighting, _ in self._seen.values())
        return [other for other in others if other and other.standing is Standing.SPLIT]

    def main_rival(self, table: Table, claimed: list[Other]) -> Other | None:
        """Of those that are hosted, or else in players' files, the one with most players."""
        if table.set_aside != self._set_aside:
            # It has probably just come here. If not, it soon answers again.
            self._set_aside = table.set_aside
            self.forget()
        given_up = {aside.branch for aside in table.set_aside}
        rivals = [*self.rivals(), *(each for each in claimed if each.standing is Standing.SPLIT)]
        rivals = [each for each in rivals if each.side.players or each.branch not in given_up]
        return max(rivals, key=lambda each: (bool(each.at), len(each.side.players)), default=None)

    def is_worth_following(self, found: Sighting, peer: Peer, calling: Address, now: float) -> bool:
        """For a guest. A player goes even to a table that lacks their play, to tell it so."""
        address, about, other = found
        if address == calling:
            return False
        loses_nothing = bool(other and other.standing in (Standing.LEVEL, Standing.BEHIND))
        if peer.status is Status.APART and not peer.giving_up:
            return loses_nothing
        if peer.status is Status.HOST_MISBEHAVED:
            return True
        is_stale = not other or other.standing is Standing.AHEAD
        if now - peer.heard <= QUIET or (is_stale and not peer.seats and about.present < 2):
            return False
        # On bad Wi-Fi, a call that is slow to get through is not given up for one no better.
        called, at = self._seen.get(calling, (None, now))
        return not called or now - at > QUIET or (loses_nothing and not called.about.holds)

    def outplayed(self) -> Iterable[About]:
        """Tables on the first release that lose nothing by coming here."""
        for (_, about, other), _ in self._seen.values():
            if other and not about.side and other.standing in (Standing.AHEAD, Standing.LEVEL):
                yield about

    def hear(self, address: Address, packed: bytes, here: Here, now: float) -> Sighting | None:
        """None unless it is another table of this game."""
        try:
            reply = parse_reply(packed)
            if isinstance(reply, Update) and address in self._visited:
                self._tell(address, pack(Bye()))
                about = self._visited[address][0]
                sighting = Sighting(address, about, _from_log(address, reply, here))
            elif isinstance(reply, About) and _is_another(reply, here):
                if reply.branch.id == self.distrusted:
                    return None
                sighting = Sighting(address, reply, _from_side(address, reply, here))
            else:
                return None
        except Failure:
            return None
        if sighting.other and (address in self._seen or len(self._seen) < _MOST):
            self._seen[address] = sighting, now
        return sighting

    def visit(self, sighting: Sighting, name: str, now: float) -> None:
        """A host on the first release does not say what was played, but shows any spectator."""
        address, about, _ = sighting
        if address not in self._visited or now - self._visited[address][1] > QUIET:
            self._visited[address] = about, now
            self._tell(address, pack(Hello(name, Wish.WATCH, table=about.table)))


def _is_another(about: About, here: Here) -> bool:
    itself = about.side and about.side.life == here.side.life
    return about.table == here.table.id and is_token(about.branch.id) and not itself


def _from_side(address: Address, about: About, here: Here) -> Other | None:
    """None if what it holds is an older state of this side's play."""
    if not (about.side and about.asked) or (about.holds and about.asked != here.side.mark):
        return None
    if about.asked.game != here.side.mark.game:
        return None
    side = vetted_side(about.side)
    how = here.against(side, about.holds)
    return Other(side, about.branch.id, how, Endpoint(*address), gathering=about.gathering)


def _from_log(address: Address, update: Update, here: Here) -> Other | None:
    if not (update.reset and update.table):
        return None
    table = vetted(update.table)
    log = Log.opening(table) if table.started else None
    log = log and log.after(read_events(update.events), owned_seats(table))
    table = past.remembering(table, here.table, here.log)
    return other_at(table, log, here)._replace(at=Endpoint(*address))
