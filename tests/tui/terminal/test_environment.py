import pytest

from istanbul.tui.i18n import first_spoken, locales_in
from istanbul.tui.terminal.charset import Charset
from istanbul.tui.terminal.environment import colour_depth, is_dumb, traits_in


def variables(line):
    return dict(word.split("=") for word in line.split())


@pytest.mark.parametrize(
    ("line", "depth"),
    [
        ("TERM=xterm", "standard"),
        ("TERM=xterm-16color", "standard"),
        ("TERM=screen.xterm-256color", "256"),
        ("TERM=xterm-direct", "truecolor"),
        ("TERM=xterm-kitty", "truecolor"),
        ("TERM=xterm COLORTERM=24bit", "truecolor"),
        ("TERM=xterm-256color COLORTERM=yes", "256"),
        ("TERM=linux COLORTERM=truecolor", "standard"),
        ("TERM=screen-256color COLORTERM=truecolor STY=1.pts", "256"),
        ("TERM=vt100", None),
        ("TERM=xterm-mono", None),
        ("TERM=xterm NO_COLOR=0", None),
        ("TERM=xterm NO_COLOR=", "standard"),
        ("TERM=xterm NO_COLOR=1 FORCE_COLOR=1", None),
        ("TERM=vt100 FORCE_COLOR=1", "standard"),
        ("TERM=vt100 FORCE_COLOR=", None),
        ("TERM=xterm FORCE_COLOR=3", "truecolor"),
        ("TERM=xterm-256color FORCE_COLOR=1", "256"),
        ("TERM=xterm FORCE_COLOR=0", None),
        ("TERM=xterm CLICOLOR=0", None),
        ("TERM=xterm CLICOLOR=0 CLICOLOR_FORCE=1", "standard"),
        ("TERM=vt100 CLICOLOR=1 CLICOLOR_FORCE=0", None),
    ],
)
def test_each_colour_variable_means_what_its_convention_says(line, depth):
    assert colour_depth(variables(line)) == depth


def test_tty_compatible_has_the_last_word_on_a_dumb_terminal():
    lines = ("", "TERM=dumb", "TERM=dumb TTY_COMPATIBLE=1", "TERM=xterm TTY_COMPATIBLE=0")
    assert [is_dumb(variables(line)) for line in lines] == [False, True, False, True]


@pytest.mark.parametrize(
    ("line", "encoding", "needs_ascii"),
    [
        ("", "utf-8", False),
        ("LANG=C.utf8", "utf-8", False),
        ("LANG=C LC_CTYPE=UTF-8", "utf-8", False),
        ("LANG=C", "ascii", True),
        ("LANG=fr_FR.UTF-8 LC_ALL=POSIX", "ascii", True),
        ("LANG=fr_FR.UTF-8 LC_ALL= LC_MESSAGES=C", "utf-8", False),
        ("LANG=fr_FR.UTF-8 LC_CTYPE=fr_FR.ISO8859-15@euro", "iso8859-15", True),
        ("LANG=fr_FR", "iso8859-1", True),
        ("LANG=fr_FR.iso88591", "iso8859-1", True),
        ("LANG=ru_RU.koi8r", "koi8-r", True),
        ("LANG=ja_JP.eucJP", "euc_jp", True),
        ("LANG=x.unicode_escape", "ascii", True),
        ("LANG=zh_CN.UTF-8", "utf-8", True),
        ("LANG=kok_IN.UTF-8", "utf-8", False),
        ("TERM=linux", "utf-8", True),
        ("TERM=vt220", "utf-8", True),
        ("TERM=vte-256color", "utf-8", False),
    ],
)
def test_the_locale_and_term_say_which_characters_can_be_shown(line, encoding, needs_ascii):
    charset = Charset.guessed(traits_in(variables(line)))
    assert (charset.encoding, charset.needs_ascii) == (encoding, needs_ascii)


@pytest.mark.parametrize(
    ("charset", "shown"),
    [
        (Charset("ascii"), "@ e ? ????"),
        (Charset("koi8-r"), "@ e Ж ????"),
        (Charset("euc_jp"), "@ e ? 東京"),
        (Charset().measured([1, 2, 2, 2]), "@ e ? 東京"),
        (Charset().measured([1, 2, 1, 1]), "@ e Ж 東京"),
        (Charset().measured([2, 1, 1, 2]), "@ e ? ????"),
    ],
)
def test_falling_back_spares_the_letters_that_the_terminal_shows_in_their_cells(charset, shown):
    assert charset.needs_ascii and charset.simplified("● é Ж 東京") == shown


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("LANG=fr_FR LC_CTYPE=en_GB", "fr"),
        ("LANG=en_GB LC_MESSAGES=fr_CA", "fr"),
        ("LC_MESSAGES=fr_CA LC_ALL=en_GB", "en"),
        ("LC_ALL=en_GB LANGUAGE=de:fr:en", "fr"),
        ("LC_ALL=C LANG=fr_FR LANGUAGE=fr", "en"),
        ("LC_ALL= LANGUAGE= LANG=fr_FR", "fr"),
    ],
)
def test_the_language_follows_gettexts_order(line, code):
    assert first_spoken(locales_in(variables(line))) == code
