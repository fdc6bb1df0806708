"""A menu's rows: roomy on a page, and narrow in the panel beside the board."""

from collections.abc import Sequence
from itertools import zip_longest

from ...i18n import _
from ...symbols import POINTER
from ..menu import Item
from ..targets import Nudge, Reveal, Spot, Zone
from ..text import (
    Line,
    Run,
    fit,
    indented,
    over,
    plain,
    spread,
    styled,
    text_of,
    under,
    width_of,
    wrap,
)


def page_menu(items: Sequence[Item], focus: int | None, width: int, *, colour: bool) -> list[Line]:
    """A line for each row. The values stand in one column."""
    column = max((width_of(plain(item.label)) + 1 for item in items if item.value), default=0)
    lines = [_page_row(item, row, row == focus, column, width) for row, item in enumerate(items)]
    if focus is not None:
        lines[focus] = under(lines[focus], "bold on-panel" if colour else "bold reverse")
    return lines


def _page_row(item: Item, row: int, focused: bool, column: int, width: int) -> Line:
    label = plain(item.label)
    if not item.usable and not item.value:
        return fit(indented(label, 1), width)
    signs = Run(
        f" {POINTER if focused else ' '} {item.key if item.usable else '':1} ", "bold accent"
    )
    if item.value:
        arrows = "accent" if focused else "muted"
        less, more = ("‹ ", " ›") if item.step else ("  ", "")
        value = [Run(less, arrows, Nudge(row, -1)), Run(item.value), Run(more, arrows)]
        label = fit(label, column) + value
    return fit([signs, *label], width)


def panel_menu(
    items: Sequence[Item], focus: int | None, names: Sequence[str], width: int, height: int
) -> list[Line]:
    """The rows around the focus, if not all fit. An arrow at either end leads to the others."""
    rows = [_panel_row(item, row, row == focus, names, width) for row, item in enumerate(items)]
    if sum(map(len, rows)) <= height:
        return [line for row in rows for line in row]
    first, end = 0, 0
    while end <= (focus or 0):
        first, used = end, 0
        while end < len(rows) and (not used or used + len(rows[end]) < height):
            used, end = used + len(rows[end]), end + 1
    others = _("{count} more").format(count=len(rows) - end + first)
    arrow = "▼" if end < len(rows) else "↑"
    more = [Run(f" {arrow} {others}", "accent", Reveal(Spot(Zone.MENU, end % len(rows))))]
    return [*(line for row in rows[first:end] for line in row), more]


def menu_columns(
    items: Sequence[Item], focus: int | None, names: Sequence[str], width: int, height: int
) -> list[Line]:
    """Every row: in two columns, if one would be taller than `height`."""

    def column(rows: range, cells: int) -> list[Line]:
        return [x for row in rows for x in _panel_row(items[row], row, row == focus, names, cells)]

    if len(items) <= max(height, 1):
        return column(range(len(items)), width)
    middle, half = (len(items) + 1) // 2, width // 2
    columns = column(range(middle), half), column(range(middle, len(items)), width - half)
    return [fit(left, half) + right for left, right in zip_longest(*columns, fillvalue=list[Run]())]


def _panel_row(item: Item, row: int, focused: bool, names: Sequence[str], width: int) -> list[Line]:
    spot = Spot(Zone.MENU, row)
    refused = bool(item.refusal) and not item.step
    label = styled(text_of(plain(item.label)), "muted" if refused else "", names)
    if item.step:
        less, more = (
            Run(arrow, "bold accent", Nudge(row, step)) for arrow, step in ((" ◄ ", -1), (" ► ", 1))
        )
        lines = [spread(label, [less, *styled(item.value, "bold"), more], width - 2)]
    elif item.key:
        lines = [spread(label, [Run(f"{item.key} ", "bold accent")], width - 2)]
    elif item.aside:
        aside = styled(f" {item.aside.strip()} ", "muted")
        *lines, last = wrap(label, width - 2 - width_of(aside))
        lines.append(spread(last, aside, width - 2))
    else:
        lines = wrap(label, width - 2)
    signs = [Run(POINTER if focused else " ", "accent"), Run("✗" if refused else " ", "error")]
    lines = [
        [*(signs if y == 0 else [Run("  ")]), *fit(line, width - 2)] for y, line in enumerate(lines)
    ]
    return [
        under(over(line, "bold on-accent/28") if focused else line, target=spot) for line in lines
    ]
