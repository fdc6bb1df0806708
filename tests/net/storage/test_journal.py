import itertools
import json
import zlib

import pytest

from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.protocol.limits import MAX_SAVE
from istanbul.net.storage.journal import HEADING, parse_journal
from tests.helpers.room import Room


@pytest.fixture(scope="module")
def journal():
    room = Room(1)
    room.play_on(6)
    return bytes(room.ada.disk.data)


def line(entry):
    body = entry if isinstance(entry, bytes) else json.dumps(entry).encode()
    return b"%08x %s\n" % (zlib.crc32(body), body)


def failure_of(data):
    with pytest.raises(Failure) as caught:
        parse_journal(data)
    return caught.value


def last_start(journal):
    return journal.rindex(b"\n", 0, -1) + 1


def test_a_write_cut_at_any_byte_loses_only_itself(journal):
    before = parse_journal(journal[: last_start(journal)])
    for size in range(last_start(journal), len(journal) - 1):
        assert parse_journal(journal[:size]) == before
    assert parse_journal(journal[:-1])[0] == parse_journal(journal)[0]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_any_bit_flipped_at_the_very_end_loses_nothing(journal, line_end):
    whole = journal.replace(b"\n", line_end)
    for at, bit in itertools.product(range(-1 - len(line_end), 0), range(8)):
        damaged = bytearray(whole)
        damaged[at] ^= 1 << bit
        assert parse_journal(bytes(damaged)) == (parse_journal(journal)[0], len(whole))


@pytest.mark.parametrize("tail", [bytes(4096), b"junk\n\xff", b"0123" + bytes(512) + b'end"}\n'])
def test_what_a_power_cut_leaves_at_the_end_is_a_torn_tail(journal, tail):
    assert parse_journal(journal + tail) == parse_journal(journal)


@pytest.mark.parametrize("flip", [0x01, 0x80])
def test_one_changed_byte_is_damage_and_its_line_is_named(journal, flip):
    for at in (*range(len(HEADING), len(journal) - 2, 11), last_start(journal) - 1):
        damaged = bytearray(journal)
        damaged[at] ^= flip
        failure = failure_of(bytes(damaged))
        start = journal.rindex(b"\n", 0, at) + 1
        assert (failure.cause, failure.offset) == (Cause.SAVE_DAMAGED, start)


def test_a_missing_line_is_damage(journal):
    lines = journal.splitlines(keepends=True)
    assert failure_of(b"".join(lines[:-2] + lines[-1:])).cause is Cause.SAVE_DAMAGED


def test_an_entry_with_a_good_checksum_must_still_make_sense(journal):
    at = len(parse_journal(journal)[0].log.events)
    first = json.loads(journal.splitlines()[1][9:])
    for entry in (
        {"at": at, "events": "buy"},
        {"at": at + 1, "events": "end"},
        {"at": "0"},
        {"draft": "fly"},
        {"table": first["table"]},
        {"role": first["role"] | {"secret": "zz"}},
        {"role": first["role"] | {"key": "someone else"}},
        {"role": first["role"] | {"ip": "*;x"}},
        b'{"a":' * 100_000 + b"}",
        b'{"at":' + b"9" * 5000 + b"}",
    ):
        assert failure_of(journal + line(entry)).offset == len(journal)


def test_added_fields_and_windows_line_ends_are_tolerated(journal):
    saved, _ = parse_journal(journal)
    assert parse_journal(journal + line({"mood": "fine"}))[0] == saved
    assert parse_journal(journal.replace(b"\n", b"\r\n"))[0] == saved


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", Cause.NOT_A_SAVE),
        (b"players: 2\n", Cause.NOT_A_SAVE),
        (b"istanbul-save 2 base\nanything", Cause.SAVE_TOO_NEW),
        (b"istanbul-save 1 mocha\n", Cause.SAVE_TOO_NEW),
        (b"istanbul-save x", Cause.SAVE_DAMAGED),
        (HEADING, Cause.SAVE_DAMAGED),
        (HEADING + line({}), Cause.SAVE_DAMAGED),
        (HEADING + bytes(MAX_SAVE), Cause.SAVE_TOO_BIG),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_each_kind_of_wrong_file_has_its_cause(data, cause):
    assert failure_of(data).cause is cause


def test_a_roll_is_in_the_same_entry_as_the_move_that_called_for_it():
    room = Room(1)
    room.play(room.ada, "move 9; bet 7")
    entry = json.loads(room.ada.disk.data.splitlines()[-1][9:])
    assert entry["events"].startswith("move 9;bet 7;roll ")
    assert b"digest" not in room.ada.disk.data


def test_who_is_present_is_not_written_down():
    room = Room(1)
    saved = bytes(room.ada.disk.data)
    room.guests[0].kill()
    room.run(20)
    assert room.ada.disk.data == saved
