"""One machine's part in a game: always a peer, and a host too while the table is here.

    guest ──take_over──▶ gathering ──all in, or time up──▶ host
      ▲                      │                               │
      └──────────────────────┴──── a better table is found ──┘

This is the last layer that is free of I/O, so the simulation runs exactly what players do.
"""

import contextlib
import zlib
from collections import deque
from collections.abc import Iterator, Set
from dataclasses import replace
from random import Random
from typing import Protocol

from ...core import Move
from ..protocol.address import LOOPBACK, Address, is_loopback
from ..protocol.codec import pack
from ..protocol.failures import Cause, Failure
from ..protocol.limits import BEAT, QUIET, REDIAL, TICK
from ..protocol.log import Log
from ..protocol.messages import About, Ask, Bye, Wish, parse_reply, parse_request
from ..protocol.table import Presence, Table
from ..storage.journal import JournalWriter, Kind, Saved
from . import takeover
from .host import Host, Policy, Wire
from .peer import Peer
from .status import HOSTLESS, LOST, Event, Status
from .takeover import Gathering, PeerLog


class Network(Wire, Protocol):
    """What arrives is passed to the node's `from_peer`, `from_host` and `from_probe`."""

    def listen(self, ip: str, port: int) -> int:
        """On `port` if it is free, else on another, which is returned. Raises `Failure`."""

    def stop_listening(self) -> None: ...

    def dial(self, host: Address | None) -> None:
        """Connects to `host` and to no other. Asked again, it keeps any attempt that is under way
        and adds one: the first to be answered stays."""

    def tell_host(self, message: bytes) -> None: ...

    def probe(self, addresses: Set[Address], message: bytes) -> None:
        """Sends to each of these, and forgets any others."""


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
        self._unwritten = False  # a guest's journal is behind
        self._rivals = takeover.Rivals()
        self._listening = Address("", 0)
        self._distrusted = ""  # the branch of a host that was left for misbehaving
        self._calling = Address(role.ip, role.port)  # may be ahead of the role, until it answers
        self._dialled = self._probed = now
        self._inside: deque[tuple[bool, bytes]] = deque()  # (to the host?, message)

    @property
    def can_take_over(self) -> bool:
        peer = self.peer
        playing = peer.seats and peer.log and not peer.log.game.is_over
        return bool(playing and peer.status in HOSTLESS)

    @property
    def needs_flush(self) -> bool:
        return self.host.owes_spectators if self.host else self._unwritten

    @property
    def is_searching(self) -> bool:
        """Whether the game may be going on somewhere else."""
        if self.host:
            table = self.host.table
            return table.started and any(s.presence is not Presence.HERE for s in table.seats)
        return bool(self.peer.table and (self._gathering or self.peer.status in LOST))

    def open(self, table: Table, log: Log | None, now: float) -> None:
        """Hosts, on a network that is already listening. Raises `Failure` if it cannot save."""
        wire = _Switch(self.peer.key, self._inside, self._network)
        self.host = Host(table, log, self.journal, wire, self._rng, self._policy, now)
        self.peer.note(Event.HOSTING_BEGAN)
        self.peer.greet(now)
        self._deliver(now)
        if not self.peer.table and self.journal.failure:
            raise self.journal.failure

    def join(self, now: float) -> None:
        self._dial(self._calling, now)

    def resume(self, saved: Saved, now: float) -> None:
        table, log = saved.table, saved.log
        if saved.role.kind is Kind.GUEST:
            self.peer.restore(table, log)
            self.join(now)
        else:
            others = any(not seat.bot and seat.key != table.host_key for seat in table.seats)
            self.open(replace(table, held=bool(others and log and not log.game.is_over)), log, now)
        self.peer.redraft(self.journal.draft)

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

    def reclaim(self, now: float) -> None:
        self.peer.reclaim()
        self._deliver(now)

    @contextlib.contextmanager
    def as_host(self, now: float) -> Iterator[Host]:
        """For the host's own commands. Raises `Failure` (NOT_HOST)."""
        if not self.host:
            raise Failure(Cause.NOT_HOST)
        try:
            yield self.host
        finally:
            self._deliver(now)

    def take_over(self, now: float) -> None:
        peer = self.peer
        if not (self.can_take_over and self._network and peer.table and peer.log):
            raise Failure(Cause.NOT_NOW)
        usual = "" if peer.table.lan else self._loopback()
        ip = usual if self.standby_ip is None else self.standby_ip
        self._listening = Address(ip, self._network.listen(ip, peer.port))
        self._network.dial(None)
        if peer.status is Status.HOST_MISBEHAVED:
            self._distrusted = peer.table.branch.id
        own = PeerLog(peer.key, self.left_behind(peer.table), peer.log)
        self._gathering = Gathering(own, self._network.send, self._rng, now)
        peer.note(Event.TAKEOVER_BEGAN)

    def leave(self, now: float) -> None:
        self.flush()
        if self.peer.seats:
            with contextlib.suppress(Failure):
                self.journal.write_draft(tuple(self.peer.draft) if self.peer.can_undo else ())
        if self.host:
            self.parting = self.host.close()
        self.peer.leave()
        self.host = self._gathering = None
        self._deliver(now)

    # The network and the clock.

    def from_peer(self, key: str, ip: str, packed: bytes, now: float) -> None:
        if key == self.peer.key:
            return  # a copy of this player's key; their seat is played from here
        if self.host:
            self.host.receive(key, ip, packed, now)
            self._deliver(now)
        elif self._gathering:
            self._gathering.receive(key, ip, packed)
        else:
            with contextlib.suppress(Failure):
                if isinstance(parse_request(packed), Bye):
                    self.parting.discard(key)

    def from_host(self, packed: bytes, now: float) -> None:
        joining = not self.peer.table
        self.peer.receive(packed, now)
        if joining:
            self.peer.redraft(self.journal.draft)
        if self.peer.failure:
            self.peer.failure.address = str(self._calling)

    def from_probe(self, address: Address, packed: bytes, now: float) -> None:
        try:
            found = parse_reply(packed)
        except Failure:
            return
        table = self.peer.table
        if not (isinstance(found, About) and table and found.table == table.id):
            return
        if self.is_searching and self._prefers(found, table, address, now):
            self._step_down()
            self.peer.heard = now
            self._dial(address, now)

    def tick(self, now: float) -> None:
        if self._gathering and self._gathering.is_complete(now):
            self._conclude(self._gathering, now)
        if self.host:
            self.host.tick(now)
            self.peer.heard = now
        elif self.journal.failure:
            self._write()
        self.peer.tick(now)
        self._deliver(now)
        if not self._network:
            return
        calling = not (self.host or self._gathering or self.peer.is_done)
        if calling and self.peer.status is not Status.CONNECTED and self._has_waited(now):
            # A connection whose other end has vanished can stay silent for minutes.
            self._dial(self._calling, now)
        if now - self._probed > BEAT - TICK / 2:
            self._probed = now
            self._network.probe(self._endpoints() if self.is_searching else set(), pack(Ask()))

    def flush(self, limit: int | None = None) -> bool:
        """Does what players should not wait for. Returns True if `limit` left some for later."""
        if self.host:
            return self.host.flush(limit)
        self._write()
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
        self._unwritten = True
        if new_table:
            ip, port = self._calling
            self.journal.role = replace(self.journal.role, kind=Kind.GUEST, ip=ip, port=port)
            self._write()

    def left_behind(self, table: Table) -> Table:
        role = self.journal.role
        ip = role.ip if role.kind is Kind.GUEST else self._loopback()
        return takeover.left_behind(table, Address(ip, role.port))

    def _write(self) -> None:
        peer, self._unwritten = self.peer, False
        if peer.table and peer.seats and self.journal.role.kind is Kind.GUEST:
            # A guest plays on without a journal. The writer keeps the reason.
            with contextlib.suppress(Failure):
                self.journal.write(peer.table, peer.log)

    def _has_waited(self, now: float) -> bool:
        return now - max(self._dialled, self.peer.heard) > REDIAL

    def _dial(self, address: Address, now: float) -> None:
        assert self._network
        self._calling, self._dialled = address, now
        self._network.dial(address)
        self.peer.greet(now)

    def _endpoints(self) -> set[Address]:
        table, role = self.peer.table, self.journal.role
        assert table
        if role.kind is Kind.GUEST:
            known = takeover.endpoints(table, role.ip, without=role.key)
            return known | self.candidates | {Address(role.ip, role.port)}
        here = {seat.key for seat in table.seats if seat.presence is Presence.HERE}
        if self.host:
            table = replace(table, seats=tuple(s for s in table.seats if s.key not in here))
        return takeover.endpoints(table, self._loopback(), without=role.key) | self.candidates

    def _prefers(self, found: About, table: Table, address: Address, now: float) -> bool:
        if found.branch.id == self._distrusted:
            return False
        if self.host:
            return self._rivals.must_give_way(self.host.about(), found, now)
        if self._gathering:
            mine = self._gathering.about()
            if found.branch.id == table.branch.id:
                return True
            return found.branch != mine.branch and takeover.rank(found) > takeover.rank(mine)
        adrift = self.peer.status is Status.HOST_MISBEHAVED or now - self.peer.heard > QUIET
        return adrift and address != self._calling and takeover.worth_following(found, table)

    def _step_down(self) -> None:
        assert self._network
        if self.host or self._gathering:
            self._network.stop_listening()
        self.host = self._gathering = None
        self.peer.note(Event.TABLE_FOUND)

    def _conclude(self, gathering: Gathering, now: float) -> None:
        role = self.journal.role
        ip, port = self._listening
        self.journal.role = replace(role, kind=Kind.HOST, ip=ip, port=port)
        self._gathering = None
        try:
            table, log = gathering.conclude(role.name)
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


class _Switch:
    """The host's wire: to the peer beside it, or out to the network."""

    def __init__(
        self, own_key: str, inside: deque[tuple[bool, bytes]], network: Network | None
    ) -> None:
        self._own_key = own_key
        self._inside = inside
        self._network = network

    def send(self, key: str, message: bytes) -> None:
        if key == self._own_key:
            self._inside.append((False, message))
        elif self._network:
            self._network.send(key, message)

    def cut(self, key: str) -> None:
        if self._network:
            self._network.cut(key)
