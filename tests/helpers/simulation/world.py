"""Machines, disks and a network in memory, running the real nodes on a simulated clock."""

import contextlib
import heapq
import itertools
from dataclasses import dataclass, field
from random import Random

from istanbul.net.machine import lobby
from istanbul.net.machine.host import Policy
from istanbul.net.machine.node import Node
from istanbul.net.protocol.address import Address
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.protocol.limits import TICK
from istanbul.net.protocol.messages import Wish
from istanbul.net.protocol.table import Options, Seat
from istanbul.net.storage.journal import (
    HEADING,
    JournalWriter,
    Kind,
    Role,
    encode_whole,
    parse_journal,
)

PORT = 14530
ECHO = 5  # seconds at most between a message and its duplicate
PROBE = "probe-"  # before a machine's key, as the key that it probes with
PROGRAM = Wish.PLAY, Policy(headless=True, stand_in_after=5, program=True)  # as `join --bot`


class Crash(BaseException):
    """The process dies here, in the middle of whatever it is doing."""


@dataclass
class Weather:
    loss: float = 0  # the chance, for each message
    duplication: float = 0
    delay: float = 0  # seconds at most; messages overtake each other
    cuts: set = field(default_factory=set)  # pairs of IP addresses that cannot talk


class Disk:
    """A `Store` whose unsynced bytes do not survive a crash."""

    def __init__(self, machine):
        self.machine = machine
        self.journals = {}  # by game
        self.game = 1
        self.synced = 0
        self.asides = []  # journals
        self.is_full = self.is_wiped = False

    @property
    def data(self):
        return self.journals.setdefault(self.game, bytearray())

    def load(self):
        try:
            saved, self.synced = parse_journal(bytes(self.data))
        except Failure:
            assert not self.synced, "a synced journal does not open"
            saved = None
        del self.data[self.synced :]
        self.is_wiped = bool(saved) and not self.data.endswith(b"\n")
        return saved

    def switch(self, table, key):
        if table.game != self.game:
            self.game, self.synced = table.game, 0
        return self.load()

    def append(self, line, *, sync):
        self.check_room()
        self.data.extend(line if self.data else HEADING + line)
        self.machine.burn_fuse()
        if sync:
            self.synced = len(self.data)

    def is_sound(self):
        return not self.is_wiped

    def rewrite(self, saved):
        self.check_room()
        self.data[:] = encode_whole(saved)
        self.synced, self.is_wiped = len(self.data), False

    def check_room(self):
        if self.is_full:
            raise Failure(Cause.DISK_FULL, path="disk")

    def set_aside(self, saved):
        self.check_room()
        self.asides.append(encode_whole(saved))
        self.machine.burn_fuse()

    def put_back(self, data):
        """Someone overwrites the journal, or with nothing deletes it."""
        self.data[:] = data
        self.synced, self.is_wiped = len(data), bool(self.machine.node)

    def listed(self):
        return [saved.log for saved in self.saves()]

    def saves(self):
        """Every one that opens, and has a game."""
        saves = []
        for data in (*self.journals.values(), *self.asides):
            with contextlib.suppress(Failure):
                saves.append(parse_journal(bytes(data))[0])
        return [saved for saved in saves if saved.log]

    def lose_power(self, rng):
        del self.data[rng.randint(self.synced, len(self.data)) :]


class Machine:
    """One person's computer, and its node's `Network`."""

    def __init__(self, world, name, wish, policy):
        self.world, self.name, self.wish, self.policy = world, name, wish, policy
        self.key = f"key-{name}-{len(world.machines)}"
        self.ip = next(ip for n in itertools.count(1) if (ip := f"192.0.2.{n}") not in world.by_ip)
        self.disk = Disk(self)
        self.node = self.listening = self.calling = self.fuse = None
        self.probing = set()
        self.is_presiding = False
        self.cut_keys, self.submitted = [], []
        self.asleep_until = 0.0  # what arrives meanwhile waits in its buffers

    def __repr__(self):
        return self.name

    @property
    def peer(self):
        return self.node.peer

    @property
    def host(self):
        return self.node.host if self.node else None

    @property
    def is_person(self):
        return not self.policy.headless

    @property
    def address(self):
        return Address(self.ip, self.listening)

    def open(self, table, log=None):
        self.listening = PORT
        self._boot(Role(Kind.HOST, self.name, self.key, port=PORT))
        self.do(self.node.open, table, log, self.world.now)

    def join(self, address):
        saved = self.disk.load()
        self._boot(Role(Kind.GUEST, self.name, self.key, *address), saved)
        if saved and saved.log:
            self.do(self.node.resume, saved, self.world.now)
        else:
            self.do(self.node.join, self.world.now)

    def resume(self):
        """Returns False if there is nothing to resume."""
        if saved := self.disk.load():
            self.listening = saved.role.port if saved.role.kind is Kind.HOST else None
            self._boot(saved.role, saved)
            self.do(self.node.resume, saved, self.world.now)
        return bool(saved)

    def kill(self, *, power=False):
        self.node = self.listening = self.calling = self.fuse = None
        self.probing = set()
        if power:
            self.disk.lose_power(self.world.rng)

    def quit(self):
        self.do(self.node.leave, self.world.now)
        self.kill()

    def do(self, action, *arguments):
        """Runs one step of the process, as the event loop would."""
        try:
            result = action(*arguments)
        except Crash:
            self.world.observer.ledger.torn |= bool(self.host)
            self.kill(power=True)
            return None
        self.world.observer.stepped(self)
        return result

    def preside(self, command, *arguments):
        """One of the host's commands."""

        def as_host():
            with self.node.as_host(self.world.now):
                command(*arguments)

        self.is_presiding = True
        try:
            self.do(as_host)
        finally:
            self.is_presiding = False

    def play(self, *moves):
        for move in moves:
            self.do(self.node.play, move, self.world.now)

    def request(self, message):
        self.do(self.node.request, message, self.world.now)

    def burn_fuse(self):
        """`fuse` counts the writes and sends that are left before a crash."""
        if self.fuse is not None:
            self.fuse -= 1
            if self.fuse < 0:
                raise Crash

    @property
    def is_awake(self):
        return self.world.now >= self.asleep_until

    def tick(self):
        if self.node and self.is_awake:
            self.do(self.node.tick, self.world.now)
        if self.node and self.is_awake and self.node.needs_flush:
            self.do(self.node.flush)
        self.world.after(TICK, self.tick)

    def _boot(self, role, saved=None):
        rng = Random(self.world.rng.getrandbits(64))
        journal = JournalWriter(self.disk, role, saved)
        self.node = Node(journal, self.wish, self, rng, self.policy, self.world.now)

    # The node's `Network`.

    def listen(self, ip, port):
        self.listening = port
        return port

    def stop_listening(self):
        self.listening = None

    def dial(self, host):
        self.calling = host

    def cut(self, key):
        self.cut_keys.append(key)

    def tell_host(self, message):
        if b"\xa6submit" in message:
            self.submitted.append(message)
        if self.calling:
            self._request(self.calling, self.key, message)

    def probe(self, addresses, message):
        self.probing = set(addresses)
        for address in sorted(addresses):
            self._request(address, PROBE + self.key, message)

    def tell_probed(self, address, message):
        self._request(address, PROBE + self.key, message)

    def send(self, key, message):
        self.world.observer.sent(self, key, message)
        if other := self.world.by_key.get(key.removeprefix(PROBE)):
            self.world.carry(self, other, other._answered, self.address, key, message)
        self.burn_fuse()

    def _request(self, address, key, message):
        if other := self.world.by_ip.get(address.host):
            self.world.carry(self, other, other._asked, address, key, self.ip, message)

    def _asked(self, address, key, ip, message):
        if self.node and self.address == address:
            with self.world.observer.receiving(self, key, message):
                self.do(self.node.from_peer, key, ip, message, self.world.now)

    def _answered(self, address, key, message):
        if key == self.key and self.calling == address:
            self.do(self.node.from_host, message, self.world.now)
        elif key != self.key and address in self.probing:
            self.do(self.node.from_probe, address, message, self.world.now)


class World:
    def __init__(self, observer, seed=0):
        self.observer = observer
        self.rng = Random(seed)
        self.now = 0.0
        self.weather = Weather()
        self.machines, self.by_key, self.by_ip = [], {}, {}
        self._agenda = []
        self._order = itertools.count()

    def add(self, name, wish=Wish.WAIT, policy=None):
        machine = Machine(self, name, wish, policy or Policy())
        self.machines.append(machine)
        self.by_key[machine.key] = self.by_ip[machine.ip] = machine
        self.after(self.rng.random() * TICK, machine.tick)
        return machine

    def new_table(self, host, options=None):
        """With the host seated, unless it only watches."""
        table = lobby.new_table(host.name, host.key, options or Options(), self.rng, lan=True)
        return table if host.wish is Wish.WATCH else lobby.sit(table, Seat(host.name, key=host.key))

    def renumber(self):
        """Every machine gets another address, which may have been another's."""
        numbers = self.rng.sample(range(1, 2 * len(self.machines) + 1), len(self.machines))
        for machine, number in zip(self.machines, numbers, strict=True):
            machine.ip = f"192.0.2.{number}"
        self.by_ip = {machine.ip: machine for machine in self.machines}

    def discover(self):
        """What discovery would tell each machine."""
        tables = {m.address for m in self.machines if m.node and m.listening}
        for machine in self.machines:
            if machine.node:
                machine.node.candidates = tables - {machine.address}

    def part(self, some, others):
        self.weather.cuts |= {frozenset((a.ip, b.ip)) for a in some for b in others}

    def after(self, delay, action, *arguments):
        heapq.heappush(self._agenda, (self.now + delay, next(self._order), action, arguments))

    def carry(self, sender, receiver, deliver, *arguments):
        weather, chance = self.weather, self.rng.random
        if frozenset((sender.ip, receiver.ip)) not in weather.cuts and chance() >= weather.loss:
            delay = 0.001 + max(weather.delay * chance() ** 3, receiver.asleep_until - self.now)
            self.after(delay, deliver, *arguments)
            if chance() < weather.duplication:
                self.after(delay + ECHO * chance(), deliver, *arguments)

    def run(self, seconds, until=lambda: False):
        """Returns whether `until` came true in that time."""
        end = self.now + seconds
        while not until():
            if self.now >= end:
                return False
            step = min(end, self.now + 0.1)
            while self._agenda[0][0] <= step:
                self.now, _, action, arguments = heapq.heappop(self._agenda)
                action(*arguments)
            self.now = step
        return True
