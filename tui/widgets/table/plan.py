"""Where each part of the table goes, for a terminal's size and a number of players."""

from dataclasses import dataclass
from functools import lru_cache

from textual.geometry import Region, Size, clamp

from ...choices.cursor import SIDE

SMALLEST = Size(80, 21)

_NARROWEST_PANEL, _WIDEST_PANEL = 24, 52
_LARGEST_TILE = Size(30, 9)
_SHORTEST_TILE = 3
_FRAMED_TILE = Size(20, 7)
_TALLEST_PLAIN_TILE = 5


@dataclass(frozen=True)
class Plan:
    tile: Size
    framed: bool  # there is room for borders, pictures and headings
    regions: dict[str, Region]  # by the id of the part


@lru_cache(maxsize=8)
def plan_for(size: Size, players: int, log_rows: int) -> Plan | None:
    """None if the terminal is too small."""
    if size.width < SMALLEST.width or size.height < SMALLEST.height:
        return None
    panel = clamp(size.width * 3 // 10, _NARROWEST_PANEL, _WIDEST_PANEL)
    tile_width = min((size.width - panel) // SIDE, _LARGEST_TILE.width)
    board_width = SIDE * tile_width
    panel = min(size.width - board_width, _WIDEST_PANEL)
    left, width = (size.width - board_width - panel) // 2, board_width + panel
    rows = size.height - 2  # between the banner and the keys
    tile_height = min((rows - players - 2) // SIDE, _LARGEST_TILE.height)
    framed = tile_width >= _FRAMED_TILE.width and tile_height >= _FRAMED_TILE.height
    if not framed:
        tile_height = (rows - players - 1 - log_rows) // SIDE
        tile_height = clamp(tile_height, _SHORTEST_TILE, _TALLEST_PLAIN_TILE)

    board = Region(left, 1, board_width, SIDE * tile_height)
    seats = Region(left, board.bottom, board_width, players + framed)
    hand_rows = rows + 1 - seats.bottom if framed else 1
    hand = Region(left, seats.bottom, board_width, hand_rows)
    if framed:
        choices = Region(board.right, 1, panel, max(21, rows // 2))
        log = Region(board.right, choices.bottom, panel, rows - choices.height)
    else:
        choices = Region(board.right, 1, panel, hand.bottom - 1)
        log = Region(left, hand.bottom, width, rows + 1 - hand.bottom)
    regions = {
        "banner": Region(0, 0, size.width, 1),
        "board": board,
        "players": seats,
        "hand": hand,
        "panel": choices,
        "log": log,
        "keys": Region(0, size.height - 1, size.width, 1),
    }
    return Plan(Size(tile_width, tile_height), framed, regions)
