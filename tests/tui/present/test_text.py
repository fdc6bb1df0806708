from random import Random

import pytest

from istanbul.tui.present.text import (
    NO_BREAK,
    Run,
    centred,
    fit,
    hanging,
    paragraph,
    plain,
    target_at,
    text_of,
    width_of,
    wrap,
)


def texts(lines):
    return [text_of(line) for line in lines]


def test_wrapping_keeps_every_letter_and_stays_within_the_width():
    rng = Random(1)
    for _ in range(300):
        runs = [Run("".join(rng.choices("ab  李é", k=rng.randrange(12)))) for _run in range(5)]
        width = rng.randrange(4, 20)
        rows = wrap(runs, width, indent=rng.randrange(3))
        assert max(map(width_of, rows)) <= width
        assert "".join(texts(rows)).replace(" ", "") == text_of(runs).replace(" ", "")


def test_wrapping_keeps_the_gaps_within_a_row():
    assert texts(wrap(plain("Bob  hello   you  there"), 16)) == ["Bob  hello   you", "there"]


def test_a_paragraph_breaks_at_line_ends_and_never_at_a_no_break_space():
    text = f"Qui va là{NO_BREAK}?\nMoi"
    assert texts(paragraph(text, 9)) == ["Qui va", "là ?", "Moi"]


def test_a_term_has_its_text_in_a_column_beside_it():
    assert texts(hanging(plain("u"), "takes it back", 3, 11)) == ["u  takes it", "   back"]


@pytest.mark.parametrize(("width", "shown"), [(0, ""), (1, "…"), (4, "李 …"), (7, "李小龍 ")])
def test_a_line_is_cut_or_padded_to_the_cell(width, shown):
    assert text_of(fit(plain("李小龍"), width)) == shown


def test_markup_is_text():
    assert text_of(centred("[b]x[/]", 9)) == " [b]x[/] "


def test_the_mouse_finds_a_target_by_cells():
    line = [Run("李", target="wide"), Run("x", target="narrow")]
    assert [target_at(line, x) for x in range(4)] == ["wide", "wide", "narrow", None]
