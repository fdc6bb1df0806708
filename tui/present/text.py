"""Styled text as plain data, and all that is done to it: fit, wrap and colour.

A string is always taken as it is, never as markup.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from ..cells import chopped, head, reach
from ..symbols import GLYPH_ROLES, seat_role
from .user_text import MENTIONS, isolated


class Run(NamedTuple):
    """A stretch of text. Its style is a list of words, of which the later ones win.

    A word is an attribute (`bold`), a colour role (`ruby`), or a background (`on-panel`).
    `ruby/30` is 30% of the way from the screen's background to that colour. `edge-panel` is
    for block characters, which it fills with the colour that `on-panel` would have.
    """

    text: str
    style: str = ""
    target: Hashable = None  # what the mouse means here


Line = list[Run]
Text = str | Line

NO_BREAK = "\u00a0"

_NARROWEST_COLUMN = 30  # cells
_SPECIAL = re.compile(f"([{''.join(GLYPH_ROLES)}{MENTIONS}])")
_SPACES = re.compile("( +)")


def plain(text: Text, style: str = "") -> Line:
    """With `style` beneath any that it has."""
    if isinstance(text, str):
        return [Run(text, style)] if text else []
    return under(text, style) if style else text


def styled(text: str, style: str = "", names: Sequence[str] = ()) -> Line:
    """The game's own text, with each glyph in its colour and each mention as a name."""
    line = []
    for piece in filter(None, _SPECIAL.split(text)):
        if piece in GLYPH_ROLES:
            line.append(Run(piece, f"{style} {GLYPH_ROLES[piece]}"))
        elif piece in MENTIONS:
            seat = MENTIONS.index(piece)
            line.append(Run(names[seat], f"{style} bold {seat_role(seat)}"))
        else:
            line.append(Run(piece, style))
    return line


def width_of(line: Line) -> int:
    return cell_len(text_of(line))


def text_of(line: Line) -> str:
    return "".join([run.text for run in line])


def fit(line: Line, width: int) -> Line:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, Run(" " * spare)] if spare else line
    kept: Line = []
    room = width - 1
    for run in line:
        if cell_len(run.text) > room:
            start = head(run.text, room)
            cut = run._replace(text=isolated(start) + " " * (room - cell_len(start)) + "…")
            return [*kept, cut] if width > 0 else []
        kept.append(run)
        room -= cell_len(run.text)
    return kept


def indented(line: Line, cells: int) -> Line:
    return [Run(" " * cells), *line] if cells > 0 else line


def centred(text: Text, width: int) -> Line:
    line = plain(text)
    return fit(indented(line, (width - width_of(line)) // 2), width)


def spread(left: Line, right: Line, width: int) -> Line:
    """`right` against the right edge, and what fits of `left` before it."""
    room = width - width_of(right)
    return [*fit(left, room), *right] if room >= 0 else fit(right, width)


def under(line: Line, style: str = "", target: Hashable = None) -> Line:
    """The line with a style and a target beneath those that its runs have."""
    return [Run(run.text, f"{style} {run.style}", run.target or target) for run in line]


def over(line: Line, style: str) -> Line:
    """The line with a style that wins over those of its runs."""
    return [Run(run.text, f"{run.style} {style}", run.target) for run in line]


def joined(lines: Iterable[Line], separator: str = " ") -> Line:
    whole: Line = []
    for line in filter(None, lines):
        whole += [Run(separator), *line] if whole else line
    return whole


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Breaks at spaces, and inside a word only if it is wider than a whole line."""
    if _reach_of(line) <= width:
        return [line]
    rows: list[Line] = [[]]
    used = 0
    for gap, word in _words(line, max(2, width - indent)):
        size = _reach_of(word)
        if not used:
            rows[-1], used = word, size
        elif used + gap + size > width:
            rows.append([Run(" " * indent), *word])
            used = indent + size
        else:
            before, after = rows[-1][-1].style, word[0].style
            rows[-1] += [Run(" " * gap, after if before.startswith(after) else before), *word]
            used += gap + size
    return rows


def paragraph(text: Text, width: int) -> list[Line]:
    """Wrapped, and then with plain spaces for no-break ones, so that a command can be copied."""
    parts = map(plain, text.split("\n")) if isinstance(text, str) else [text]
    return [
        [run._replace(text=run.text.replace(NO_BREAK, " ")) for run in row]
        for part in parts
        for row in wrap(part, max(width, 2))
    ]


def hanging(term: Line, text: Text, indent: int, width: int) -> list[Line]:
    """A term, with its text wrapped in a column beside it."""
    first, *rest = paragraph(text, width - indent)
    return [fit(term, indent) + first, *(indented(row, indent) for row in rest)]


def defined(term: Line, text: Text, indent: int, width: int) -> list[Line]:
    """As `hanging`, unless that column would be narrow: then the text goes beneath its term."""
    if width - indent >= _NARROWEST_COLUMN:
        return hanging(term, text, indent, width)
    return [*paragraph(term, width), *(indented(row, 2) for row in paragraph(text, width - 2))]


def target_at(line: Line, x: int) -> Hashable:
    """What the mouse means on this cell."""
    for run in line:
        x -= cell_len(run.text)
        if x < 0:
            return run.target
    return None


def _reach_of(line: Line) -> int:
    return reach(text_of(line))


def _words(line: Line, longest: int) -> list[tuple[int, Line]]:
    """Each with the number of spaces before it."""
    words: list[tuple[int, Line]] = [(0, [])]
    for run in line:
        for piece in filter(None, _SPACES.split(run.text)):
            if piece[0] == " ":
                gap = 0 if words[-1][1] else words.pop()[0]
                words.append((gap + len(piece), []))
                continue
            for part in chopped(piece, longest) if reach(piece) > longest else [piece]:
                if _reach_of(words[-1][1]) + reach(part) > longest:
                    words.append((1, []))
                words[-1][1].append(run._replace(text=part))
    return [(gap, word) for gap, word in words if word]


def unbroken(command: str) -> str:
    return command.replace(" ", NO_BREAK)
