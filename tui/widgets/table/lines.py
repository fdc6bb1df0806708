"""Styled text as plain data, and the few things a table does with it: fit, wrap and colour."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from ...symbols import GLYPH_ROLES, seat_role
from ...words.people import MENTIONS


class Run(NamedTuple):
    """A stretch of text. Its style is a list of words, of which the later ones win.

    A word is an attribute (`bold`), a colour role (`ruby`), or a background (`on-panel`).
    `ruby/30` is 30% of the way from the screen's background to that colour.
    """

    text: str
    style: str = ""
    target: Hashable = None  # what the mouse means here


Line = list[Run]

_SPECIAL = re.compile(f"([{''.join(GLYPH_ROLES)}{MENTIONS}])")
_WORDS = re.compile("( )")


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
            cut = run._replace(text=set_cell_size(run.text, room) + "…")
            return [*kept, cut] if width > 0 else []
        kept.append(run)
        room -= cell_len(run.text)
    return kept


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
    if width_of(line) <= width:
        return [line]
    rows: list[Line] = [[]]
    used = 0
    for word in _words(line, max(2, width - indent)):
        size = width_of(word)
        if used and used + 1 + size > width:
            rows.append([Run(" " * indent), *word])
            used = indent + size
        else:
            rows[-1] += [Run(" ", rows[-1][-1].style), *word] if used else word
            used += size + bool(used)
    return rows


def _words(line: Line, longest: int) -> list[Line]:
    words: list[Line] = [[]]
    for run in line:
        for piece in filter(None, _WORDS.split(run.text)):
            if piece == " ":
                words.append([])
                continue
            for part in chop_cells(piece, longest) if cell_len(piece) > longest else [piece]:
                if width_of(words[-1]) + cell_len(part) > longest:
                    words.append([])
                words[-1].append(run._replace(text=part))
    return [word for word in words if word]
