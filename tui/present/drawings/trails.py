"""Turns drawn on the board: a badge on the Place that each goes to, and arrows along the way."""

from collections.abc import Iterator
from itertools import pairwise

from ....core.layouts import SIDE
from ..text import Line, Run, joined
from .plan import Plan
from .scene import Scene, Trail
from .sprites import Cell, stamp

_ARROWS = {(0, 1): "►", (0, -1): "◄", (1, 0): "↓", (-1, 0): "↑"}
_ROOM_FOR_CHANCES = 2  # badges on a framed tile


def badges(scene: Scene, place: int, plan: Plan) -> tuple[Run, ...]:
    here = [trail for trail in scene.trails if trail.goal == place]
    worded = plan.framed and len(here) <= _ROOM_FOR_CHANCES
    texts = (
        f"{trail.badge} {trail.chance}"
        if worded
        else f" {trail.badge} "
        if plan.framed or len(here) == 1
        else trail.badge
        for trail in here
    )
    runs = ([Run(text, _ink(trail))] for text, trail in zip(texts, here, strict=True))
    return tuple(joined(runs, " " * plan.framed))


def lit_by(scene: Scene, place: int) -> str:
    """The colour of the first turn whose way is drawn to this Place."""
    return next((each.colour for each in scene.trails if each.drawn and each.goal == place), "")


def with_arrows(board: list[Line], scene: Scene, plan: Plan) -> list[Line]:
    lines = list(board)
    for lane, trail in enumerate(trail for trail in scene.trails if trail.drawn):
        start, goal = (divmod(scene.layout.index(at), SIDE) for at in (trail.start, trail.goal))
        for one, other in pairwise(_way(start, goal)):
            x, y, text = _crossing(plan, one, other, lane)
            stamp(lines, (tuple(Cell("", "", each, _ink(trail)) for each in text),), x, y)
    return lines


def _ink(trail: Trail) -> str:
    return f"bold reverse {trail.colour}"


def _way(start: tuple[int, int], goal: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """Rows and columns: along the row, then along the column, as the pieces walk."""
    row, column = start
    yield start
    while (row, column) != goal:
        if column != goal[1]:
            column += 1 if goal[1] > column else -1
        else:
            row += 1 if goal[0] > row else -1
        yield row, column


def _crossing(
    plan: Plan, one: tuple[int, int], other: tuple[int, int], lane: int
) -> tuple[int, int, str]:
    """Where the arrow stands between two tiles, clear of their words. Two turns have a lane each."""
    arrow = _ARROWS[other[0] - one[0], other[1] - one[1]]
    row, column = min(one, other)
    top, height = sum(plan.tile_heights[:row]), plan.tile_heights[row]
    right = (column + 1) * plan.tile_width
    if one[0] == other[0]:
        return right - 1, top + (height - 1) // 2 + lane, arrow * (1 + plan.framed)
    if plan.framed:
        return right - 5 - 3 * lane, top + height - 1, f" {arrow} "
    return right - 1, top + height - 1 + lane, arrow
