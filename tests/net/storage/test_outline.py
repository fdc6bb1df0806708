"""A skimmed save says what the parser would, or nothing."""

import os
import random
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from istanbul.net.protocol.failures import Cause, Failure
from istanbul.net.protocol.log import Timesheet, write_events
from istanbul.net.protocol.table import TakenBack
from istanbul.net.storage.dates import evening_of, played_at
from istanbul.net.storage.journal import HEADING, Entry, dated, encode, parse_journal
from istanbul.net.storage.listing import save_files
from istanbul.net.storage.outline import outline_of, read_outline, skimmed
from tests.helpers.shelf import FINISHED_GAME, put

FIRST_RELEASE = sorted((Path(__file__).parents[2] / "data/format1").glob("*.istanbul"))
FINISHED = FIRST_RELEASE[0].read_bytes()
ROLE, TABLE, EVENTS = FINISHED_GAME.role, FINISHED_GAME.table, FINISHED_GAME.log.events


def journal(*entries):
    return HEADING + b"".join(map(encode, entries))


def parsed(data):
    return outline_of(parse_journal(data)[0])


def seated(**changes):
    return replace(TABLE, seats=(replace(TABLE.seats[0], **changes), *TABLE.seats[1:]))


@pytest.mark.parametrize("path", FIRST_RELEASE, ids=lambda path: path.stem)
def test_the_first_releases_saves_are_skimmed_at_every_length(path):
    lines = path.read_bytes().splitlines(keepends=True)
    for count in range(2, len(lines) + 1):
        data = b"".join(lines[:count])
        whole = parsed(data)
        assert skimmed(data) == (whole if whole.table.started else None)


def test_moves_that_were_taken_back_are_not_taken_for_the_games():
    undone = TakenBack(0, write_events(EVENTS[:20]), "b1", 2), TakenBack(9, "end", "b2", 3, "b1")
    data = journal(
        Entry(ROLE, TABLE, 0, write_events(EVENTS[:20])),
        Entry(None, replace(TABLE, taken_back=undone), 0, write_events(EVENTS[:9])),
        Entry(at=9, events=write_events(EVENTS[9:]), timesheet=Timesheet((1, 2, 3), (0, 4, 0))),
        Entry(table=replace(TABLE, taken_back=undone, paused=True), over=True),
    )
    assert skimmed(data) == parsed(data)
    assert (skimmed(data).events, skimmed(data).stood_in) == (len(EVENTS), (0, 4, 0))


@pytest.mark.parametrize("name", ['"table":{', '"at":0,"events":"', '"aside":true', '"ended":5,'])
def test_no_name_passes_for_a_field(name):
    data = journal(Entry(ROLE, seated(name=name), 0, write_events(EVENTS), over=True))
    assert read_outline(data) == skimmed(data) == parsed(data)


def test_a_stand_in_under_the_first_release_is_counted_from_the_entry_after_it_sat_down():
    ends = [n + 1 for n, event in enumerate(EVENTS) if event.verb == "end"]
    first, second = ends[2], ends[14]
    data = journal(
        Entry(ROLE, seated(stand_in=""), 0, ""),
        Entry(None, seated(stand_in="easy"), 0, write_events(EVENTS[:first])),
        Entry(at=first, events=write_events(EVENTS[first:second])),
        Entry(None, seated(stand_in=""), second, write_events(EVENTS[second:]), over=True),
    )
    assert skimmed(data) == parsed(data)
    assert skimmed(data).stood_in == (4, 0, 0)


def test_a_spoilt_save_is_read_or_refused_as_the_parser_would():
    def reading(read, data):
        try:
            return read(data)
        except Failure as failure:
            return failure.cause, failure.offset

    rng, lines = random.Random(1), FINISHED.splitlines(keepends=True)
    for _trial in range(60):
        at, line = rng.randrange(len(FINISHED)), rng.randrange(5, len(lines))
        for data in (
            FINISHED[:at],
            FINISHED[:at] + bytes([rng.randrange(256)]) + FINISHED[at + 1 :],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join(lines[: line + 1] + lines[line:]),
        ):
            assert reading(read_outline, data) == reading(parsed, data)
    illegal = journal(Entry(ROLE, TABLE, 0, "end"))
    assert reading(read_outline, illegal) == (Cause.SAVE_DAMAGED, len(HEADING))


def at(*moment):
    return datetime(*moment).timestamp()


@pytest.mark.parametrize(
    ("name", "ended", "modified", "played"),
    [
        ("2024-03-01-2010-ab", None, at(2024, 3, 1, 21, 30), at(2024, 3, 1, 21, 30)),
        ("2024-03-01-2010-ab", None, at(2025, 7, 7), at(2024, 3, 1, 20, 10)),
        ("2024-03-01-2010-ab", at(2024, 3, 8, 22), at(2025, 7, 7), at(2024, 3, 8, 22)),
        ("friday", at(2024, 3, 8, 22), at(2025, 7, 7), at(2024, 3, 8, 22)),
        ("friday", None, at(2025, 7, 7), at(2025, 7, 7)),
        ("2024-13-41-9999-ab", None, at(2025, 7, 7), at(2025, 7, 7)),
    ],
)
def test_a_games_date_survives_a_copy_if_its_save_or_its_name_has_it(name, ended, modified, played):
    line = encode(Entry(ROLE, TABLE, 0, write_events(EVENTS), over=True))
    path = put(name, HEADING + (dated(line, ended) if ended else line))
    os.utime(path, (modified, modified))
    assert played_at(save_files()[0], read_outline(path.read_bytes())) == played


def test_an_evening_runs_until_six_in_the_morning():
    times = [(1, 6, 0), (1, 23, 59), (2, 0, 1), (2, 5, 59), (2, 6, 0)]
    assert [evening_of(at(2024, 3, *time)).day for time in times] == [1, 1, 1, 1, 2]
