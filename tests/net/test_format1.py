"""What the first release wrote and sent. These files are never made again: they open for ever."""

import shutil
from pathlib import Path

import msgpack

from istanbul.net.machine.host import Policy
from istanbul.net.machine.status import Status
from istanbul.net.protocol.address import Address
from istanbul.net.protocol.codec import pack
from istanbul.net.protocol.log import Log
from istanbul.net.protocol.messages import parse_reply, parse_request
from istanbul.net.protocol.notice import parse_notice, parse_query
from istanbul.net.script import Cues
from istanbul.net.storage import keys, saves
from tests.helpers.sessions import finish, join, live, opened, resume
from tests.helpers.simulation.auditor import Auditor
from tests.helpers.simulation.world import World

FIXTURES = Path(__file__).parents[1] / "data" / "format1"
LINES = (line.split() for line in (FIXTURES / "wire.txt").read_text().splitlines())
WIRE = [(sender, bytes.fromhex(message)) for sender, message in LINES]
PARSERS = {
    "peer": parse_request,
    "host": parse_reply,
    "seeker": parse_query,
    "beacon": parse_notice,
}
BENOITS_HAND = ["gem", "sultan"]


def sent_by(sender):
    return [message for who, message in WIRE if who == sender]


def test_a_finished_save_with_a_takeover_opens():
    record = saves.read_record(FIXTURES / "finished.istanbul")
    game = record.game()
    assert (len(record.events), game.round, game.winners) == (356, 24, [0])
    assert list(record.headers.values()) == ["Ada", "Benoît", "Emre"]
    assert "hand 0 family" in record.text()


@live
async def test_a_save_and_a_guests_journal_can_each_be_continued(istanbul_home, monkeypatch):
    monkeypatch.setenv("ISTANBUL_DISCOVERY", "off")
    shutil.copytree(FIXTURES, istanbul_home)

    ada = await opened(resume(istanbul_home / "unfinished.istanbul", port=0))
    benoit = await opened(join(ada.addresses[0], "Benoît", password="sesame"))
    assert (len(ada.events), ada.seats, benoit.seats) == (143, (0,), (1,))
    assert benoit.game.snapshot()["seats"][1]["cards"] == BENOITS_HAND
    await finish(ada, benoit)
    for session in (benoit, ada):
        await session.close()
    assert saves.read_record(ada.save_path).game().is_over

    monkeypatch.setattr("istanbul.net.machine.peer.HOST_GONE", 0)
    benoit = await opened(resume(istanbul_home / "guest.istanbul"))
    await benoit.until(lambda: benoit.can_take_over)
    benoit.take_over()
    await benoit.until(lambda: benoit.is_host)
    assert benoit.game.snapshot()["seats"][1]["cards"] == BENOITS_HAND
    benoit.controls.stand_in(0, "easy")
    await finish(benoit)


def test_passwords_give_the_same_keys():
    assert keys.table_key("").public == "q4nVr89?>.6?C*{u9-TrVqy/Wpj/JPzarzmn-(D^"
    sesame = keys.table_key(keys.table_secret("sesame"))
    assert sesame.public == "VjE>aF+ll4c.&sDcwNJJI&R<DRE&noO-r=pUeN>r"


def holds(new, old):
    """Fields may have been added, and nothing else."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_captured_message_is_read_and_would_be_written_alike():
    for sender, message in WIRE:
        again = pack(PARSERS[sender](message))
        assert holds(msgpack.unpackb(again), msgpack.unpackb(message))
    assert len({msgpack.unpackb(message)["t"] for _, message in WIRE}) == 14


def test_a_peer_follows_the_captured_host_and_agrees_with_its_digests():
    world = World(Auditor())
    _, ben = world.add("Ada"), world.add("Ben")
    ben.join(Address("192.0.2.1"))
    for message in sent_by("host"):
        ben.do(ben.node.from_host, message, world.now)
    assert (ben.peer.head, ben.peer.game.round, ben.peer.refusals) == (13, 2, [])
    assert (ben.peer.chat[0].text, ben.peer.status) == ("merhaba", Status.HOST_GONE)


def test_a_host_plays_the_captured_peers_moves():
    table = parse_reply(sent_by("host")[2]).table
    opening = parse_reply(sent_by("host")[2]).events.replace("?", "stay").split(";")
    cues, world = Cues([*opening, "roll 1 5"]), World(Auditor())
    ada = world.add("Ada", policy=Policy(dice=lambda game: cues.next(game, None)))
    ada.open(table.lasting(), Log.opening(table))
    ada.play("move 2", "fill", "end")
    for message in sent_by("peer"):
        ada.do(ada.node.from_peer, table.seats[1].key, "192.0.2.2", message, world.now)
    assert ada.host.log.digest() == "30fdaa5f6fcfe535"
    assert ada.peer.chat[0].text == "merhaba"
