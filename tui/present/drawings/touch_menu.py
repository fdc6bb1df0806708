"""A page's menu for a finger: a tile for each row, as generous as the room allows."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...device import TAP_COLUMNS
from ..menu import GAP, Item
from ..targets import Nudge, Spot, Zone
from ..text import Line, Run, centred, fit, indented, paragraph, plain, spread, width_of
from .tiles import side_by_side, tile

_VALUE = 11  # cells at least, so that an arrow stays under the finger as its value changes


class Explain(NamedTuple):
    """A tap that asks for the help of these rows."""

    rows: tuple[int, ...]


class _Look(NamedTuple):
    helps: bool  # stand in the tiles, or else behind a question mark
    roomy: bool


_LOOKS = (_Look(True, True), _Look(True, False), _Look(False, True), _Look(False, False))


def touch_menus(items: Sequence[Item], width: int, marked: int | None) -> Iterator[list[Line]]:
    """The same menu in ever fewer lines."""
    for look in _LOOKS:
        lines: list[Line] = []
        for facts, group in groupby(range(len(items)), lambda row: _is_fact(items[row])):
            if facts:
                lines += _facts(items, tuple(group), width)
                continue
            for row in group:
                lines += _row(items, row, width, look, row == marked)
        yield lines


def _is_fact(item: Item) -> bool:
    return bool(item.value) and not item.usable


def _facts(items: Sequence[Item], rows: tuple[int, ...], width: int) -> list[Line]:
    """Values that are only read keep to a line each, and are explained together."""
    column = max(width_of(plain(items[row].label)) for row in rows) + 2
    lines = [
        [Run(" "), *fit(plain(items[row].label, "muted"), column), Run(items[row].value)]
        for row in rows
    ]
    if not any(items[row].help for row in rows):
        return lines
    room, target = width - TAP_COLUMNS, Explain(rows)
    marks = _sign("?", "bold primary", len(lines), (len(lines) - 1) // 2)
    lines = [fit(line, room) + mark for line, mark in zip(lines, marks, strict=True)]
    return tile(lines, width, "panel/55", target, roomy=False)


def _row(items: Sequence[Item], row: int, width: int, look: _Look, marked: bool) -> list[Line]:
    item = items[row]
    if item is GAP:
        return [[]] if look.roomy and row else []
    if not item.usable:
        return [indented(plain(item.label), 1)]
    # Arrows stand in columns, so all give way if any row with arrows has a question mark.
    alike = [each for each in items if each.step] if item.step else [item]
    asks = not look.helps and any(each.help for each in alike)
    room = width - (TAP_COLUMNS + 1) * asks
    values = max([_VALUE, *(width_of(plain(each.value)) for each in items if each.step)])
    stepper = (values + 2 * TAP_COLUMNS + 2) * bool(item.step and item.value)
    lines = _words(item, room - stepper - 2, look.helps)

    def part(lines: Sequence[Line], width: int, paper: str, target: Hashable) -> list[Line]:
        return tile(lines, width, paper, target, roomy=look.roomy)

    def sign(text: str, style: str) -> list[Line]:
        return _sign(text, style, len(lines), 0)

    paper, spot = "primary/35" if marked else "panel", Spot(Zone.MENU, row)
    parts = [part([indented(line, 1) for line in lines], room - stepper, paper, spot)]
    if stepper:
        value = [centred(plain(item.value, "bold"), values + 2), *[[]] * (len(lines) - 1)]
        parts += [
            part(sign("◄", "accent"), TAP_COLUMNS, "line", Nudge(row, -1)),
            part(value, values + 2, paper, spot),
            part(sign("►", "accent"), TAP_COLUMNS, "line", Nudge(row, 1)),
        ]
    whole = side_by_side(parts, "")
    if asks and item.help:
        mark = part(sign("?", "bold primary"), TAP_COLUMNS, "panel/55", Explain((row,)))
        return side_by_side([whole, mark])
    if stepper and look.helps and item.help:
        return _with_help_beneath(whole, item, width, look.roomy)
    return whole


def _words(item: Item, width: int, helps: bool) -> list[Line]:
    """The label, with its value and its help unless arrows take their room."""
    lines = paragraph(plain(item.label, "bold"), width)
    if item.step and item.value:
        return lines
    if value := plain(item.value or item.aside, "accent"):
        if width_of(lines[-1] + value) >= width:
            lines.append([])
        lines[-1] = spread(lines[-1], value, width)
    return lines + (_help(item, width) if helps else [])


def _with_help_beneath(stepper: list[Line], item: Item, width: int, roomy: bool) -> list[Line]:
    """The stepper's lower edge gives way to the help, down which its targets reach."""
    targets = [run.target for run in stepper[-1] for _cell in run.text]
    help = [indented(line, 1) for line in _help(item, width - 2)]
    lines = stepper[:-1]
    for line in tile(help, width, "panel", None, roomy=roomy)[roomy:]:
        cells = [(character, run.style) for run in line for character in run.text]
        lines.append([Run(*cell, target) for cell, target in zip(cells, targets, strict=False)])
    return lines


def _help(item: Item, width: int) -> list[Line]:
    parts = item.help.split("\n") if item.help else ()
    return [line for part in parts for line in paragraph(plain(part, "muted"), width)]


def _sign(text: str, style: str, height: int, at: int) -> list[Line]:
    return [centred(plain(text if y == at else "", style), TAP_COLUMNS) for y in range(height)]
