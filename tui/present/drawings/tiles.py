"""Things for a finger to tap: slabs of colour, with a gap between each and the next."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ...device import TAP_COLUMNS
from ..text import Line, Run, centred, fit, joined, plain, under, width_of


class Face(NamedTuple):
    """A button, as it is drawn."""

    label: str
    target: Hashable
    lit: bool = False


def tile(
    lines: Sequence[Line], width: int, paper: str, target: Hashable, *, roomy: bool
) -> list[Line]:
    """One row taller than its lines, or two if `roomy`. Its edges are part of its target."""
    face = [under(fit(line, width), f"on-{paper}", target) for line in lines]
    if not roomy:
        return [*face, [Run("▀" * width, f"edge-{paper}", target)]]
    foot = Run("▂" * width, f"edge-background on-{paper}", target)
    return [[Run("▆" * width, f"edge-{paper}", target)], *face, [foot]]


def side_by_side(tiles: Sequence[Sequence[Line]], gap: str = " ") -> list[Line]:
    return [joined(row, gap) for row in zip(*tiles, strict=True)]


def button_tiles(faces: Sequence[Face], width: int, *, roomy: bool) -> list[Line]:
    """They share the width, in as few rows as hold them."""
    lines: list[Line] = []
    for row in _rows(faces, width):
        widths = [_least(face) for face in row]
        for _cell in range(width - sum(widths) - len(row) + 1):
            widths[widths.index(min(widths))] += 1
        tiles = [_button(face, room, roomy) for face, room in zip(row, widths, strict=True)]
        lines += side_by_side(tiles)
    return lines


def _button(face: Face, width: int, roomy: bool) -> list[Line]:
    label = plain(face.label, "bold background" if face.lit else "bold foreground")
    paper = "primary" if face.lit else "panel"
    return tile([centred(label, width)], width, paper, face.target, roomy=roomy)


def _least(face: Face) -> int:
    return max(width_of(plain(face.label)) + 2, TAP_COLUMNS)


def _rows(faces: Sequence[Face], width: int) -> list[Sequence[Face]]:
    for each in range(len(faces), 0, -1):
        count = -(-len(faces) // each)
        even = -(-len(faces) // count)
        rows = [faces[start : start + even] for start in range(0, len(faces), even)]
        if each == 1 or all(sum(map(_least, row)) + len(row) - 1 <= width for row in rows):
            return rows
    return []
