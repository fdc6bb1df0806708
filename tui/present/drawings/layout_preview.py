"""The board's sixteen Places by name, as a layout would arrange them."""

from collections.abc import Sequence

from ....core.layouts import SIDE
from ..text import Line, centred, paragraph, plain
from ..words.names import place_short_name
from .pictures import picture, place_ink
from .tiles import side_by_side

_NAME_ROWS = 2
_ROOMY = 13  # cells that a tile needs for any name on one line


def layout_preview(layout: Sequence[int], width: int, height: int, *, pictures: bool) -> list[Line]:
    """To fit the height it loses its pictures, then the gaps between its rows, then everything."""
    widths = _column_widths(layout, width - (SIDE - 1))
    for drawn, gap in ((pictures and min(widths) >= _ROOMY, 1), (False, 1), (False, 0)):
        if len(lines := _grid(layout, widths, drawn, gap)) <= height:
            return lines
    return []


def _grid(layout: Sequence[int], widths: list[int], pictures: bool, gap: int) -> list[Line]:
    lines: list[Line] = []
    for start in range(0, len(layout), SIDE):
        tiles = [
            _tile(place, room, pictures)
            for place, room in zip(layout[start:], widths, strict=False)
        ]
        lines += [*[[]] * gap, *side_by_side(tiles)]
    return lines[gap:]


def _column_widths(layout: Sequence[int], room: int) -> list[int]:
    """As even as they can be while each holds its longest word."""
    widths = [
        max(len(word) for place in layout[column::SIDE] for word in place_short_name(place).split())
        for column in range(SIDE)
    ]
    while sum(widths) < room:
        widths[widths.index(min(widths))] += 1
    while sum(widths) > max(room, SIDE):
        widths[widths.index(max(widths))] -= 1
    return widths


def _tile(place: int, width: int, with_picture: bool) -> list[Line]:
    name = place_short_name(place)
    if with_picture:
        rows = [*map(plain, picture(place)), plain(name, "bold")]
    else:
        words = paragraph(name, width) if " " in name else [plain(name)]
        rows = [*(plain(word, "bold") for word in words), []][:_NAME_ROWS]
    ink = place_ink(place)
    style = f"{ink} on-{ink}/14"
    return [plain(centred(row, width), style) for row in rows]
