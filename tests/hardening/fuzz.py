"""Fuzzes each of the project's parsers with atheris. `make fuzz` calls this.

A parser may raise only its own error. What it accepts must be written and read back the same.
Findings are saved in build/fuzz; each becomes a test beside its parser's others.
"""

import argparse
import contextlib
import subprocess
import sys
import zlib
from pathlib import Path
from random import Random

import atheris

ROOT = Path(__file__).parents[2]

with atheris.instrument_imports(include=["istanbul"]):
    from istanbul.core import Game, MalformedMove, Move
    from istanbul.core.record import RecordError, parse_record
    from istanbul.net.protocol import codec, messages, notice
    from istanbul.net.protocol.address import parse_address
    from istanbul.net.protocol.failures import Failure
    from istanbul.net.storage import journal

    sys.path.append(str(ROOT))
    from istanbul.net.protocol.log import Mark
    from istanbul.net.protocol.table import SetAside
    from tests.helpers.room import Room

DATA = ROOT / "tests" / "data"
RECORD = (DATA / "games" / "example.txt").read_bytes()


def random_positions():
    rng, game, positions = Random(0), Game(3), []
    while not game.is_over:
        game.play(rng.choice(game.legal_moves()))
        positions.append(game.seen_by(0))
    return positions[::7]


POSITIONS = random_positions()


WORDS = sorted(
    {word for game in POSITIONS for move in game.legal_moves() for word in str(move).split()}
    | {"hand", "?", "0", "17", "-1", "99999999999"}
)


def fuzz_notation(data):
    # Atheris cannot see into compiled code, so each byte is also tried as a word of the notation.
    check_notation(data.decode("utf-8", "surrogateescape"))
    check_notation(" ".join(WORDS[byte % len(WORDS)] for byte in data))


@atheris.instrument_func
def check_notation(text):
    with contextlib.suppress(MalformedMove):
        move = Move(text)
        assert Move(str(move)) == move
        assert move.masked().verb == move.verb
        for game in POSITIONS[zlib.crc32(str(move).encode()) % 10 :: 10]:
            if game.is_legal(move):
                game = game.copy()
                game.play(move)
                at = game.snapshot()
                assert (
                    at["deck"] + len(at["pile"]) + sum(len(s["cards"]) for s in at["seats"]) == 26
                )


def fuzz_record(data):
    try:
        record = parse_record(data)
    except RecordError:
        return
    assert parse_record(record.text()) == record


def fuzz_journal(data):
    # With its checksums mended as well, or nothing would get past them.
    heading, *lines = data.split(b"\n")
    mended = b"".join(b"%08x %s\n" % (zlib.crc32(line[9:]), line[9:]) for line in lines if line)
    for candidate in (data, heading + b"\n" + mended):
        try:
            saved, size = journal.parse_journal(candidate)
        except Failure:
            continue
        assert journal.parse_journal(candidate[:size])[0].table == saved.table


def round_trips(*parsers):
    def fuzz(data):
        for parse in parsers:
            try:
                message = parse(data)
            except Failure:
                continue
            with contextlib.suppress(Failure):  # written in full, it may be over the size limit
                assert parse(codec.pack(message)) == message

    return fuzz


def bens_turn():
    room = Room(guests=1)
    room.play(room.ada, "move 2; end")
    return room, room.guests[0]


def fuzz_table(data):
    """Past the parser: a host and a peer take any message in their stride."""
    room, ben = bens_turn()
    room.ask(ben.key, data)
    room.ask("a stranger's key", data)
    ben.peer.receive(data, room.now)
    room.ada.node.from_probe(ben.address, data, room.now)
    if not room.host:
        return  # it has given way
    room.host.flush()
    for machine in room.machines:
        machine.node.tick(room.now + 1)
    assert room.ada.peer.log.digest() == room.host.log.digest()


def table_messages():
    room, ben = bens_turn()
    branch, head = room.host.table.branch.id, ben.peer.head
    aside = SetAside("Ben", 1, "other", head, branch)
    sent = [
        messages.Submit(branch, head, "move 9;bet 7"),
        messages.Hello(
            "Ben", messages.Wish.WAIT, 20000, room.host.table.id, "", 1, branch, (1,), head
        ),
        messages.Say("hello"),
        messages.Rename("Benoît"),
        messages.Ask(room.host.table.id, ben.peer.here.side.mark, 20000),
        messages.Hello("Ben", messages.Wish.WAIT, mark=Mark(1, 1, 99, "00"), aside=aside),
        room.host.about(messages.Ask(mark=Mark(1))),
        messages.Refusal("illegal", head, "end"),
    ]
    return [*map(codec.pack, sent), *(message for _key, message in room.observer.messages)]


def fuzz_address(data):
    try:
        address = parse_address(data.decode("utf-8", "surrogateescape"))
    except Failure:
        return
    assert parse_address(str(address)) == address


def journals():
    return [path.read_bytes()[:3000] for path in sorted(DATA.glob("format1/*.istanbul"))]


def wire_messages():
    table = journal.parse_journal(journals()[0])[0].table
    sent = [
        messages.Hello("Ada", messages.Wish.PLAY, seats=(1,)),
        messages.Submit("branch", 7, "move 2;fill;end"),
        messages.HandIn(table, "roll 1 1"),
        messages.About(table.id, table.branch, 2),
        messages.Update("life", 0, 1, 0, "roll 1 1", "00", True, table),
        messages.Refusal("stale", 3),
    ]
    return list(map(codec.pack, sent))


def datagrams():
    return [notice.QUERY, codec.pack(notice.Notice("id", "Ada", 14530, 4, 2, 0, False, True, 1))]


def moves():
    return [*set(RECORD.replace(b"\n", b"; ").split(b"; ")), b"hand 1 far ?", b"drew ?"]


# Each parser's harness, and the inputs that it starts from.
TARGETS = {
    "notation": (fuzz_notation, moves),
    "record": (fuzz_record, lambda: [RECORD[:700], RECORD[:300].decode().encode("utf-16")]),
    "journal": (fuzz_journal, journals),
    "messages": (round_trips(messages.parse_request, messages.parse_reply), wire_messages),
    "table": (fuzz_table, table_messages),
    "discovery": (round_trips(notice.parse_query, notice.parse_notice), datagrams),
    "address": (
        fuzz_address,
        lambda: [b"tcp://192.168.1.20:14530/", b"[fe80::1%en0]:1", b"a.b 80"],
    ),
}


def fuzz(name, seconds):
    harness, seeds = TARGETS[name]
    corpus = ROOT / "build" / "fuzz" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in seeds():
        (corpus / f"seed-{zlib.crc32(seed):08x}").write_bytes(seed)
    flags = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={corpus}-"]
    atheris.Setup(
        [sys.argv[0], str(corpus), "-verbosity=0", "-print_final_stats=1", *flags], harness
    )
    atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=120)
    args = parser.parse_args()
    if args.target:
        fuzz(args.target, args.seconds)
    for target in TARGETS:  # a process each, since libFuzzer exits when it is done
        print(target, flush=True)
        subprocess.run([sys.executable, __file__, target, f"--seconds={args.seconds}"], check=True)
