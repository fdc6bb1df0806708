"""Watches every step of a world, and fails as soon as a promise is broken."""

import contextlib

import msgpack

from istanbul.net.machine.status import Status
from tests.helpers.simulation.ledger import Ledger, demand


class Auditor:
    def __init__(self):
        self.seen = {}  # for each branch, every event that anyone has seen on it
        self.branches = set()  # that have been hosted
        self.takeovers = self.redeals = 0
        self.ledger = Ledger()
        self.copied = set()  # branches that may have several histories, as a save was copied
        self.moved = False  # machines have changed address, so those of the absent are stale
        self._last = {}  # each machine's log and host, when last checked
        self._asked = {}  # by each gathering machine: who has yet to hand in
        self._handed_in = {}  # to each gathering machine: the survivors' tables and logs

    def sent(self, machine, key, message):
        """Reads the bytes themselves, as a cheat would."""
        if message.endswith(b"\xa6gather") and not machine.host:
            self._asked.setdefault(machine, set()).add(key)
        if b"drew " not in message and b"hand " not in message:
            return
        update = msgpack.unpackb(message)
        seats = [n for n, seat in enumerate(machine.host.table.seats) if seat.key == key]
        for n, event in enumerate(update.get("events", "").split(";"), update["at"]):
            if event.startswith(("drew ", "hand ")) and not event.endswith("?"):
                owner = machine.host.log.owners[n]
                demand(owner in seats, "hands stay hidden", f"{key} was sent {event!r}")

    @contextlib.contextmanager
    def receiving(self, machine, key, message):
        host = machine.host
        log, branch = host and host.log, host and host.table.branch.id
        gathering = machine.peer.status is Status.TAKING_OVER
        yield
        if gathering and b"\xa6handin" in message:
            self._note_hand_in(machine, key, msgpack.unpackb(message))
        elif log and machine.host and machine.host.log is not log and b"\xa6submit" in message:
            submit = msgpack.unpackb(message)
            fresh = (submit["branch"], submit["at"]) == (branch, len(log.events))
            demand(fresh, "a stale move changes nothing", submit)

    def stepped(self, machine):
        if not machine.node:
            return
        peer, host = machine.peer, machine.host
        demand(peer.status is not Status.HOST_MISBEHAVED, "peers agree with hosts", peer.failure)
        log, earlier_host = self._last.get(machine, (None, None))
        self._last[machine] = peer.log, host
        self.ledger.stepped(machine)
        if host and host is not earlier_host and host.log:
            self._check_opening(machine, host)
        elif peer.status is not Status.TAKING_OVER:
            self._handed_in.pop(machine, None)
            self._asked.pop(machine, None)
        if peer.log and peer.log is not log:
            self._witness(machine, peer.table.branch.id, peer.log.events)

    def _witness(self, machine, branch, events):
        if branch in self.copied:
            return
        seen = self.seen.setdefault(branch, [])
        for n, (old, new) in enumerate(zip(seen, events, strict=False)):
            if old is not new and old != new and new != old.masked():
                detail = f"event {n} was {old}, and {machine} now has {new}"
                demand(old == new.masked(), "what was seen is never lost", detail)
                seen[n] = new
        seen.extend(events[len(seen) :])

    def _check_opening(self, machine, host):
        branch, log = host.table.branch, host.log
        seen = 0 if branch.id in self.copied else len(self.seen.get(branch.id, ()))
        detail = f"{machine} reopens with {len(log.events)} events of {seen}"
        demand(len(log.events) >= seen, "what was seen is never lost", detail)
        self._witness(machine, branch.id, log.events)
        taken_back = any(each.branch == branch.id for each in host.table.taken_back)
        if branch.id not in self.branches and branch.at and not taken_back:
            self.takeovers += 1
            self.redeals += any(event.verb == "hand" for event in log.events[branch.at :])
            self._check_addresses(machine, host.table)
            self._check_takeover(branch, log, self._handed_in.pop(machine, {}))
        self.branches.add(branch.id)

    def _check_addresses(self, machine, table):
        for seat in (seat for seat in table.seats if seat.key and not self.moved):
            right = machine.world.by_key[seat.key].ip == (seat.ip or machine.ip)
            demand(right, "players can find each other", seat)

    def _note_hand_in(self, machine, key, hand_in):
        asked, handed_in = self._asked.get(machine, set()), self._handed_in.setdefault(machine, {})
        if machine.peer.table.seats_of(key) and key in asked:
            asked.remove(key)
            handed_in[key] = hand_in

    def _check_takeover(self, branch, log, handed_in):
        redealt = {event.args[0] for event in log.events[branch.at :] if event.verb == "hand"}
        for key, hand_in in handed_in.items():
            if hand_in["table"]["branch"]["id"] == branch.parent not in self.copied:
                had = hand_in["events"].count(";") + 1
                demand(branch.at >= had, "a takeover starts from the longest log", key)
                seats = {n for n, s in enumerate(hand_in["table"]["seats"]) if s["key"] == key}
                demand(had < branch.at or not seats & redealt, "survivors keep their hands", key)
