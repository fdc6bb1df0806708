"""Other people's text keeps its spelling on the screen, and moves nothing there."""

import pyte
import pytest
from rich.cells import cell_len

from istanbul.net.protocol.text import graphemes
from istanbul.tui.cells import pinned, reach
from istanbul.tui.present.text import Run, fit, text_of, width_of, wrap
from istanbul.tui.present.user_text import safe_text
from istanbul.tui.symbols import set_simplifier, to_ascii
from tests.helpers.scripts import SPELLINGS

each_spelling = pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)


def spelled(shown):
    """Without the marks that keep it from acting on its neighbours."""
    return shown.replace("\u200e", "").replace("\u200b", "")


@each_spelling
def test_text_is_shown_as_it_is_spelled(text):
    assert spelled(safe_text(text, 40)) == text


@each_spelling
def test_text_is_cut_and_wrapped_between_graphemes_and_to_the_cell(text):
    line, whole = [Run(safe_text(text * 3, 99)), Run("|")], {*graphemes(text * 3), *"…| "}
    for width in range(2, 30):
        short, fitted = safe_text(text * 3, width), fit(line, width)
        assert reach(short) <= width
        assert sum(cell_len(run.text) for run in fitted) == width_of(fitted) == width
        assert len(to_ascii(text_of(fitted))) == width
        rows = [spelled(text_of(row)) for row in wrap(line, width)]
        for piece in (spelled(short), spelled(text_of(fitted)), *rows):
            assert set(graphemes(piece)) <= whole
        assert "".join(rows).replace(" ", "") == (text * 3).replace(" ", "") + "|"


@each_spelling
@pytest.mark.parametrize("after", ["{pad}│ 5", "{pad}\x1b[0m\x1b[31m  5"])
def test_a_terminal_that_measures_differently_keeps_its_columns(text, after):
    name = safe_text(text, 30)
    row = f"\x1b[1m> {name}" + after.format(pad=" " * (32 - cell_len(name)))
    screen = pyte.Screen(50, 2)
    # This terminal stops drawing at a joiner, as well as counting in its own way.
    pyte.Stream(screen).feed("x" * 50 + pinned(f"\x1b[1;4H{row}\n\x1b[2;4H{row}"))
    for y in range(2):
        assert screen.buffer[y][39].data == "5"
    assert [x for x in range(40) if screen.buffer[0][x].data == "x"] == [0, 1, 2]


def test_a_repaint_without_such_text_is_sent_as_it_is():
    output = "\x1b[1;1H\x1b[1m★ Zoé 李 Иван │\x1b[0m"
    assert pinned(output) is output


def test_in_ascii_other_scripts_are_written_in_latin_letters():
    set_simplifier(to_ascii)
    assert safe_text("Привет, 李明! Straße", 40) == "Privet, LiMing! Strasse"
