import re

import pytest

from istanbul.core import Move
from istanbul.core.reasons import Why
from istanbul.core.record import LARGEST_RECORD, Record, RecordError, parse_record
from tests.helpers.conformance import GAMES

CLEAN = (GAMES / "example.txt").read_text(encoding="utf-8")
HEADER, BODY = CLEAN.split("\n\n")
TITLED = f"Partie de Noël – chez Chloé\n{CLEAN}"


def backwards(match):
    return " ".join([match[1], *reversed(match[2].split())])


VARIANTS = {
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    **{name: TITLED.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "Windows-1252": TITLED.replace(" ", "\xa0").encode("cp1252"),
    "capitals": CLEAN.upper(),
    "tabs": CLEAN.replace(" ", "\t"),
    "French spacing": CLEAN.replace(":", "\u202f:").replace(";", "\xa0;"),
    "blank lines": CLEAN.replace("\n", "\n \n\n"),
    "title with a colon": f"Istanbul: the rematch\n{CLEAN}",
    "title that is a verb": f"Fill\n====\n{CLEAN}",
    "headers reversed": "\n".join([*reversed(HEADER.split("\n")), BODY]),
    "defaults left out": f"players: 3\n{BODY}",
    "layout as numbers": CLEAN.replace("short", "15 5 2 14 / 4 12 7 3 / 8 6 11 9 / 13 10 1 16"),
    "comments": "# note: a; b\n" + CLEAN.replace("\n", " # note: so; then\n"),
    "an event a line": CLEAN.replace(";", "\n"),
    "stray separators": f"{HEADER}\n" + BODY.replace("\n", ";;\n"),
    "any order": re.sub(r"(roll|recall|sell|demand|deliver) ([^;\n]+)", backwards, CLEAN),
    "end-of-file mark": CLEAN + "\x1a",
}


def test_example_is_a_whole_game_and_is_written_back_the_same():
    record = parse_record(CLEAN)
    assert record.game().is_over
    assert record.text() == CLEAN


@pytest.mark.parametrize("name", VARIANTS)
def test_record_as_people_write_it_reads_as_the_clean_one(name):
    record, clean = parse_record(VARIANTS[name]), parse_record(CLEAN)
    assert (record.start(), record.events) == (clean.start(), clean.events)


def test_unfinished_record_with_masked_draws_and_names_round_trips():
    events = tuple(event.masked() for event in parse_record(CLEAN).events[:10])
    names = {"seat 0": "Zoé #1; end", "seat 1": "players: 5"}
    record = Record(3, parse_record(CLEAN).layout, "after", events, names)
    assert Move("drew ?") in events
    assert parse_record(record.text().encode()) == record


def test_custom_layout_is_written_as_its_numbers():
    text = Record(2, tuple(range(16, 0, -1)), "before").text()
    assert "layout: 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1\n" in text


def test_illegal_event_names_its_line_its_reason_and_what_was_legal():
    with pytest.raises(RecordError, match=r"line 8: 'buy' is not legal here") as refusal:
        parse_record(CLEAN.replace("move 1; end", "move 1; buy", 1).replace("\n", "\r\n"))
    error = refusal.value
    assert (error.line, error.reason.why, error.legal[-1]) == (8, Why.WRONG_PLACE, "end")
    assert "card good fabric" in str(error)


@pytest.mark.parametrize(
    ("data", "fault", "line"),
    [
        (b"", "empty", None),
        (b"\xef\xbb\xbf \n# nothing\n", "empty", None),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" * 9, "binary", None),
        (bytes(64), "binary", None),
        (b"\xff\xfe\x00\xd8a", "binary", None),
        (b" " * (LARGEST_RECORD + 1), "huge", None),
        ("Dear diary", "no_players", None),
        (BODY, "no_players", 1),
        ("players: 6", "option", 1),
        ("players: 3\nlayout: random", "option", 2),
        ("players: 3\nencounters: never", "option", 2),
        ("players: 3\nplayers: 4", "repeated", 2),
        ("players: 3\n\nroll 1 1; rol 2 2", "unknown", 3),
        (CLEAN + "end", "illegal", CLEAN.count("\n") + 1),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_bad_record_is_refused_for_its_cause(data, fault, line):
    with pytest.raises(RecordError) as refusal:
        parse_record(data)
    assert (refusal.value.fault, refusal.value.line) == (fault, line)
