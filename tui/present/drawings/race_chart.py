"""A lane for each player, whose height follows their rubies from round to round."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from ....core.standings import Ruby
from ...symbols import RUBY, seat_role
from ..text import Line, plain

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARGINS = 7  # cells: the seat's letter before a lane, and its total after
_TICK = 5  # rounds
_TICK_GAP = 1  # cells


def race_chart(
    rubies: Sequence[Ruby],
    letters: dict[int, str],
    rounds: int,
    *,
    width: int,
    lane_rows: int,
    digits: bool,
) -> list[Line]:
    """Lanes come in the order of `letters`. With `digits`, counts are written rather than drawn."""
    columns = max(width - _MARGINS, 1)
    shown = [ceil((column + 1) * rounds / columns) for column in range(columns)]
    counts = {
        seat: [sum(ruby.seat == seat and ruby.round <= at for ruby in rubies) for at in shown]
        for seat in letters
    }
    most = max(1, *(lane[-1] for lane in counts.values()))
    lines = []
    for seat, lane in counts.items():
        *upper, base = [_written(lane)] if digits else _drawn(lane, most, lane_rows)
        colour = seat_role(seat)
        ink = colour if digits else f"edge-{colour}"
        lines += [plain(f"  {row}", ink) for row in upper]
        start = len(base) - len(base.lstrip())
        track = plain("·" * start, "line") + plain(base[start:], ink)
        total = plain(f" {lane[-1]}", "bold") + plain(RUBY, "ruby")
        lines.append(plain(f"{letters[seat]} ", f"bold {colour}") + track + total)
    return [*lines, plain(f"  {_axis(shown)}", "muted")]


def _written(lane: Sequence[int]) -> str:
    steps = zip([0, *lane], lane, strict=False)
    return "".join(
        " " if not now else "=" if now == before else str(now % 10) for before, now in steps
    )


def _drawn(lane: Sequence[int], most: int, rows: int) -> list[str]:
    # The tallest stops short of the lane above.
    heights = [ceil(count * (8 * rows - 2) / most) for count in lane]
    return [
        "".join(_EIGHTHS[min(max(height - 8 * row, 0), 8)] for height in heights)
        for row in reversed(range(rows))
    ]


def _axis(shown: Sequence[int]) -> str:
    axis = "1"
    for column, (before, at) in enumerate(pairwise(shown), 1):
        if at // _TICK != before // _TICK and column >= len(axis) + _TICK_GAP:
            axis = axis.ljust(column) + str(at - at % _TICK)
    return axis
