"""Where the parts of the analysis board go: those of a game, with a chart in place of the log."""

from functools import lru_cache

from ....core.layouts import SIDE
from .plan import Plan, Region, Size, plan_for

_FRAMED_TILE = Size(20, 6)
_PLAIN_HEIGHTS = 3, 5  # the least and the most
_GOOD_CHART, _TALLEST_CHART = 7, 14  # rows
_COMPACT_CHART = 4, 8
_WIDE = 100  # columns, from which the chart runs under the panel too


@lru_cache(maxsize=8)
def analysis_plan(
    window: tuple[int, int], players: int, layout: tuple[int, ...], touch: bool
) -> Plan | None:
    """None if the terminal is too small. The chart has a row for each player at least."""
    usual = plan_for(window, players, layout, touch)
    if usual is None:
        return None
    return _compact(usual, players) if usual.compact else _full(usual, Size(*window), players)


def _compact(usual: Plan, players: int) -> Plan:
    regions = dict(usual.regions)
    hand, column = _split(regions["panel"], 1)
    least, most = _COMPACT_CHART
    spare = regions.pop("legend", None)
    if spare and spare.height >= max(least, players):
        chart = spare
    else:
        chart, column = _split(column, max(min(column.height // 3, most), least, players))
    return usual._replace(regions=regions | {"hand": hand, "chart": chart, "panel": column})


def _full(usual: Plan, size: Size, players: int) -> Plan:
    room = size.height - 2 - players - 1 - _GOOD_CHART  # less the bars and the hand
    height = min((room - 1) // SIDE, max(usual.tile_heights[0], _FRAMED_TILE.height))
    framed = usual.tile_width >= _FRAMED_TILE.width and height >= _FRAMED_TILE.height
    if not framed:
        height = min(max(room // SIDE, _PLAIN_HEIGHTS[0]), _PLAIN_HEIGHTS[1])
    left = usual.regions["board"]._replace(height=size.height - 2)
    column = Region(left.right, 1, usual.regions["panel"].width, left.height)
    board, left = _split(left, SIDE * height)
    seats, left = _split(left, players + framed)
    if left.height > players:
        hand, chart = _split(left, max(left.height - _TALLEST_CHART, 1))
    elif left.height == players:
        chart, (column, hand) = left, _split(column, column.height - 1)
    else:
        hand, (column, chart) = left, _split(column, column.height - players)
    if size.width >= _WIDE and chart.x == board.x:
        chart = chart._replace(width=board.width + column.width)
        if hand.x == column.x:
            hand = hand._replace(y=chart.y - 1)
        column = column._replace(height=chart.y - column.y - (hand.x == column.x))
    regions = {name: usual.regions[name] for name in ("banner", "keys")}
    regions |= {"board": board, "players": seats, "hand": hand, "chart": chart, "panel": column}
    return Plan(usual.tile_width, (height,) * SIDE, framed, regions)


def _split(region: Region, rows: int) -> tuple[Region, Region]:
    """So many rows from its top, and the rest."""
    rest = region._replace(y=region.y + rows, height=region.height - rows)
    return region._replace(height=rows), rest
