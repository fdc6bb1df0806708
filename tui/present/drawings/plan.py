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
_LARGEST_TILE = Size(30, 9)  # of a compact screen
_GRANDEST_TILE = Size(60, 18)
_FIGURES_TILE = Size(21, 8)
_SQUAREST = 2.25  # columns of a tile for each of its rows
_SHARED_COLUMN = 36, 48  # the least and the most beside a shared board
_WATCHER_ROWS = 11  # of its panel
_FEWEST_LOG_ROWS = 7
_SEATS_WIDTH = 84  # that the players' rows need, with their headings
PLACARD = Size(24, 6)  # the least for a player of a shared board
_TRAYS = Size(26, 7), Size(46, 5)  # for large dice, with their words under them or beside them
_SMALL_TRAY_ROWS = 3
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
    shared: bool = False  # nobody plays here: it is the board that the whole room looks at
    placards: bool = False  # the players stand side by side, in large

    @property
    def figures(self) -> bool:
        """The tiles have room for pieces that are more than letters."""
        width, height = _FIGURES_TILE
        return self.framed and self.tile_width >= width and self.tile_heights[0] >= height


@lru_cache(maxsize=8)
def plan_for(
    window: tuple[int, int],
    players: int,
    layout: tuple[int, ...],
    touch: bool = False,
    *,
    watching: bool = False,
    poster: int = 0,
) -> Plan | None:
    """None if the terminal is too small. `poster` is the rows that an invitation would like."""
    size = Size(*window)
    full, upright, low = (
        size.width >= least.width and size.height >= least.height for least in (FULL, UPRIGHT, LOW)
    )
    if full and not touch:
        shared = _shared_plan(size, players, poster) if watching else None
        return shared or _framed_plan(size, players) or _plain_plan(size, players, layout)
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


def _plain_plan(size: Size, players: int, layout: tuple[int, ...]) -> Plan:
    tile_width, left, panel = _across(size, _usual_panel(size), _LARGEST_TILE.width)
    heights = _plain_heights(size.height - 2 - players - 1 - _LOG_ROWS, layout)
    board = Region(left, 1, SIDE * tile_width, sum(heights))
    seats = Region(left, board.bottom, board.width, players)
    hand = Region(left, seats.bottom, board.width, 1)
    regions = {
        "board": board,
        "players": seats,
        "hand": hand,
        "panel": Region(board.right, 1, panel, hand.bottom - 1),
        "log": Region(left, hand.bottom, board.width + panel, size.height - 1 - hand.bottom),
    }
    return Plan(tile_width, heights, False, regions | _bars(size))


def _framed_plan(size: Size, players: int) -> Plan | None:
    """None if there is no room for frames, as for the next."""
    tile_width, left, panel = _across(size, _usual_panel(size), _GRANDEST_TILE.width)
    if not (board := _framed_board(size, left, tile_width, players + 2)):
        return None
    regions = _beneath(size, board, players + 1, _SEATS_WIDTH)
    column = Region(board.right, 1, panel, size.height - 2)
    rows = {"panel": max(_PANEL_ROWS, column.height // 2)}
    regions |= _beside(column, rows | ({} if "dice" in regions else {"dice": _SMALL_TRAY_ROWS}))
    return Plan(tile_width, (board.height // SIDE,) * SIDE, True, regions | _bars(size))


def _shared_plan(size: Size, players: int, poster: int) -> Plan | None:
    least, most = _SHARED_COLUMN
    column_width = min(max(size.width // 5, least), most)
    tile_width, left, column_width = _across(size, column_width, _GRANDEST_TILE.width)
    board = _framed_board(size, left, tile_width, PLACARD.height + 1)
    # Not at the cost of the figures.
    least_width, least_height = players * PLACARD.width, SIDE * _FIGURES_TILE.height
    placards = bool(board and board.width >= least_width and board.height >= least_height)
    if not (board := board if placards else _framed_board(size, left, tile_width, players + 2)):
        return None
    if placards:
        regions = _beneath(size, board, PLACARD.height, players * PLACARD.width)
    else:
        regions = _beneath(size, board, players + 1, _SEATS_WIDTH)
    column = Region(board.right, 1, column_width, size.height - 2)
    rows = {"panel": _WATCHER_ROWS} | ({} if "dice" in regions else {"dice": _SMALL_TRAY_ROWS})
    spare = column.height - sum(rows.values()) - _FEWEST_LOG_ROWS
    if poster:
        rows = {"poster": min(poster, spare)} | rows
    else:
        rows["panel"] += spare // 4
    regions |= _beside(column, rows) | _bars(size)
    heights = (board.height // SIDE,) * SIDE
    return Plan(tile_width, heights, True, regions, shared=True, placards=placards)


def _usual_panel(size: Size) -> int:
    return min(max(size.width * 3 // 10, _NARROWEST_PANEL), _WIDEST_PANEL)


def _across(size: Size, panel: int, widest: int) -> tuple[int, int, int]:
    """A tile's width, the margin, and the panel's width with what the board leaves it."""
    tile_width = min((size.width - panel) // SIDE, widest)
    panel = min(size.width - SIDE * tile_width, _WIDEST_PANEL + SIDE - 1)
    return tile_width, (size.width - SIDE * tile_width - panel) // 2, panel


def _framed_board(size: Size, left: int, tile_width: int, kept: int) -> Region | None:
    """As tall as it can be with `kept` rows under it."""
    tallest = min(max(int(tile_width / _SQUAREST), _LARGEST_TILE.height), _GRANDEST_TILE.height)
    height = min((size.height - 2 - kept) // SIDE, tallest)
    fits = tile_width >= _FRAMED_TILE.width and height >= _FRAMED_TILE.height
    return Region(left, 1, SIDE * tile_width, SIDE * height) if fits else None


def _beneath(size: Size, board: Region, rows: int, needed: int) -> dict[str, Region]:
    """The board, the players' `rows` and the hand, and the dice if they leave `needed` cells."""
    room = size.height - 1 - board.bottom
    trays = (tray for tray in _TRAYS if tray.width <= board.width - needed and tray.height <= room)
    tray = next(trays, None)
    seats = Region(board.x, board.bottom, board.width - (tray.width if tray else 0), rows)
    hand = Region(board.x, seats.bottom, seats.width, room - rows)
    regions = {"board": board, "players": seats, "hand": hand}
    if tray:
        regions["dice"] = Region(seats.right, seats.y, tray.width, min(room, tray.height + 1))
    return regions


def _beside(column: Region, rows: dict[str, int]) -> dict[str, Region]:
    """Those parts from the top down, and the log in what is left."""
    regions, y = {}, column.y
    for name, height in (*rows.items(), ("log", column.height - sum(rows.values()))):
        regions[name] = column._replace(y=y, height=height)
        y += height
    return regions


def _bars(size: Size) -> dict[str, Region]:
    return {
        "banner": Region(0, 0, size.width, 1),
        "keys": Region(0, size.height - 1, size.width, 1),
    }


def _plain_heights(room: int, layout: tuple[int, ...]) -> tuple[int, ...]:
    """With a few lines to spare, the rows that have a Market get one each, for its payouts."""
    height = min(max(room // SIDE, _SHORTEST_TILE), _TALLEST_PLAIN_TILE)
    markets = {layout.index(market) // SIDE for market in PAYOUTS}
    spare = height == _SHORTEST_TILE and room >= SIDE * height + len(markets)
    return tuple(height + (spare and row in markets) for row in range(SIDE))
