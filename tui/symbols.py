"""The glyph and the colour of every good, piece and seat.

Each thing has a shape or a letter of its own, so colour is never the only cue. Screens are
written with these glyphs alone; `to_ascii` turns a finished line into ASCII of the same width.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from string import ascii_uppercase

from rich.cells import cell_len

GOOD_GLYPHS = {"fabric": "■", "spice": "▲", "fruit": "●", "jewel": "◆", "any": "◇"}
RUBY = "★"
LIRA = "₺"
CARD = "▤"
GOVERNOR = "♛"
SMUGGLER = "♠"
NEUTRAL = "☻"
POINTER = "►"
REACHABLE = "»"
CHANGED = "•"

# The colour that a glyph takes wherever it stands.
GLYPH_ROLES = {
    **{glyph: good for good, glyph in GOOD_GLYPHS.items() if good != "any"},
    RUBY: "ruby",
    LIRA: "lira",
    GOVERNOR: "governor",
    SMUGGLER: "smuggler",
    NEUTRAL: "neutral",
}

# Role: (on a dark theme, on a light one). Stylesheets know each role as a variable, $ruby.
_COLOURS = {
    "fabric": ("#ff7b72", "#c0262d"),
    "spice": ("#6fdc8c", "#14702f"),
    "fruit": ("#ffd84d", "#8f6400"),
    "jewel": ("#6cb6ff", "#0b5cc4"),
    "ruby": ("#ff6b9d", "#c2185b"),
    "lira": ("#e9c46a", "#7d5a00"),
    "governor": ("#d2a8ff", "#7433c4"),
    "smuggler": ("#d5dbe3", "#22262c"),
    "neutral": ("#b4bcc8", "#555d68"),
    "seat-0": ("#4dd9e6", "#006b78"),
    "seat-1": ("#ffa657", "#a84a00"),
    "seat-2": ("#f59bf0", "#a0219a"),
    "seat-3": ("#b5e655", "#456e00"),
    "seat-4": ("#b3b8ff", "#4540c8"),
}

_ASCII = {
    glyph: plain
    for glyphs, plain in {
        "■█▓": "#",
        "▲↑▴": "^",
        "↖↘": "\\",
        "↗↙": "/",
        "●": "@",
        "◆": "%",
        "◇": "?",
        "★✓": "*",
        "•": '"',
        "₺": "$",
        "▤≡": "=",
        "♛": "!",
        "♠≈": "~",
        "☻": "&",
        "►▶▸»→›": ">",
        "◄◀◂«←‹": "<",
        "▼↓▾": "v",
        "×✗": "x",
        "─━═╌╍–—−▔▁": "-",
        "│┃║▏▕▎▊▌▐": "|",
        "┌┐└┘├┤┬┴┼╭╮╰╯┏┓┗┛╔╗╚╝": "+",
        "░▒○·…": ".",
        "▀▄▂▃▅▆▇▉▋▍": " ",
        "‘’": "'",
        "“”": '"',
        "œ": "o",
        "§": "S",
        "¶": "P",
    }.items()
    for glyph in glyphs
}


# "Player 2" is B: such names would all ask for the same initial.
_NUMBERED = {f" {number}": letter for number, letter in enumerate("ABCDE", 1)}


# An emoji or a conjunct, whose width is not the sum of its parts'.
_JOINED = re.compile(".(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.?)+")

Simplifier = Callable[[str], str]

_simplifier: Simplifier | None = None


def simplifier() -> Simplifier | None:
    """What is done to each finished line, such as `to_ascii`. It can change mid-run."""
    return _simplifier


def set_simplifier(simplify: Simplifier | None) -> None:
    global _simplifier
    _simplifier = simplify


def palette(dark: bool) -> dict[str, str]:
    """The colour of each role."""
    return {role: pair[0 if dark else 1] for role, pair in _COLOURS.items()}


def seat_role(seat: int) -> str:
    return f"seat-{seat}"


def seat_letters(names: Sequence[str]) -> list[str]:
    """A different capital for each seat: the name's initial where that is free.

    It marks the seat's merchant. Assistants are the small letter, and family members
    the small letter in brackets.
    """
    order = sorted(range(len(names)), key=names.__getitem__)  # so that a shuffle changes none
    letters = [""] * len(names)
    for seat in order:
        initial = _NUMBERED.get(names[seat][-2:]) or to_ascii(names[seat][:1]).upper()
        if len(initial) == 1 and initial in ascii_uppercase and initial not in letters:
            letters[seat] = initial
    for seat in order:
        letters[seat] = letters[seat] or next(c for c in ascii_uppercase if c not in letters)
    return letters


def good_glyphs(goods: Iterable[str]) -> str:
    return "".join(GOOD_GLYPHS[good] for good in goods)


def to_ascii(text: str) -> str:
    """The same text in ASCII, cell for cell."""
    return text if text.isascii() else "".join(map(_ascii_character, unjoined(text)))


def unjoined(text: str) -> str:
    """With "?" in the cells of whatever could not be replaced one character at a time."""
    return _JOINED.sub(lambda joined: "?" * cell_len(joined[0]), text)


@lru_cache(maxsize=1024)
def _ascii_character(character: str) -> str:
    if character.isascii():
        return character
    width = cell_len(character)
    plain = _ASCII.get(character) or unicodedata.normalize("NFKD", character)[0]
    return (plain if plain.isascii() else "?") * width
