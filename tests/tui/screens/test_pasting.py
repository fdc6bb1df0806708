"""Pasted text is cleaned and cut to size, and never dropped."""

import contextlib

import pytest
from textual.events import Key, Paste

from istanbul.tui.pastes import UnmarkedPaste
from istanbul.tui.routes import AskText
from istanbul.tui.widgets.field import Field
from tests.helpers.board import hosting
from tests.helpers.pilot import at_rest, brisk, press, prose, screen_text, until
from tests.helpers.scripts import SPELLINGS

FAMILY = SPELLINGS["family"]
CUT = "The text was cut"


@contextlib.asynccontextmanager
async def asked(value="", secret=False):
    """Yields the Pilot, a field of 20 characters, and the list of what was entered there."""
    async with brisk() as pilot:
        answers = []
        pilot.app.post(AskText("Caption", "Sentence", answers.append, 20, value, secret))
        await until(pilot, lambda: isinstance(pilot.app.focused, Field))
        await at_rest(pilot)
        yield pilot, pilot.app.focused, answers


async def send(pilot, event):
    pilot.app.post_message(event)
    await at_rest(pilot)


async def test_whatever_is_pasted_becomes_one_clean_line():
    cases = {
        "one\ntwo": "one two",
        "one\r\ntwo\r\n": "one two",
        "one\rtwo\tthree": "one two three",
        "\n\n  late": "late",
        "\x1b[1;31mred\x1b[0m\x07": "red",
        "\x1b]8;;http://x\x1b\\link\x1b]8;;\x1b\\": "link",
        "a\u202eb\u2028c": "ab c",
        "\n" * 1_000_000 + "end": "end",
        "x" * 20 + "\n": "x" * 20,
        SPELLINGS["Persian"] + FAMILY: SPELLINGS["Persian"] + FAMILY,
    }
    async with asked() as (pilot, field, answers):
        for pasted, kept in cases.items():
            field.clear()
            await send(pilot, Paste(pasted))
            assert field.value == kept
        assert not answers and CUT not in screen_text(pilot.app)


@pytest.mark.parametrize(
    ("value", "keys", "pasted", "kept"),
    [
        ("", [], "word " * 200_000, "word word word word "),
        ("x" * 17, ["home"], "abcdef", "abc" + "x" * 17),
        ("x" * 20, ["end", "shift+left", "shift+left"], "abcdef", "x" * 18 + "ab"),
        ("x" * 10, ["end"], FAMILY * 2, "x" * 10 + FAMILY),
        ("x" * 20, ["end"], "a", "x" * 20),
    ],
    ids=["huge", "nearly-full", "selection", "emoji", "full"],
)
async def test_what_does_not_fit_is_cut_and_the_player_is_told(value, keys, pasted, kept):
    async with asked(value) as (pilot, field, _answers):
        await press(pilot, *keys)
        await send(pilot, Paste(pasted))
        assert field.value == kept
        await until(pilot, CUT)


async def test_a_paste_keeps_the_spaces_that_part_it_from_its_neighbours():
    async with asked("ad") as (pilot, field, _answers):
        await press(pilot, "end", "left")
        await send(pilot, Paste(" b\nc\n"))
        assert field.value == "a b c d"


async def test_a_password_loses_only_its_last_line_break():
    password = " a\tb  c\u00a0\u200de\u0301\u202e "
    async with asked(secret=True) as (pilot, _field, answers):
        await send(pilot, Paste(password + "\r\n"))
        await press(pilot, "enter")
        assert answers == [password]


async def test_where_pastes_are_not_marked_only_a_single_line_is_entered_by_its_line_break():
    async with asked() as (pilot, field, answers):
        await send(pilot, UnmarkedPaste("one\rtwo\r"))
        assert (field.value, answers) == ("one two", [])
        await send(pilot, UnmarkedPaste(" three\r"))
        assert answers == ["one two three"]


async def test_joiners_and_new_emoji_can_be_typed_and_an_emoji_is_edited_whole():
    text = SPELLINGS["Persian"] + "\U0001fae8"
    async with asked() as (pilot, field, _answers):
        for character in text + "\u202e" + FAMILY + "🇫🇷":
            await send(pilot, Key(character, character))
        assert field.value == text + FAMILY + "🇫🇷"
        await press(pilot, "left", "backspace")
        assert field.value == text + "🇫🇷"
        await press(pilot, "delete")
        assert field.value == text


async def test_two_lines_reach_the_table_and_a_paste_on_the_board_plays_nothing():
    async with hosting() as (pilot, screen, bob):
        before = screen.game.snapshot()
        await send(pilot, UnmarkedPaste("k\r\rey m x\r"))
        await until(pilot, "nowhere to paste")
        assert pilot.app.screen is screen and screen.game.snapshot() == before
        await press(pilot, "c")
        await send(pilot, Paste(f"first\n{FAMILY}\n"))
        await press(pilot, "enter")
        await until(pilot, lambda: bob.chat and FAMILY in prose(pilot.app))
        assert bob.chat[0].text == f"first {FAMILY}"


def at_once(pilot, keys):
    for key in keys.split():
        pilot.app.post_message(Key(key, key if len(key) == 1 else None))


@pytest.mark.parametrize(
    ("keys", "entered"),
    [
        ("Z o e enter a", "Zoe"),
        ("Z p backspace o enter", "Zo"),
        ("Z e left o enter", "Zoe"),
        ("o home Z end e enter", "Zoe"),
        ("x ctrl+u Z enter enter", "Z"),
    ],
)
async def test_keys_that_a_slow_link_delivers_together_act_in_their_order(keys, entered):
    async with asked() as (pilot, _field, answers):
        at_once(pilot, keys)
        await until(pilot, lambda: answers)
        await at_rest(pilot)
        assert answers == [entered]


async def test_what_is_typed_just_after_a_line_of_chat_begins_the_next():
    async with hosting() as (pilot, _screen, bob):
        await press(pilot, "c")
        at_once(pilot, "h i enter y o enter x")
        await until(pilot, lambda: len(bob.chat) == 2 and pilot.app.focused.value == "x")
        assert [line.text for line in bob.chat] == ["hi", "yo"]
