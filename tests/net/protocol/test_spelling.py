"""Names and chat keep their spelling, and nothing else that is invisible."""

import random
from dataclasses import replace

import pytest

from istanbul.core.record import parse_record
from istanbul.net.machine import lobby
from istanbul.net.protocol.log import record_of
from istanbul.net.protocol.table import Options, Seat
from istanbul.net.protocol.text import MAX_NAME, clean, clean_name, cut, graphemes, unique_name
from istanbul.net.protocol.validation import vetted
from tests.helpers.scripts import SPELLINGS

FAMILY = SPELLINGS["family"]


def table_of(*names):
    table = lobby.new_table("Hana", "key", Options(), random.Random(1))
    return replace(table, seats=tuple(Seat(name, key=f"k{n}") for n, name in enumerate(names)))


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_spelling_survives_in_chat_names_tables_and_records(text):
    assert clean(text) == clean_name(text) == text
    table = vetted(table_of(text, "Bob"))
    assert parse_record(record_of(table, None).text()).headers["seat 0"] == text


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("A\u200dd\u200ca\ufe0f\u00ad\u2060", "Ada"),
        ("\u200d\u200cع \u200dع", "ع ع"),
        ("ع" + "\u200c" * 50 + "ل", "ع\u200cل"),
        ("ع" + "\u200d\u200c" * 50 + "ل", "ع\u200d\u200cل"),
        ("\u202eع\u061c\u2067ل\u2069", "عل"),
        ("❤" + "\ufe0f" * 50, "❤\ufe0f"),
        ("😀\u200d", "😀"),
        ("😀\u200dA", "😀A"),
        ("😀\u200d" * 5 + "😀", "😀\u200d😀\u200d😀\u200d😀😀\u200d😀"),
        ("a\U000e0068\U000e0069\U000e007f", "a"),
        ("🏴" + "\U000e0068" * 50 + "\U000e007f", "🏴"),
        ("ก" + "\u0e49" * 50, "ก" + "\u0e49" * 6),
        ("ก" + "\u0e49\u200d" * 50, "ก" + "\u0e49\u200d" * 6),
        ("a" + "\u0903" * 50, "a\u0903\u0903"),
        ("\u200b" * 10_000 + " " * 10_000 + "late", "late"),
    ],
    ids=lambda text: ascii(text)[:30],
)
def test_invisibles_go_where_they_spell_nothing(text, cleaned):
    assert clean(text) == cleaned


@pytest.mark.parametrize(
    "name", ["\u3164", "\u115f\u1160", "\u2800", "\uffa0", "\u200d\u200c", "\ufe0f", "\u034f\u180b"]
)
def test_a_name_is_never_invisible(name):
    assert (clean(name), clean_name(name)) == ("", "?")


def test_cleaning_twice_is_cleaning_once_so_that_host_and_guests_agree():
    rng = random.Random(1)
    alphabet = sorted({*"".join(SPELLINGS.values()), *"\x1b\u202e\u200b\u0301e"})
    awkward = "\u200d\u200c\ufe0f\u0301\u20e3 1👩🏽ع"
    for _ in range(50000):
        text = "".join(
            rng.choice(rng.choice((alphabet, awkward))) for _ in range(rng.randrange(40))
        )
        name, line = clean_name(text), clean(text)
        assert (clean_name(name), clean(line)) == (name, line), ascii(text)


@pytest.mark.parametrize(
    "grapheme",
    [FAMILY, "🇫🇷", "👍🏽", "1\ufe0f\u20e3", "ශ්\u200dරී", "क्षि", "น้ำ", SPELLINGS["Scotland"]],
)
def test_nothing_is_cut_inside_a_grapheme(grapheme):
    assert graphemes(grapheme * 3) == [grapheme] * 3
    for limit in range(3 * len(grapheme)):
        assert cut(grapheme * 3, limit) == grapheme * (limit // len(grapheme))
    name = clean_name("a" + grapheme * 20)
    for each in (name, unique_name(name, [name]).removesuffix(" 2")):
        assert set(graphemes(each)) == {"a", grapheme} and len(each) <= MAX_NAME


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("علی\u200cرضا", "علیرضا"),
        ("❤", "❤\ufe0f"),
        ("Ada", "ADA"),
        ("Ada", "Аdа"),
        ("Ada", "Ａｄａ"),
        ("Ada", "Ada\u3164"),
    ],
)
def test_a_name_that_would_read_as_another_gets_a_number(first, second):
    assert unique_name(second, [first]).endswith(" 2")


def test_seats_whose_names_differed_only_by_invisibles_are_numbered_whatever_their_order():
    table = table_of("Ada", "Ada\u3164", "Ada\ufe0f")
    named = {seat.key: seat.name for seat in vetted(table).seats}
    assert named["k0"] == "Ada" and sorted(named.values()) == ["Ada", "Ada 2", "Ada 3"]
    shuffled = vetted(replace(table, seats=table.seats[::-1]))
    assert {seat.key: seat.name for seat in shuffled.seats} == named
