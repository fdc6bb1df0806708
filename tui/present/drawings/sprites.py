"""Small drawings of two dots to a cell, and how they are laid over lines that are already drawn."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from ..text import Line, Run


class Cell(NamedTuple):
    """The colours of its two dots, or else a character and its style. Empty is see-through."""

    top: str = ""
    bottom: str = ""
    character: str = ""
    style: str = ""


Sprite = tuple[tuple[Cell, ...], ...]  # by row; all are as long

CLEAR = Cell()

_cell = lru_cache(maxsize=256)(Cell)  # so that sprites share theirs


def dotted(dots: Sequence[str], colours: Mapping[str, str]) -> Sprite:
    """From an even number of rows, in which a character stands for a colour, or for none."""
    return tuple(
        tuple(
            _cell(colours.get(top, ""), colours.get(bottom, ""))
            for top, bottom in zip(upper, lower, strict=True)
        )
        for upper, lower in zip(dots[::2], dots[1::2], strict=True)
    )


def lettered(text: str, style: str) -> Sprite:
    return (tuple(Cell(character=character, style=style) for character in text),)


def abreast(*sprites: Sprite) -> Sprite:
    """Standing on the same floor."""
    height = max(map(len, sprites))
    padded = [((CLEAR,) * len(each[0]),) * (height - len(each)) + each for each in sprites]
    return tuple(sum(rows, ()) for rows in zip(*padded, strict=True))


def painted(cells: Sequence[Cell], paper: str) -> Line:
    """Dots on that paper, in few runs, since each change of colour is sent to the terminal."""
    line: Line = []
    ink, back = "", paper
    for cell in cells:
        top, bottom = cell.top or paper, cell.bottom or paper
        if not {top, bottom} <= {ink, back}:
            colours = sorted(dict.fromkeys((top, bottom)), key=lambda colour: colour != back)
            ink, back = colours[-1], colours[0] if colours[1:] else back
        block = " ▄▀█"[2 * (top == ink) + (bottom == ink)]
        style = intern(f"edge-{ink or paper} on-{back}")
        if line and line[-1].style == style:
            block = line.pop().text + block
        line.append(Run(block, style))
    return line


def stamp(lines: list[Line], sprite: Sprite, x: int, y: int, *, coloured: bool = True) -> None:
    """Replaces the lines that it covers, whose characters must all be one cell wide.

    The mouse goes on meaning what it did. Unless `coloured`, only the outline can be seen.
    """
    for row, cells in enumerate(sprite, y):
        if 0 <= row < len(lines):
            lines[row] = _stamped(lines[row], cells, x, coloured)


def _stamped(line: Line, cells: Sequence[Cell], x: int, coloured: bool) -> Line:
    result: Line = []
    end = 0
    for run in line:
        start, end = end, end + len(run.text)
        first, last = max(x, start), min(x + len(cells), end)
        if first >= last:
            result.append(run)
            continue
        parts = [
            (run.text[: first - start], run.style),
            *(
                _mixed(run.text[at - start], run.style, cells[at - x], coloured)
                for at in range(first, last)
            ),
            (run.text[last - start :], run.style),
        ]
        for text, style in parts:
            if result and result[-1][1:] == (style, run.target):
                result[-1] = Run(result[-1].text + text, style, run.target)
            elif text:
                result.append(Run(text, style, run.target))
    return result


@lru_cache(maxsize=512)
def _mixed(character: str, style: str, cell: Cell, coloured: bool) -> tuple[str, str]:
    """What a character and its style become under this cell."""
    if cell == CLEAR:
        return character, style
    words = style.split()[::-1]
    paper = next((word[3:] for word in words if word.startswith("on-")), "background")
    if cell.character:
        return cell.character, f"on-{paper} {cell.style}"
    ink = next((word[5:] for word in words if word.startswith("edge-")), paper)
    top = cell.top or (ink if character in "▀█" else paper)
    bottom = cell.bottom or (ink if character in "▄█" else paper)
    if top == bottom or (cell.top and cell.bottom and not coloured):
        return "█", f"edge-{top} on-{top}"  # the paper fills the seams that some fonts leave
    if cell.top:
        return "▀", f"edge-{top} on-{bottom}"
    return "▄", f"edge-{bottom} on-{top}"
