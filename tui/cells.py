"""Text on whose width terminals disagree: emoji, and the scripts that join or stack their letters.

One terminal draws a family emoji in two cells and another in eight, and none tells. So such text is
given room for the widest reading, and after it the cursor is sent to where it should be.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len

from ..net.protocol.text import graphemes

_DISPUTED = re.compile(
    "[\u0590-\u1cff\u200c\u200d\u20e3\ua800-\uabff\ufe00-\ufe0f\U00010000-\U000e01ef]"
)
_ROW_START = re.compile(r"\x1b\[\d+;(\d+)H")
_COLOURS = re.compile(r"(\x1b\[[\d;]*m)")
_STYLED = r"(?:\x1b\[[\d;]*m)*"
# Text may run on into a gap, but not into a frame, a scroll bar or the next row.
_STRETCH_END = re.compile(rf"(?: {_STYLED}){{2,}}|(?: {_STYLED})?(?=[\u2500-\u259f\n]|\Z)")


def reach(text: str) -> int:
    """The most cells that a terminal may take for it."""
    return sum(map(_reach, graphemes(text))) if _DISPUTED.search(text) else cell_len(text)


def head(text: str, width: int) -> str:
    """As many whole graphemes from its start as `reach` no further."""
    return "".join(_within(graphemes(text), width))


def tail(text: str, width: int) -> str:
    """Likewise, from its end."""
    return "".join(reversed(_within(reversed(graphemes(text)), width)))


def chopped(text: str, width: int) -> list[str]:
    """In pieces of at most that `reach`, unless one grapheme alone has more."""
    pieces, room = [""], width
    for grapheme in graphemes(text):
        if _reach(grapheme) > room and pieces[-1]:
            pieces.append("")
            room = width
        pieces[-1] += grapheme
        room -= _reach(grapheme)
    return pieces


def pinned(output: str) -> str:
    """A repaint in which disputed text cannot shift what follows it on its row."""
    if not _DISPUTED.search(output):
        return output
    starts = list(_ROW_START.finditer(output))
    ends = [*(start.start() for start in starts), len(output)]
    rows = (
        start[0] + _pinned_row(output[start.end() : end], int(start[1]))
        for start, end in zip(starts, ends[1:], strict=True)
    )
    return output[: ends[0]] + "".join(rows)


def _pinned_row(row: str, column: int) -> str:
    done = ""
    while found := _DISPUTED.search(row):
        # From the change of colours before it, so that its letter and its colours come with it.
        start = max(row.rfind("\x1b[", 0, found.start()), 0)
        end = _STRETCH_END.search(row, found.end())
        assert end  # at the end of the row, if not before
        column += cell_len(_COLOURS.sub("", row[:start]))
        pieces = _COLOURS.split(row[start : end.end()])
        # Blanks first, since the text may take fewer cells than it was given.
        pieces[::2] = [" " * cell_len(text) for text in pieces[::2]]
        after = column + sum(map(len, pieces[::2]))
        text = row[start : end.start()] + end[0].replace(" ", "")
        done += f"{row[:start]}{''.join(pieces)}\x1b[{column}G{text}\x1b[{after}G"
        row, column = row[end.end() :], after
    return done + row


def _within(pieces: Iterable[str], width: int) -> list[str]:
    kept = []
    for grapheme in pieces:
        width -= _reach(grapheme)
        if width < 0:
            break
        kept.append(grapheme)
    return kept


@lru_cache(maxsize=4096)
def _reach(grapheme: str) -> int:
    return max(cell_len(grapheme), sum(map(_cells_alone, grapheme)))


def _cells_alone(character: str) -> int:
    """In a terminal that knows nothing of graphemes."""
    return {"Mc": 1, "Sk": 2 * (character > "\uffff")}.get(
        unicodedata.category(character)
    ) or cell_len(character)
