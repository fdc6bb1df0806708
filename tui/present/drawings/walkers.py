"""Pieces on their way from one Place to another, drawn over the board."""

from ....core.layouts import SIDE
from ....core.snapshot_types import Snapshot
from ...symbols import GOVERNOR, SMUGGLER
from ..motion import Mover, Stride
from ..text import Line
from .crowds import Stand, crowd_on, merchant_of, own_piece, visitor
from .pieces import Kind, Medium, Piece, figure
from .plan import Plan
from .scene import Scene
from .sprites import stamp
from .stage import stands_on

_CELL_ASPECT = 2  # a row is as long a way as this many columns


def piece_of(scene: Scene, now: Snapshot, mover: Mover) -> Piece:
    if mover.seat is None:
        return visitor(GOVERNOR if mover.field == "governor" else SMUGGLER)
    if mover.field == "family":
        return own_piece(scene, Kind.FAMILY, mover.seat)
    return merchant_of(scene, now, mover.seat)


def with_walkers(board: list[Line], scene: Scene, plan: Plan) -> list[Line]:
    lines = list(board)
    for stride in scene.frame.strides:
        start, goal = (_stand(scene, plan, now, stride.mover) for now in (stride.start, scene.now))
        x, y = _on_the_way(start, goal, stride)
        sprite = figure(goal.piece, goal.size, scene.medium, stride.frame // 2 % 2)
        stamp(lines, sprite, x, y + 1 - len(sprite), coloured=scene.medium is Medium.COLOUR)
    return lines


def _stand(scene: Scene, plan: Plan, now: Snapshot, mover: Mover) -> Stand:
    """Where it is on the board in that position."""
    piece, place = piece_of(scene, now, mover), mover.place(now)
    assert place, "only what is on the board walks"
    row, column = divmod(scene.layout.index(place), SIDE)
    x, y, height = column * plan.tile_width, sum(plan.tile_heights[:row]), plan.tile_heights[row]
    if plan.figures:
        crowd = crowd_on(scene, now, place)
        stand = stands_on(crowd, plan.tile_width - 2, height - 2, scene.medium)[crowd.index(piece)]
        return stand._replace(x=x + 1 + stand.x, y=y + 1 + stand.y)
    return Stand(piece, 1, x + 2 * plan.framed, y + height - 1 - 2 * plan.framed)


def _on_the_way(start: Stand, goal: Stand, stride: Stride) -> tuple[int, int]:
    """Along its row, then along the column: no piece moves diagonally."""
    across, down = goal.x - start.x, goal.y - start.y
    gone = (abs(across) + _CELL_ASPECT * abs(down)) * stride.frame // stride.frames
    rows = max(gone - abs(across), 0) // _CELL_ASPECT
    return start.x + _towards(across, gone), start.y + _towards(down, rows)


def _towards(way: int, most: int) -> int:
    return max(-most, min(way, most))
