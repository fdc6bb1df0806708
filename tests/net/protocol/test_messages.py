import contextlib
import tracemalloc
from random import Random

import msgpack
import pytest

from istanbul.net.protocol.codec import pack
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.protocol.limits import MAX_MESSAGE
from istanbul.net.protocol.messages import Hello, Submit, Wish, parse_reply, parse_request
from istanbul.net.protocol.notice import QUERY, Notice, parse_notice, parse_query
from tests.helpers.room import Room

HELLO = {"v": 1, "t": "hello", "name": "Ada", "wish": "play"}
NOTICE = Notice("f" * 16, "\U0001d538" * 20, 65535, 5, 5, 99, False, True, 1, "ffff:" * 7 + "ffff")
ODDITIES = (None, True, -1, 0, 2**64 - 1, 1.5, float("nan"), "", "\x1b", b"x", [], [[]], {}, [1])


def test_added_fields_are_ignored_and_optional_ones_may_be_left_out():
    assert parse_request(msgpack.packb(HELLO | {"avatar": [1, {}]})) == Hello("Ada", Wish.PLAY)


@pytest.mark.parametrize(
    "change",
    [{"name": 1}, {"name": b"Ada"}, {"name": None}, {"wish": "rule"}, {"t": "x"}, {"t": []}]
    + [{"head": n} for n in (-1, 2**64 - 1, True, 1.0)]
    + [{"seats": [[0]]}, {"seats": [0] * 65}, {"v": "1"}, {"v": True}, {"name": "a" * 5000}],
)
def test_a_field_of_the_wrong_type_or_size_is_malformed(change):
    with pytest.raises(Failure, match="malformed"):
        parse_request(msgpack.packb(HELLO | change))


def test_another_version_is_told_apart_and_named():
    with pytest.raises(Failure) as caught:
        parse_reply(msgpack.packb({"v": 7, "t": "anything"}))
    assert (caught.value.cause, caught.value.version) == (Cause.WRONG_VERSION, 7)


@pytest.mark.parametrize(
    "bomb",
    [
        b"\x91" * 4000,
        b"\xdc\x0f\xff" * 1300,
        b"\xdd\xff\xff\xff\xff",
        b"\x81\xa1a" * 100_000,
        msgpack.packb([[[[{}] * 60] * 60] * 60] * 4),
        bytes(MAX_MESSAGE + 1),
    ],
    ids=len,
)
def test_nesting_and_size_are_refused_in_little_memory(bomb):
    tracemalloc.start()
    try:
        with pytest.raises(Failure, match="malformed"):
            parse_reply(bomb)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def spoiled(data, rng):
    """`data` with one value, at any depth, replaced by something odd."""
    if not (isinstance(data, dict | list) and data and rng.random() < 0.95):
        return rng.choice(ODDITIES)
    copy = data.copy()
    where = rng.choice(list(data)) if isinstance(data, dict) else rng.randrange(len(data))
    copy[where] = spoiled(data[where], rng)
    return copy


def test_no_spoiled_message_makes_a_host_or_a_peer_raise():
    room, rng = Room(), Random(1)
    ben = room.guests[0]
    room.play(room.ada, "move 2; end")
    ben.peer.say("hello")
    room.run(0.3)
    updates = [msgpack.unpackb(m) for key, m in room.observer.messages if key == ben.key]
    updates = [update | {"life": "x", "since": 0} for update in updates if len(update) > 8]
    requests = [Hello("Ben", Wish.WAIT, seats=(1,)), Submit(room.host.table.branch.id, 9, "move 3")]
    for n in range(1500):
        request = spoiled(msgpack.unpackb(pack(rng.choice(requests))), rng)
        room.host.receive(ben.key, "", msgpack.packb(request), room.now + n)
        update = spoiled(rng.choice(updates) | {"life": str(n)}, rng)
        ben.peer.receive(msgpack.packb(update), room.now)
    assert ben.peer.refusals and len(room.host.table.seats) == 3


def test_an_answer_to_discovery_is_never_larger_than_the_query():
    assert len(pack(NOTICE)) <= len(QUERY)
    assert parse_query(QUERY)
    with pytest.raises(Failure, match="malformed"):
        parse_query(msgpack.packb({"v": 1, "t": "query"}))


def test_a_notice_is_cleaned_or_refused_whatever_it_holds():
    rng, notice, read = Random(1), msgpack.unpackb(pack(NOTICE)), []
    for _ in range(500):
        with contextlib.suppress(Failure):
            read.append(parse_notice(msgpack.packb(spoiled(notice, rng))))
    assert 0 < len(read) < 500
    assert all(n.host_name.isprintable() and 0 < n.port < 65536 for n in read)
    assert parse_notice(msgpack.packb(notice | {"v": 2, "version": 2})).version == 2
