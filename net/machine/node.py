"""One machine's part in a game: always a peer, and a host too while the table is here.

    guest ──take_over──▶ gathering ──all in, or "go on"──▶ host
      ▲                    │   ▲                            │ │
      │                    │   └─ a player has more play ───┘ │
      └────────────────────┴──── a better table is found ─────┘

This is the last layer that is free of I/O, so the simulation runs exactly what players do.
"""

import contextlib
import zlib
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ...core import Move
from ..protocol.address import LOOPBACK, Address, is_loopback
from ..protocol.codec import pack
from ..protocol.failures import Cause, Failure
from ..protocol.limits import BEAT, GATHER, REDIAL, SLEPT, TICK
from ..protocol.log import Log
from ..protocol.messages import Ask, Back, Bye, Courtesy, Wish, parse_request
from ..protocol.table import Endpoint, Presence, Rival, Table
from ..storage.journal import JournalWriter, Kind, Saved
from . import takeover
from .host import Host, Policy
from .keeper import Keeper
from .peer import Peer
from .rivalry import Rivalry
from .search import Search
from .sides import Copy, Here, Other, Standing, has_all_gone_to, has_less_play, must_give_way
from .status import HOSTLESS, LOST, Event, Status
from .takeover import Gathering
from .wires import Network, Switch


def standby_port(key: str) -> int:
    """Where a player would host: below the ports that systems hand out, and the same each run."""
    return 20_000 + zlib.crc32(key.encode()) % 10_000


class Node:
    def __init__(
        self,
        journal: JournalWriter,
        wish: Wish,
        network: Network | None,
        rng: Random,
        policy: Policy,
        now: float,
    ) -> None:
        """`network` is None in a local game. Call `open`, `join` or `resume` next."""
        role = journal.role
        self.journal = journal
        self.host: Host | None = None
        self.peer = Peer(role.name, role.key, wish, standby_port(role.key), self, now)
        self.standby_ip: str | None = None  # to bind in a takeover; by default, as the table was
        self.candidates: set[Address] = set()  # where else the game may be, from discovery
        self.parting: set[str] = set()  # who has yet to answer the closing of the table
        self._network = network
        self._rng = rng
        self._policy = policy
        self._gathering: Gathering | None = None
        self._keeper = Keeper(journal, self.peer)
        self._patience: float | None = None  # of the gathering
        self._rivalry: Rivalry | None = None
        self._reopened = False  # the game was begun by another run of a host
        self._search = Search(lambda *told: network.tell_probed(*told) if network else None)
        self._listening = Address("", 0)
        # May be ahead of the role, until it answers.
        self._calling = Address(role.ip or LOOPBACK, role.port)
        self._dialled = self._probed = self._ticked = now
        self._inside: deque[tuple[bool, bytes]] = deque()  # (to the host?, message)

    @property
    def can_take_over(self) -> bool:
        peer = self.peer
        playing = peer.seats and peer.log and not peer.log.game.is_over
        return bool(playing and peer.port and peer.status in HOSTLESS)

    @property
    def takeover_ip(self) -> str:
        """The IP address to bind in a takeover; empty for every interface."""
        usual = "" if self.peer.table and self.peer.table.lan else self._loopback()
        return usual if self.standby_ip is None else self.standby_ip

    @property
    def needs_flush(self) -> bool:
        return self.host.owes_spectators if self.host else self._keeper.is_behind

    @property
    def is_searching(self) -> bool:
        """Whether the game may be going on somewhere else."""
        if self.host:
            return self.host.table.started
        return bool(self.peer.table and (self._gathering or self.peer.status in LOST))

    @property
    def needs_discovery(self) -> bool:
        """Of two tables that nobody is missing from, the later finds the earlier."""
        if self.host and not self._reopened:
            return self.is_searching and not self.host.table.is_complete
        return self.is_searching

    @property
    def rival(self) -> Rival | None:
        """Where else owners have played this game on, as they have here."""
        peer = self.peer
        if self._gathering:
            other = self._main_rival()
            return other and other.as_rival()
        if peer.other:
            return replace(peer.other.as_rival(), at=Endpoint(*self._calling))
        return peer.table.rival if peer.table and peer.status is Status.CONNECTED else None

    @property
    def can_join_rival(self) -> bool:
        rival, peer = self.rival, self.peer
        if not (rival and (peer.seats or self.host)):
            return False
        return bool(
            self.host or self._gathering or peer.other or (rival.anyone_may_go and rival.at)
        )

    def open(self, table: Table, log: Log | None, now: float) -> None:
        """Hosts, on a network that is already listening. Raises `Failure` if it cannot save."""
        wire = Switch(self.peer.key, self._inside, self._network)
        self.host = Host(table, log, self.journal, wire, self._rng, self._policy, now)
        self._reopened = log is not None
        self._rivalry = Rivalry(self.host, headless=self._policy.headless)
        self._search.forget()
        self.peer.note(Event.HOSTING_BEGAN)
        self.peer.greet(now)
        self._deliver(now)
        if not self.peer.table and self.journal.failure:
            raise self.journal.failure

    def join(self, now: float) -> None:
        self._dial(self._calling, now)

    def resume(self, saved: Saved, now: float) -> None:
        table, log = saved.table, saved.log
        if self.journal.role.kind is Kind.GUEST:
            self.peer.restore(table, log and log.known_to(table.seats_of(self.peer.key)))
            self.join(now)
        else:
            self._reopen(saved, now)
        self.peer.redraft(saved.draft, saved.submitted, now)

    def _reopen(self, saved: Saved, now: float) -> None:
        table, log = saved.table, saved.log
        others = any(not seat.bot and seat.key != table.host_key for seat in table.seats)
        self.open(replace(table, held=bool(others and log and not log.game.is_over)), log, now)

    # The commands of whoever sits here. If the host is here too, it has answered when they return.

    def play(self, move: Move | str, now: float, *, submit: bool = True) -> None:
        self.peer.play(move, now, submit=submit)
        self._deliver(now)

    def submit(self, now: float) -> None:
        self.peer.submit(now)
        self._deliver(now)

    def say(self, text: str, now: float) -> None:
        self.peer.say(text)
        self._deliver(now)

    def rename(self, name: str, now: float) -> None:
        self.peer.rename(name)
        self._deliver(now)

    def request(self, message: Back | Courtesy, now: float) -> None:
        self.peer.request(message)
        self._deliver(now)

    @contextlib.contextmanager
    def as_host(self, now: float) -> Iterator[Host]:
        """For the host's own commands. Raises `Failure` (NOT_HOST)."""
        if not self.host:
            raise Failure(Cause.NOT_HOST)
        self.host.advance(now)
        try:
            yield self.host
        finally:
            self._deliver(now)

    def take_over(self, now: float) -> None:
        peer = self.peer
        if not (self.can_take_over and self._network and peer.table):
            raise Failure(Cause.NOT_NOW)
        ip = self.takeover_ip
        self._listening = Address(ip, self._network.listen(ip, peer.port))
        self._network.dial(None)
        if peer.status is Status.HOST_MISBEHAVED:
            self._search.distrusted = peer.table.branch.id
        peer.giving_up = None
        own = self._keeper.copy()
        self._gather([own._replace(table=self.left_behind(own.table))], now)

    def go_on(self, now: float) -> None:
        """Without waiting for anyone, and whatever is played elsewhere. Raises `Failure`."""
        if self._gathering:
            self._conclude(self._gathering, now)
            return
        with self.as_host(now) as host:
            assert self._rivalry
            for other in host.claimed():
                is_known = other.standing is Standing.SPLIT and host.table.rival
                if is_known and other.copy and other.mute:
                    host.overrule(other.copy)
            self._rivalry.decline()
            host.change(replace(host.table, held=False))
            self._weigh(now)

    def join_rival(self, now: float) -> None:
        """Sets the play here aside, as a saved game. A host does so for its whole table."""
        rival = self.rival
        if not (rival and self.can_join_rival):
            raise Failure(Cause.NOT_NOW)
        if self.journal.failure:
            raise self.journal.failure
        if self.host or self._gathering:
            if other := self._main_rival():
                self._give_way(other, now, for_all=bool(self.host))
        elif rival.at:
            self.peer.giving_up = self._keeper.copy().given_up(rival.branch, for_all=False)
            if not self.peer.other:
                self.tell_host(pack(Bye()))
                # The host's loopback is its own machine, wherever that is from here.
                ip, host = rival.at.ip, self._calling.host
                afar = not ip or (is_loopback(ip) and not is_loopback(host))
                self._follow(Address(host if afar else ip, rival.at.port), now)

    def leave(self, now: float) -> None:
        self.flush()
        if self.host:
            self.journal.mend(self.host.table, self.host.log)
        else:
            self._keeper.mend()
        self._keeper.write_draft()
        if self.host:
            self.parting = self.host.close()
        self.peer.leave()
        self.host = self._gathering = None
        self._deliver(now)

    # The network and the clock.

    def from_peer(self, key: str, ip: str, packed: bytes, now: float) -> None:
        if key == self.peer.key:
            return  # a copy of this player's key; their seat is played from here
        request = None
        if self.host:
            request = self.host.receive(key, ip, packed, now)
            self._deliver(now)
        elif self._gathering:
            request = self._gathering.receive(key, ip, packed)
        else:
            with contextlib.suppress(Failure):
                if isinstance(parse_request(packed), Bye):
                    self.parting.discard(key)
        if isinstance(request, Ask) and self.peer.table and request.table == self.peer.table.id:
            self._search.called_by(Address(ip, request.port), now)

    def from_host(self, packed: bytes, now: float) -> None:
        self.peer.receive(packed, now)
        if self.peer.failure:
            self.peer.failure.address = str(self._calling)

    def from_probe(self, address: Address, packed: bytes, now: float) -> None:
        if not self.is_searching:
            return
        self._notice_sleep(now)
        here = self._here()
        found = self._search.hear(address, packed, here, now)
        if not found:
            return
        is_own_host = address == self._calling and not (self.host or self._gathering)
        if not (found.about.side or found.other or found.about.gathering or is_own_host):
            self._search.visit(found, self.journal.role.name, now)
        if not (self.host or self._gathering):
            if self._search.is_worth_following(found, self.peer, self._calling, now):
                self._follow(address, now)
        elif found.other:
            can_ask = self.host.has_people if self.host else not self._policy.headless
            yields = must_give_way(here.side, found.other, gathering=not self.host, can_ask=can_ask)
            if yields or (not can_ask and has_all_gone_to(found.other, here)):
                self._give_way(found.other, now, for_all=False)
        elif self._gathering and self._gathering.is_outranked_by(found.about):
            self._follow(address, now)

    def tick(self, now: float) -> None:
        self._notice_sleep(now)
        if self._gathering:
            self._await_players(self._gathering, now)
        if self.host:
            self.host.tick(now)
            self.peer.heard = now
        else:
            self._keeper.mend()
        self.peer.tick(now)
        self._deliver(now)
        if self.peer.status is not Status.CONNECTED and self.peer.is_submitted:
            self._keeper.write_draft()
        if not self._network:
            return
        leads = self._search.leads(now)
        with contextlib.suppress(Failure):
            self._reopen_if_let_down(leads, now)
            self._weigh(now)
        self._deliver(now)
        calling = not (self.host or self._gathering or self.peer.is_done)
        if calling and self.peer.status is not Status.CONNECTED and self._has_waited(now):
            # A connection whose other end has vanished can stay silent for minutes.
            self._dial(self._calling, now)
        if now - self._probed > BEAT - TICK / 2:
            self._probed = now
            addresses = self._endpoints() | leads if self.is_searching else set()
            self._network.probe(addresses, pack(self._ask() if addresses else Ask()))

    def flush(self, limit: int | None = None) -> bool:
        """Does what players should not wait for. Returns True if `limit` left some for later."""
        if self.host:
            return self.host.flush(limit)
        self._keeper.write()
        return False

    def _deliver(self, now: float) -> None:
        """Carries the messages between the peer and the host that share this node."""
        while self._inside:
            to_host, packed = self._inside.popleft()
            if not to_host:
                self.peer.receive(packed, now)
            elif self.host:
                self.host.receive(self.peer.key, "", packed, now)

    # As the peer's `Owner`.

    def tell_host(self, message: bytes) -> None:
        if self.host:
            self._inside.append((True, message))
        elif self._network:
            self._network.tell_host(message)

    def keep(self, *, new_table: bool) -> None:
        """Events alone wait for `flush`, so that a guest sees a move before its disk does."""
        if self.host:
            return  # whose journal holds more
        self._keeper.is_behind = True
        if new_table:
            self._keeper.note_table(self._calling)

    def left_behind(self, table: Table) -> Table:
        role = self.journal.role
        ip = role.ip if role.kind is Kind.GUEST else self._loopback()
        return takeover.left_behind(table, Address(ip, role.port))

    # Staying in touch.

    def _notice_sleep(self, now: float) -> None:
        """Some systems' clocks run on while the machine sleeps."""
        if now - self._ticked > SLEPT:
            for listener in (self.peer, self.host, self._gathering):
                if listener:
                    listener.listen_afresh(now)
        self._ticked = now

    def _has_waited(self, now: float) -> bool:
        return now - max(self._dialled, self.peer.heard) > REDIAL

    def _dial(self, address: Address, now: float) -> None:
        assert self._network
        self._calling, self._dialled = address, now
        self._network.dial(address)
        self.peer.greet(now)

    # Other places where the game is.

    def hosted(self) -> Here | None:
        """The game for which this machine listens."""
        if self.host:
            return Here(self.host.side(), self.host.table, self.host.log)
        if self._gathering:
            return Here(self._gathering.side(), *self._gathering.best[1:])
        return None

    @property
    def listening(self) -> Address:
        role = self.journal.role
        return Address(role.ip, role.port) if self.host else self._listening

    def _here(self) -> Here:
        return self.hosted() or self.peer.here

    def _ask(self) -> Ask:
        here = self._here()
        port = self.listening.port if self.host or self._gathering else 0
        return Ask(here.table.id, here.side.mark, port)

    def _endpoints(self) -> set[Address]:
        table, role = self.peer.table, self.journal.role
        assert table
        known, host_ip = set(self.candidates), self._loopback()
        if self._gathering:
            known |= takeover.endpoints(self._gathering.best.table, host_ip, without=role.key)
        if role.kind is Kind.GUEST:
            known, host_ip = {*known, self._calling, Address(role.ip, role.port)}, role.ip
        elif self.host:
            absent = (seat for seat in table.seats if seat.presence is not Presence.HERE)
            table = replace(table, seats=tuple(absent))
        return known | takeover.endpoints(table, host_ip, without=role.key)

    def _main_rival(self) -> Other | None:
        return self._search.main_rival(self._here().table, self.host.claimed() if self.host else [])

    def _weigh(self, now: float) -> None:
        """Does what needs no asking, and shows what does. Raises `Failure`."""
        host, peer, headless = self.host, self.peer, self._policy.headless
        if peer.other and peer.log and not peer.giving_up:
            if peer.other.standing is Standing.AHEAD and self.can_take_over:
                self.take_over(now)  # that host is on the first release, and cannot take it in
                self._patience = GATHER
            elif headless and has_less_play(peer.here.side, peer.other.side):
                peer.giving_up = self._keeper.copy().given_up(peer.other.branch, for_all=False)
        if not (host and self._rivalry):
            return
        for other in host.claimed():
            can_ask = not headless or (host.has_people and not other.mute)
            if must_give_way(host.side(), other, gathering=False, can_ask=can_ask):
                self._give_way(other, now, for_all=False)
                return
            if headless and other.mute and other.copy:
                host.overrule(other.copy)
        host.outrank = max((about.present + 1 for about in self._search.outplayed()), default=0)
        self._rivalry.show(self._main_rival())

    def _give_way(self, other: Other, now: float, *, for_all: bool) -> None:
        self._deliver(now)  # or the peer would take the last word of this host for another's
        own = self._keeper.copy() if self.peer.log else None
        if own and self.host and self.host.log:
            own = own._replace(log=self.host.log)
        split = own if other.standing is Standing.SPLIT else None
        if other.at:
            self.peer.giving_up = split and split.given_up(other.branch, for_all=for_all)
            self._follow(Address(other.at.ip, other.at.port), now)
        elif other.copy and not self.journal.failure:
            self._listening, self.host = self.listening, None
            gathering = self._gather([other.copy, own] if own else [other.copy], now)
            gathering.given_up = split and split.given_up(gathering.branch.id, for_all=for_all)

    def _reopen_if_let_down(self, answering: set[Address], now: float) -> None:
        """The table that this host gave way to has gone, or was on its own way here."""
        role, saved = self.journal.role, self.journal.saved
        in_vain = self.peer.status is Status.HOST_GONE and self._calling not in answering
        if not (in_vain and role.kind is Kind.HOST and saved and self._network):
            return
        if self.journal.failure:
            return
        self.journal.role = replace(role, port=self._network.listen(role.ip, role.port))
        self._network.dial(None)
        self.peer.giving_up = None
        self._reopen(saved, now)

    def _follow(self, address: Address, now: float) -> None:
        assert self._network
        if self.host or self._gathering:
            self._network.stop_listening()
        self.host = self._gathering = None
        self.peer.note(Event.TABLE_FOUND)
        self.peer.show_takeover(None)
        self.peer.heard = now
        self._dial(address, now)

    def _gather(self, copies: list[Copy], now: float) -> Gathering:
        assert self._network
        role = self.journal.role
        self._gathering = Gathering(role.key, role.name, copies, self._network.send, self._rng, now)
        self._patience = GATHER if self._policy.headless else None
        self._search.forget()
        self.peer.note(Event.TAKEOVER_BEGAN)
        self.peer.show_takeover(self._gathering.side())
        return self._gathering

    def _await_players(self, gathering: Gathering, now: float) -> None:
        gathering.excused = {name for other in self._search.rivals() for name in other.side.players}
        if gathering.is_complete(now, self._patience):
            self._conclude(gathering, now)
        else:
            self.peer.show_takeover(gathering.side())

    def _conclude(self, gathering: Gathering, now: float) -> None:
        role = self.journal.role
        ip, port = self._listening
        self.journal.role = replace(role, kind=Kind.HOST, ip=ip, port=port)
        self._gathering = None
        try:
            table, log = gathering.conclude()
            self.open(replace(table, lan=not is_loopback(ip)), log, now)
        except Failure as failure:
            assert self._network
            self._network.stop_listening()
            self.journal.role = role
            self.peer.note(Event.TAKEOVER_FAILED, failure)

    def _loopback(self) -> str:
        """The one that this table uses, which may be IPv6's."""
        ip = self.journal.role.ip
        return ip if is_loopback(ip) else LOOPBACK
