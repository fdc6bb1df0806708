"""Plays games through every kind of fault, heals the world, and demands agreement.

python -m tests.helpers.simulation.run 10000          seeds 0 to 9,999
python -m tests.helpers.simulation.run 1 --first 417  one seed, telling what happens
"""

import argparse
import contextlib
import functools
import sys
import time
from collections import Counter
from dataclasses import replace
from random import Random

from istanbul.core import Bot, Game
from istanbul.net.machine import lobby, take_back
from istanbul.net.machine.host import Policy
from istanbul.net.machine.node import standby_port
from istanbul.net.machine.status import Status
from istanbul.net.protocol.failures import Failure
from istanbul.net.protocol.log import Log
from istanbul.net.protocol.messages import Answer, Away, Back, Hint, Nudge, TakeBack, Wish
from istanbul.net.protocol.table import Options, Presence, Seat
from istanbul.net.storage.journal import Kind, encode_whole, parse_journal
from tests.helpers.simulation.auditor import Auditor
from tests.helpers.simulation.ledger import demand, public
from tests.helpers.simulation.world import ECHO, PROGRAM, Weather, World

STORM = 40  # simulated seconds of faults
CALM = 600  # at most, to finish afterwards
ENDGAME = 90  # events before the end at which most games are joined, to keep a seed cheap


def choose(game, bot, rng):
    """Mostly sensible, so that games end; sometimes not, so that hands fill with cards."""
    return rng.choice(game.legal_moves()) if rng.random() < 0.1 else bot.choose(game)


@functools.cache
def late_opening(players, variant):
    rng, bot, game, events = Random(variant), Bot("easy", seed=variant), Game(players), []
    while not game.is_over:
        events.append(game.sample_chance(rng) if game.is_chance else choose(game, bot, rng))
        game.play(events[-1])
    return events[:-ENDGAME]


class Simulation:
    def __init__(self, seed, tell=lambda news: None):
        self.auditor = Auditor()
        self.world = world = World(self.auditor, seed)
        self.rng = rng = world.rng
        self.bot = Bot("easy", seed=seed)
        self.tell = lambda *news: tell(f"{world.now:7.2f}  " + " ".join(map(str, news)))
        self.faults = Counter()
        self.stormy, self.is_done = True, False
        self.headless = rng.random() < 0.2
        wish = Wish.WATCH if self.headless else Wish.WAIT
        self.founder = world.add("host", wish, Policy(self.headless, 5 if self.headless else None))
        self.guests = [
            world.add(f"guest{n}", *PROGRAM) if rng.random() < 0.2 else world.add(f"guest{n}")
            for n in range(rng.randint(1 + self.headless, 3))
        ]
        self.twin = None  # has a copy of a host's save
        self.backups = {}  # by machine
        self.away_until = {}  # likewise
        self.has_bot = rng.random() < 0.4
        self.from_lobby = rng.random() < 0.05
        self.newcomer = world.add("newcomer") if self.has_bot and rng.random() < 0.5 else None
        # Discovery is needed only by those who may not have heard of every player.
        self.discovery = bool(self.newcomer or self.from_lobby) or rng.random() < 0.2
        if rng.random() < 0.5:
            world.add("spectator", Wish.WATCH)

    def run(self):
        world = self.world
        self._open()
        for machine in world.machines:
            world.after(self.rng.random(), self._live, machine)
        while world.now < STORM:
            world.run(self.rng.expovariate(1 / 2))
            self._strike()
        self.stormy = False
        self._heal()
        for machine in world.machines:
            machine.fuse = None
        world.run(CALM, lambda: all(machine.is_awake for machine in world.machines))
        world.run(2 + ECHO)  # for what is still in the air
        demand(world.run(CALM, self._all_agree), "all finish and agree", self._describe())
        self.is_done = True
        world.run(1)  # for journals that a full disk held up
        self._check_ending()
        self.faults.update(takeovers=self.auditor.takeovers, redeals=self.auditor.redeals)
        return self.faults

    def _open(self):
        players = len(self.guests) + (not self.headless) + self.has_bot
        options = Options(seats=players, clock=5 if self._sometimes(0.2) else 0)
        table, log = self.world.new_table(self.founder, options), None
        if self.has_bot:
            table = lobby.add_bot(table, "easy")
        if not self.from_lobby:
            for m in self.guests:
                table = lobby.sit(table, Seat(m.name, key=m.key, ip=m.ip, port=standby_port(m.key)))
            table = lobby.start(table, self.rng)
            log = Log.opening(table).after(late_opening(players, self.rng.randrange(8)))
        self.founder.open(table, log)
        for guest in self.guests:
            guest.join(self.founder.address)
        self.world.run(0.1)

    # Faults.

    def _strike(self):
        faults = (self._crash, self._partition, self._bad_air, self._sleep, self._full_disk)
        rarer = (
            self._next_week,
            self._stale_save,
            self._copied_save,
            self._deleted_save,
            self._heavy_loss,
        )
        fault = self.rng.choice(
            rarer if self._sometimes(0.2) else (*faults, self._crash, self._heal)
        )
        for machine in self.world.machines:
            if machine.disk.data.endswith(b"}\n") and (
                machine not in self.backups or self._sometimes(0.1)
            ):
                self.backups[machine] = bytes(machine.disk.data)
        hosts = [machine for machine in self.world.machines if machine.host]
        victim = self.rng.choice(
            hosts if hosts and self.rng.random() < 0.6 else self.world.machines
        )
        self.tell(fault.__name__.strip("_"), victim)
        self.faults[fault.__name__.strip("_")] += 1
        fault(victim)

    def _crash(self, victim):
        way = self.rng.random()
        if victim.node and way < 0.7:
            victim.fuse = self.rng.randrange(8)
        elif victim.node and way < 0.8:
            victim.quit()
        else:
            victim.kill(power=way > 0.9)

    def _partition(self, victim):
        side = [victim, *(m for m in self.world.machines if self.rng.random() < 0.2)]
        self.world.part(side, [m for m in self.world.machines if m not in side])

    def _bad_air(self, victim):
        weather, chance = self.world.weather, self.rng.random
        weather.loss, weather.duplication, weather.delay = chance() / 2, chance(), chance() * 2

    def _sleep(self, victim):
        victim.asleep_until = self.world.now + self.rng.uniform(1, 20)

    def _full_disk(self, victim):
        victim.disk.is_full = True

    def _heavy_loss(self, victim):
        """Nothing else happens meanwhile, and nothing heals."""
        self.world.weather.loss = self.rng.uniform(0.3, 0.7)
        self.world.run(self.rng.uniform(10, 30))

    def _next_week(self, victim):
        """Everyone goes home, one by one, and comes back in any order on another address."""
        world = self.world
        for machine in self.rng.sample(world.machines, len(world.machines)):
            self.away_until[machine] = float("inf")
            if machine.host and self._sometimes(0.5):
                with contextlib.suppress(Failure):
                    machine.preside(machine.host.adjourn)
            if machine.node:
                machine.quit() if self._sometimes(0.7) else machine.kill()
            world.run(self.rng.choice((0, 0, 1, 8)))
        self._heal()
        world.renumber()
        self.discovery = self.auditor.moved = True
        self.away_until = {m: world.now + self.rng.choice((0, 2, 15)) for m in world.machines}
        world.run(self.rng.uniform(0, 15))

    def _stale_save(self, victim):
        if victim in self.backups:
            victim.kill()
            self._overwrite(victim, self.backups[victim])

    def _deleted_save(self, victim):
        if victim.node and victim.is_awake and not victim.disk.is_full:
            victim.disk.put_back(b"")
            fuse, victim.fuse = victim.fuse, None
            victim.do(victim.node.tick, self.world.now)
            victim.fuse = fuse

    def _copied_save(self, victim):
        """As `resume` does on another machine, it takes the host's seat under a key of its own."""
        with contextlib.suppress(Failure):
            saved = parse_journal(self.backups.get(victim, b""))[0]
            if self.twin or saved.role.kind is not Kind.HOST or not saved.log:
                return
            self.twin = twin = self.world.add("twin", victim.wish, victim.policy)
            table = replace(saved.table, host_key=twin.key)
            for seat in table.seats_of(victim.key):
                table = lobby.with_seat(table, seat, key=twin.key)
            role = replace(saved.role, key=twin.key)
            self._overwrite(twin, encode_whole(replace(saved, role=role, table=table)))
            self.world.after(0, self._live, twin)

    def _overwrite(self, machine, data):
        self.auditor.ledger.destroyed += map(public, machine.disk.saves())
        machine.disk.put_back(data)
        if saved := machine.disk.load():
            self.auditor.copied.add(saved.table.branch.id)
        self.discovery = True

    def _heal(self, victim=None):
        self.world.weather = Weather()
        for machine in self.world.machines:
            machine.disk.is_full = False

    # People.

    def _live(self, machine):
        self.world.after(0.4 if self.stormy else 0.05, self._live, machine)
        if self.is_done or not machine.is_awake or self.world.now < self.away_until.get(machine, 0):
            return
        with contextlib.suppress(Failure):
            if self._has_gone_home(machine):
                return
            if not machine.node or machine.peer.is_done:
                self._restart(machine)
                return
            if self.discovery:
                self.world.discover()
            if machine.is_person:
                self._decide(machine)
            if machine.node and machine.is_person and machine.peer.log:
                self._be_human(machine)
            if machine.host:
                self._preside(machine)
            if machine.node:
                self._play(machine)

    def _has_gone_home(self, machine):
        refused = machine.node and machine.peer.status is Status.REFUSED and not self.stormy
        hosts = (m.host for m in self.world.machines if m.host)
        return refused and not any(host.table.seats_of(machine.key) for host in hosts)

    def _restart(self, machine):
        machine.kill()
        if self._sometimes(0.1) and not machine.disk.is_full:
            self.tell("start", machine)
            hosts = [m for m in self.world.machines if m.host]
            if not machine.resume() and hosts:
                machine.join(self.rng.choice(hosts).address)

    def _decide(self, machine):
        """People choose any way, and sometimes both sides at once."""
        node, ledger = machine.node, self.auditor.ledger
        if node.can_join_rival and self._sometimes(0.1 if self.stormy else 0.02):
            self.tell("join the rival", machine)
            self.faults["choices"] += 1
            ledger.chosen.append(public(machine.peer))
            machine.do(node.join_rival, self.world.now)
        elif machine.peer.status is Status.TAKING_OVER:
            if self._sometimes(0.15 if self.stormy else 0.003):
                self.tell("go on", machine)
                machine.do(node.go_on, self.world.now)
        elif machine.host and machine.host.table.held and self.stormy and self._sometimes(0.1):
            ledger.overruled |= bool(node.rival)
            machine.do(node.go_on, self.world.now)

    def _be_human(self, machine):
        """Slips, second thoughts and breaks, which end with the storm."""
        peer, table = machine.peer, machine.peer.table
        if not peer.seats or peer.status is not Status.CONNECTED:
            return
        seat = peer.seats[0]
        if table.asking and self._sometimes(0.7):
            refuses = self._sometimes(0.1)
            if refuses or seat in table.asking.awaited:
                machine.request(Answer(table.asking.id, not refuses))
        elif table.seats[seat].away and self._sometimes(0.2):
            machine.request(Back())
        elif self.stormy and len(table.taken_back) < 8 and self._sometimes(0.1):
            for at in take_back.points(peer.log, seat)[-self.rng.randint(1, 2) :][:1]:
                self.tell("ask to take back", machine, at)
                machine.request(TakeBack(table.branch.id, seat, at))
        elif self.stormy and self._sometimes(0.03):
            machine.request(self.rng.choice((Away(seat, "easy"), Nudge(), Hint())))

    def _play(self, machine):
        peer = machine.peer
        if peer.status is Status.CONNECTING and self._sometimes(0.1):
            machine.kill()
        elif machine.node.can_take_over and self._sometimes(0.3 if self.stormy else 0.01):
            self.tell("take over", machine)
            machine.do(machine.node.take_over, self.world.now)
        elif peer.can_play and machine.submitted and self._sometimes(0.3):
            # A duplicate so late that it is this player's turn again.
            machine.tell_host(self.rng.choice(machine.submitted))
        while machine.node and peer.can_play and self._sometimes(0.7):
            if peer.can_undo and self._sometimes(0.05):
                peer.undo()
            else:
                machine.play(choose(peer.game, self.bot, self.rng))

    def _preside(self, machine):
        host = machine.host
        table = host.table
        absent = [n for n, seat in enumerate(table.seats) if seat.presence is not Presence.HERE]
        bots = [n for n, seat in enumerate(table.seats) if seat.bot]
        if not table.started:
            if not table.free_seats:
                machine.preside(host.start)
        elif absent and (self.stormy or self.twin) and machine.is_person and self._sometimes(0.2):
            machine.preside(host.change, lobby.stand_in(table, absent[0], "easy"))
        elif bots and table.waiting and self._sometimes(0.1):
            self.tell("give seat", machine)
            self.faults["seats given"] += 1
            machine.preside(host.give_seat, bots[0], table.waiting[0].key)
        elif host.bot_to_move():
            view = host.log.game.seen_by(host.log.game.seat)
            machine.preside(host.play, [choose(view, self.bot, self.rng)])

    def _sometimes(self, chance):
        return self.rng.random() < chance

    # The ending.

    def _final(self):
        """The one host, or if nobody hosts any more, whoever has the end of the game."""
        running = [m for m in self.world.machines if m.node]
        games = [m.host for m in running if m.host] or [m.peer for m in running if m.peer.seats][:1]
        return games[0] if len(games) == 1 and games[0].log and games[0].log.game.is_over else None

    def _expected(self, table):
        """Those for whom there is no seat in the end have gone home."""
        guests = [self.newcomer, *(self.guests if self.from_lobby else ())]
        guests += [m for m in self.world.machines if self.twin and m.wish is not Wish.WATCH]
        guests += [] if self._is_hosted() else self.world.machines
        return [m for m in self.world.machines if m not in guests or table.seats_of(m.key)]

    def _all_agree(self):
        """Two hosts who join each other after the end leave each side with a finished game."""
        final = self._final()
        return (
            final
            and all(map(self._has_had_its_say, self.world.machines))
            and all(
                machine.node
                and machine.peer.log
                and machine.peer.log.game.is_over
                and (machine.peer.table == final.table or not self._is_hosted())
                for machine in self._expected(final.table)
            )
        )

    def _has_had_its_say(self, machine):
        """Whoever has a save has brought it back, even if it has no seat any more."""
        settled = (Status.CONNECTED, Status.REFUSED) if self._is_hosted() else (Status.HOST_GONE,)
        return not machine.disk.data.endswith(b"}\n") or (
            machine.node and machine.peer.status in settled
        )

    def _is_hosted(self):
        return any(machine.host for machine in self.world.machines)

    def _check_ending(self):
        final, ledger = self._final(), self.auditor.ledger
        self.faults["plays set aside"] += ledger.check(final, self.world.machines)
        self.faults["plays"] += len(ledger.plays)
        self.faults["take-backs"] += ledger.take_backs
        for machine in self._expected(final.table):
            seats, log = machine.peer.seats, machine.peer.log
            if self._is_hosted():
                demand(
                    list(log.events) == final.log.seen_by(seats), "all finish and agree", machine
                )
                view = final.log.game.seen_by(seats[0] if seats else None)
                demand(log.game.snapshot() == view.snapshot(), "all finish and agree", machine)
            if seats:
                saved = machine.disk.load().log
                demand(saved.seen_by(seats) == list(log.events), "journals are whole", machine)

    def _describe(self):
        return "".join(
            f"\n  {m}: {'host' if m.host else m.peer.status}, seats {m.peer.seats}, "
            f"{m.peer.head} events of "
            f"{m.peer.table and m.peer.table.branch}, {m.node.rival}"
            for m in self.world.machines
            if m.node
        )


def main():
    parser = argparse.ArgumentParser(description="Simulates tables under faults.")
    parser.add_argument("seeds", type=int)
    parser.add_argument("--first", type=int, default=0)
    args = parser.parse_args()
    totals, failed, began = Counter(), 0, time.process_time()
    for seed in range(args.first, args.first + args.seeds):
        try:
            totals += Simulation(seed, print if args.seeds == 1 else lambda news: None).run()
        except Exception as error:
            if args.seeds == 1:
                raise
            failed += 1
            print(f"seed {seed}: {error!r}", flush=True)
    print(", ".join(f"{name} {count}" for name, count in sorted(totals.items())))
    print(f"{time.process_time() - began:.0f} s of processor time")
    print(f"{args.seeds - failed} passed, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
