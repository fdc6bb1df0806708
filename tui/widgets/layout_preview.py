"""The board's sixteen Places by name, as a layout would arrange them."""

from collections.abc import Sequence

from textual.content import Content

from ...core.layouts import SIDE
from ..words.names import place_short_name
from .drawing import centred, plain, wrapped
from .table.pictures import picture, place_ink

_NAME_ROWS = 2
_ROOMY = 13  # cells that a tile needs for any name on one line


def layout_preview(layout: Sequence[int], width: int, *, pictures: bool) -> list[Content]:
    widths = _column_widths(layout, width - (SIDE - 1))
    pictures = pictures and min(widths) >= _ROOMY
    lines: list[Content] = []
    for start in range(0, len(layout), SIDE):
        tiles = [
            _tile(place, room, pictures)
            for place, room in zip(layout[start:], widths, strict=False)
        ]
        lines += [*(Content(" ").join(row) for row in zip(*tiles, strict=True)), Content()]
    return lines[:-1]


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


def _tile(place: int, width: int, with_picture: bool) -> list[Content]:
    name = place_short_name(place)
    if with_picture:
        rows = [*map(Content, picture(place)), plain(name, "bold")]
    else:
        words = wrapped(name, width) if " " in name else [Content(name)]
        rows = [*(plain(word, "bold") for word in words), Content()][:_NAME_ROWS]
    ink = place_ink(place)
    style = f"${ink} on ${ink} 14%"
    return [plain(centred(row, width), style) for row in rows]
