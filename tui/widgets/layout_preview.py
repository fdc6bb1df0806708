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
    tile_width = max((width + 1) // SIDE - 1, 2)
    lines: list[Content] = []
    for start in range(0, len(layout), SIDE):
        tiles = [_tile(place, tile_width, pictures) for place in layout[start : start + SIDE]]
        lines += [*(Content(" ").join(row) for row in zip(*tiles, strict=True)), Content()]
    return lines[:-1]


def _tile(place: int, width: int, with_picture: bool) -> list[Content]:
    name = place_short_name(place)
    if with_picture and width >= _ROOMY:
        rows = [*map(Content, picture(place)), plain(name, "bold")]
    else:
        words = wrapped(name, width) if " " in name else [Content(name)]
        rows = [*(plain(word, "bold") for word in words), Content()][:_NAME_ROWS]
    ink = place_ink(place)
    style = f"${ink} on ${ink} 14%"
    return [plain(centred(row, width), style) for row in rows]
