import pytest
from textual import events

from istanbul.net import starts
from istanbul.tui.driver.keys import as_latin
from istanbul.tui.terminal.layouts import Keyboard
from tests.helpers.pilot import brisk, press, screen_text, until


@pytest.mark.parametrize(
    ("language", "typed", "keys"),
    [
        ("", "йфяЬВ", "qazmd"),
        ("", "іўхъжэбюв", "sod"),
        ("", "љад", "qad"),
        ("bg", "ьа", "ad"),
        ("", "ςσΣδ;", "wssdq"),
        ("", "שג/'", "adqw"),
        ("he", "/a/", "q"),
        ("", "/;,?aZ", ""),
        ("", "شية٣", "adm3"),
        ("", "شیپ۳", "adm3"),
        ("", "ㅂㅃㅁㅡ", "qqam"),
        ("", "ๆำฟืภ", "qean4"),
        ("", "ｄＤ３", "dd3"),
        ("", "&é\"'(-è_çà", "1234567890"),
        ("", "ıİñ", "ii"),
    ],
)
def test_a_letter_stands_for_the_key_in_its_place(language, typed, keys):
    keyboard = Keyboard(language)
    assert "".join(keyboard.latin(each) or "" for each in typed) == keys


def test_ctrl_c_and_the_question_mark_work_in_any_alphabet():
    keys = (events.Key("ctrl+с", None), events.Key("x", "؟"), events.Key("x", "？"))
    assert [as_latin(key, Keyboard()) for key in keys] == ["ctrl+c", *["question_mark"] * 2]


async def test_another_alphabet_works_the_pages_and_is_text_in_a_field():
    async with brisk() as pilot:
        await press(pilot, "ы", "т", *"Зоя中é", "enter")
        assert pilot.app.settings.name == "Зоя中é"
        assert "Latin letters" not in screen_text(pilot.app)


async def test_a_letter_that_is_on_no_known_key_says_why_it_does_nothing_once():
    async with brisk(starts.Play(seed=5)) as pilot:
        await press(pilot, "中", "文")
        await until(pilot, "keys are Latin")
        assert len(pilot.app._notifications) == 1
