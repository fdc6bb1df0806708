"""Where each part of the board screen goes, for a terminal's size and a number of players."""

from functools import lru_cache
from typing import NamedTuple

from ....core.components import PAYOUTS
from ....core.layouts import SIDE


class Size(NamedTuple):
    width: int
    height: int


class Region(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height


FULL, UPRIGHT, LOW = Size(80, 21), Size(44, 36), Size(90, 18)  # the least for each layout

_NARROWEST_PANEL, _WIDEST_PANEL = 24, 52
_LARGEST_TILE = Size(30, 9)
_SHORTEST_TILE = 3
_FRAMED_TILE = Size(20, 7)
_TALLEST_PLAIN_TILE = 5
_LOG_ROWS = 4  # under a small board, before any tile grows
_PANEL_ROWS = 21  # beside a large one, before the log
_NARROWEST_TILE = UPRIGHT.width // SIDE
_BAR_ROWS = 2  # of a compact screen
_COLUMN_ROWS = 16  # under an upright board, before any tile grows
_NARROWEST_COLUMN, _WIDEST_COLUMN = 46, 64  # beside the board
_CELL_ASPECT = 2.25


class Plan(NamedTuple):
    tile_width: int
    tile_heights: tuple[int, ...]  # for each row of the board
    framed: bool  # there is room for borders, pictures and headings
    regions: dict[str, Region]  # by the id of the part
    compact: bool = False  # the panel is a column that also holds the hand and the log


@lru_cache(maxsize=8)
def plan_for(
    window: tuple[int, int], players: int, layout: tuple[int, ...], touch: bool = False
) -> Plan | None:
    """None if the terminal is too small."""
    size = Size(*window)
    full, upright, low = (
        size.width >= least.width and size.height >= least.height for least in (FULL, UPRIGHT, LOW)
    )
    if full and not touch:
        return _full_plan(size, players, layout)
    if upright and not (low and size.width > size.height * _CELL_ASPECT):
        return _upright_plan(size, players)
    return _low_plan(size, players) if low or full else None


def _upright_plan(size: Size, players: int) -> Plan:
    tile_width = min(size.width // SIDE, _LARGEST_TILE.width)
    rows = size.height - 1 - players - _BAR_ROWS
    height, framed = _tile_height(tile_width, min(rows - _COLUMN_ROWS, rows // 2))
    width = SIDE * tile_width
    board = Region((size.width - width) // 2, 1, width, SIDE * height)
    seats = Region(board.x, board.bottom, width, players + framed)
    keys = Region(0, size.height - _BAR_ROWS, size.width, _BAR_ROWS)
    regions = {
        "banner": Region(0, 0, size.width, 1),
        "board": board,
        "players": seats,
        "panel": Region(board.x, seats.bottom, width, keys.y - seats.bottom),
        "keys": keys,
    }
    return Plan(tile_width, (height,) * SIDE, framed, regions, compact=True)


def _low_plan(size: Size, players: int) -> Plan:
    column = min(max(size.width * 3 // 8, _NARROWEST_COLUMN), _WIDEST_COLUMN)
    tile_width = min(max((size.width - column) // SIDE, _NARROWEST_TILE), _LARGEST_TILE.width)
    height, framed = _tile_height(tile_width, size.height - 1 - players)
    board = Region(0, 1, SIDE * tile_width, SIDE * height)
    seats = Region(0, board.bottom, board.width - 1, players + framed)
    keys = Region(board.right, size.height - _BAR_ROWS, size.width - board.right, _BAR_ROWS)
    regions = {
        "banner": Region(0, 0, size.width, 1),
        "board": board,
        "players": seats,
        "panel": Region(keys.x, 1, keys.width, keys.y - 1),
        "keys": keys,
    }
    if seats.bottom < size.height:
        regions["legend"] = Region(0, seats.bottom, seats.width, size.height - seats.bottom)
    return Plan(tile_width, (height,) * SIDE, framed, regions, compact=True)


def _tile_height(width: int, room: int) -> tuple[int, bool]:
    """And whether it is framed, which takes one more row for the players' headings."""
    framed_height = min((room - 1) // SIDE, _LARGEST_TILE.height)
    if width >= _FRAMED_TILE.width and framed_height >= _FRAMED_TILE.height:
        return framed_height, True
    return min(max(room // SIDE, _SHORTEST_TILE), _TALLEST_PLAIN_TILE), False


def _full_plan(size: Size, players: int, layout: tuple[int, ...]) -> Plan:
    panel = min(max(size.width * 3 // 10, _NARROWEST_PANEL), _WIDEST_PANEL)
    tile_width = min((size.width - panel) // SIDE, _LARGEST_TILE.width)
    board_width = SIDE * tile_width
    panel = min(size.width - board_width, _WIDEST_PANEL)
    left, width = (size.width - board_width - panel) // 2, board_width + panel
    rows = size.height - 2  # between the banner and the keys
    tallest = min((rows - players - 2) // SIDE, _LARGEST_TILE.height)
    framed = tile_width >= _FRAMED_TILE.width and tallest >= _FRAMED_TILE.height
    heights = (
        (tallest,) * SIDE if framed else _plain_heights(rows - players - 1 - _LOG_ROWS, layout)
    )

    board = Region(left, 1, board_width, sum(heights))
    seats = Region(left, board.bottom, board_width, players + framed)
    hand = Region(left, seats.bottom, board_width, rows + 1 - seats.bottom if framed else 1)
    if framed:
        choices = Region(board.right, 1, panel, max(_PANEL_ROWS, rows // 2))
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
    return Plan(tile_width, heights, framed, regions)


def _plain_heights(room: int, layout: tuple[int, ...]) -> tuple[int, ...]:
    """With a few lines to spare, the rows that have a Market get one each, for its payouts."""
    height = min(max(room // SIDE, _SHORTEST_TILE), _TALLEST_PLAIN_TILE)
    markets = {layout.index(market) // SIDE for market in PAYOUTS}
    spare = height == _SHORTEST_TILE and room >= SIDE * height + len(markets)
    return tuple(height + (spare and row in markets) for row in range(SIDE))
