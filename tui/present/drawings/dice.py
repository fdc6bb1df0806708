"""The latest roll as two dice, as large as their tray allows, with what it was for."""

from collections.abc import Sequence
from functools import lru_cache

from ..rolls import Roll
from ..text import Line, Run, centred, fit, styled
from .pieces import Medium
from .sprites import Cell, Sprite, dotted, stamp

SMALL_DICE, LARGE_DICE = 3, 5  # rows

_PIPS = {
    1: "... .o. ...",
    2: "..o ... o..",
    3: "..o .o. o..",
    4: "o.o ... o.o",
    5: "o.o .o. o.o",
    6: "o.o o.o o.o",
}
_RIM = "+########+"
_BESIDE = 44  # cells that large dice need to have their words beside them
_TUMBLES = ((2, 5), (6, 3), (1, 4), (5, 2), (3, 6), (4, 1))


def draw_dice(
    roll: Roll | None,
    names: Sequence[str],
    size: tuple[int, int],
    medium: Medium,
    tumble: int | None = None,
) -> list[Line]:
    """`tumble` counts the turns of dice that are still rolling."""
    return _tray(roll, tuple(names), *size, medium, tumble) if roll else []


@lru_cache(maxsize=2)
def _tray(
    roll: Roll, names: tuple[str, ...], width: int, height: int, medium: Medium, tumble: int | None
) -> list[Line]:
    settled = tumble is None
    faces = roll.faces if tumble is None else _TUMBLES[tumble % len(_TUMBLES)]
    colour = "foreground" if settled and roll.is_recent else "muted"
    large = height >= LARGE_DICE
    dice = [_die(face, colour, large, medium) for face in faces]
    rows, across = len(dice[0]), len(dice[0][0]) + 1 + large
    words = [
        styled(roll.purpose, "" if roll.is_recent else "muted", names),
        styled(roll.outcome * settled, "bold" if roll.is_recent else "muted"),
    ]
    lines = [[Run(" " * width)] for _row in range(height)]
    if large and width < _BESIDE:
        x, y = (width - 2 * across + 2) // 2, (height - rows - 1) // 2
        lines[y + rows : y + rows + 2] = (centred(line, width) for line in words)
    else:
        x, y = 1, (height - rows) // 2
        left = x + 2 * across
        for row, line in enumerate(words, y + (rows - 2) // 2):
            lines[row] = [Run(" " * left), *fit(line, width - left)]
    for number, die in enumerate(dice):
        stamp(lines, die, x + number * across, y, coloured=medium is Medium.COLOUR)
    return lines


def _die(face: int, colour: str, large: bool, medium: Medium) -> Sprite:
    """Its pips are holes, so that it needs only one colour."""
    pips = _PIPS[face].split()
    if large and medium is not Medium.ASCII:
        rows = ["#" + "".join("..#" if pip == "o" else "###" for pip in row) for row in pips]
        dots = [dot for row in rows for dot in (row, row, "#" * 10)]
        return dotted([_RIM, *dots[:-1], _RIM], {"#": colour, "+": f"{colour}/55"})
    typed = [f" {' '.join(row)} ".replace(".", " ") for row in pips]
    if large:
        typed = [" " * 11, *(f"  {row}  " for row in typed), " " * 11]
    pip = "O" if medium is Medium.ASCII else "●"
    style = f"bold reverse {colour}"
    return tuple(
        tuple(Cell("", "", sign, style) for sign in row.replace("o", pip)) for row in typed
    )
