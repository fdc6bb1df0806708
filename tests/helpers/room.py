"""A table of real nodes on the simulation's network, in fair weather, for tests to disturb."""

from random import Random

import msgpack

from istanbul.core import Bot, Move
from istanbul.net.machine import lobby
from istanbul.net.machine.host import Policy
from istanbul.net.protocol.codec import pack
from istanbul.net.protocol.messages import Wish
from istanbul.net.protocol.table import Options
from istanbul.net.script import Cues
from tests.helpers.simulation.auditor import Auditor
from tests.helpers.simulation.world import World

# The Governor stands on 4 and the Smuggler on 5, a step or two from the Fountain.
SETUP = (
    "roll 2 2; roll 1 4; demand fabric fruit jewel jewel jewel; "
    "demand fabric spice spice fruit jewel"
)
DEAL = ("drew stay", "drew far", "drew sultan", "drew gem", "drew mail")


class Wiretap(Auditor):
    """Also keeps all that hosts send."""

    def __init__(self):
        super().__init__()
        self.messages = []

    def sent(self, machine, key, message):
        super().sent(machine, key, message)
        self.messages.append((key, message))


class Room(World):
    """Ada hosts. She and her guests sit in order, and are dealt `DEAL`."""

    def __init__(self, guests=2, *, bots=0, seats=None, start=True, **policy):
        super().__init__(Wiretap())
        cues, rng = Cues([*SETUP.split("; "), *DEAL[: 1 + guests + bots]]), Random(1)
        policy = Policy(dice=lambda g: cues.next(g, lambda g: g.sample_chance(rng)), **policy)
        self.ada = self.add("Ada", Wish.WATCH if policy.headless else Wish.WAIT, policy)
        self.ada.open(self.new_table(self.ada, Options(seats or 1 + guests + bots, shuffle=False)))
        self.guests = [self.arrive(name) for name in ("Ben", "Cem", "Dia", "Eve")[:guests]]
        for _ in range(bots):
            self.change(lobby.add_bot, "easy")
        if start:
            self.command(self.host.start)

    @property
    def host(self):
        return self.ada.host

    def arrive(self, name, wish=Wish.WAIT, policy=None):
        machine = self.add(name, wish, policy)
        machine.join(self.ada.address)
        self.run(0.3)
        return machine

    def command(self, action, *arguments):
        self.ada.preside(action, *arguments)
        self.run(0.3)

    def change(self, change, *arguments):
        self.command(self.host.change, change(self.host.table, *arguments))

    def play(self, machine, moves):
        machine.play(*moves.split("; "))
        self.run(0.3)

    def play_on(self, batches=10_000, choose=None):
        """Everyone who can plays, until that many submissions are made or the game ends."""
        choose = choose or Bot("easy", seed=1).choose
        for _ in range(batches):
            for machine in (m for m in self.machines if m.node):
                if machine.host and machine.host.bot_to_move():
                    game = machine.host.log.game
                    machine.preside(machine.host.play, [choose(game.seen_by(game.seat))])
                    break
                if machine.peer.can_play:
                    head = machine.peer.head
                    while machine.peer.can_play and machine.peer.head == head:
                        machine.play(choose(machine.peer.game))
                    break
            self.run(0.01)
            if any(m.host and m.host.log.game.is_over for m in self.machines):
                break
        self.run(0.5)

    def ask(self, key, message):
        """Hands the host one message, as bytes or not, and returns its answers to that key."""
        del self.observer.messages[:]
        packed = message if isinstance(message, bytes) else pack(message)
        self.ada.node.from_peer(key, "192.0.2.99", packed, self.now)
        return [msgpack.unpackb(answer) for to, answer in self.observer.messages if to == key]

    def heard_by(self, machine):
        return b"".join(message for key, message in self.observer.messages if key == machine.key)


def take_over(room, machine):
    """Without waiting long for anyone."""
    assert room.run(7, lambda: machine.node.can_take_over)
    machine.do(machine.node.take_over, room.now)
    if not room.run(5, lambda: machine.host):
        machine.do(machine.node.go_on, room.now)
    room.run(1)


def redealt(machine):
    return [event.args[0] for event in machine.peer.log.events if event.verb == "hand"]


def hosts(room):
    return [machine.name for machine in room.machines if machine.host]


def hand(machine, seat):
    return machine.peer.game.snapshot()["seats"][seat]["cards"]


def moves(text):
    return [Move(move) for move in text.split("; ")]


def idle(room, machine):
    move = next(move for move in machine.peer.game.legal_moves() if "idle" in move.args)
    room.play(machine, f"{move}; end")


def refusal(machine):
    return machine.peer.refusals.pop().cause


def deeds(machine):
    return [(remark.deed, remark.name, remark.by) for remark in machine.peer.table.remarks]
