"""What a finger chooses from: the choices as a grid of buttons, and the bar of tabs."""

from collections.abc import Hashable, Sequence
from itertools import cycle, pairwise
from math import ceil

from ...device import TAP_COLUMNS, TAP_ROWS
from ...i18n import _
from ...keymap import Tab
from ..menu import Item
from ..targets import Command, Nudge, Spot, Zone
from ..text import (
    Line,
    Run,
    centred,
    joined,
    over,
    plain,
    styled,
    text_of,
    under,
    width_of,
    wrap,
)
from .scene import Scene

_MOST_IN_PAIRS = 6  # buttons; more go three abreast
_MOST_ABREAST = 4
_PAPERS = ("muted/20", "muted/34")  # in turn, since low buttons have no gap between them
_TAB_PAPERS = ("on-panel", "on-surface")


def aimed(line: Line, target: Hashable) -> Line:
    """The line as one target, whatever its runs had."""
    return [Run(run.text, run.style, target) for run in line]


def button_rows(items: Sequence[Item], room: int) -> list[list[int]]:
    """Which rows of a prompt stand side by side, dials first, in `room` lines if possible."""
    dials = [row for row, item in enumerate(items) if item.step]
    others = [row for row, item in enumerate(items) if not item.step]
    abreast = 2 if len(others) <= _MOST_IN_PAIRS else 3
    left = room // TAP_ROWS - ceil(len(dials) / 2)
    abreast = min(max(abreast, ceil(len(others) / max(left, 1))), _MOST_ABREAST)
    return [*_in_groups(dials, 2), *_in_groups(others, abreast)]


def _in_groups(rows: list[int], size: int) -> list[list[int]]:
    return [rows[first : first + size] for first in range(0, len(rows), size)]


def draw_buttons(scene: Scene, grid: list[list[int]], width: int, height: int) -> list[Line]:
    """Each is `height` lines tall. Where it stands does not depend on the focus."""
    lines: list[Line] = []
    for number, rows in enumerate(grid):
        paper = _PAPERS[number % 2 if height == TAP_ROWS else 0]
        edges = [(width + 1) * n // len(rows) for n in range(len(rows) + 1)]
        faces = [
            (_dial if scene.prompt.rows[row].step else _button)(
                scene, row, paper, right - left - 1, height
            )
            for row, (left, right) in zip(rows, pairwise(edges), strict=True)
        ]
        lines += map(joined, zip(*faces, strict=True))
    return lines


def _button(scene: Scene, row: int, paper: str, width: int, height: int) -> list[Line]:
    item, spot = scene.prompt.rows[row], Spot(Zone.MENU, row)
    focused = scene.focus == spot
    armed = focused and scene.armed
    # Where the choice is made on the board, the buttons are only its alternatives.
    style = "muted" if item.refusal else "" if scene.prompt.start.zone is Zone.BOARD else "bold"
    label = styled(text_of(plain(item.label)), style, scene.names)
    label = [Run("✗ ", "error"), *label] if item.refusal else label
    words = wrap(label, width)
    aside = plain(_("tap again") if armed else item.aside.strip(), "muted")
    if len(words) == 1 or (aside and width_of(words[-1] + aside) + 3 <= width):
        words = [words[0], joined([*words[1:], aside], " · ")]
    words = [words[0], joined(words[1:])]
    if armed:
        words, paper = [over(line, "bold background") for line in words], "accent"
    elif item.refusal:
        paper = "error/18" if focused else "muted/10"
    elif focused:
        paper = "accent/35"
    if focused and not armed and not scene.is_shaded:
        words = [over(line, "reverse") for line in words]
    return _face(scene, words, paper, width, height, spot)


def _dial(scene: Scene, row: int, paper: str, width: int, height: int) -> list[Line]:
    item = scene.prompt.rows[row]
    less, more = (
        _face(scene, [[Run(arrow, "bold accent")], []], paper, TAP_COLUMNS, height, nudge)
        for arrow, nudge in (("◄", Nudge(row, -1)), ("►", Nudge(row, 1)))
    )
    words = [styled(text_of(plain(item.label))), styled(item.value, "bold")]
    middle = _face(scene, words, "muted/10", width - 2 * TAP_COLUMNS, height, None)
    return [[*left, *value, *right] for left, value, right in zip(less, middle, more, strict=True)]


def _face(
    scene: Scene, words: list[Line], paper: str, width: int, height: int, target: Hashable
) -> list[Line]:
    """Two lines of words. A third line above them leaves a thin gap."""
    lines = [under(centred(line, width), f"on-{paper}") for line in words]
    if not scene.is_shaded:  # where shades may not tell buttons apart
        lines[-1] = under(lines[-1], "underline")
    edge = Run("▆" * width, f"edge-{paper}") if scene.pictures else Run(" " * width)
    return [under(line, target=target) for line in [[edge]] * (height - len(lines)) + lines]


def draw_tabs(tabs: Sequence[Tab], width: int) -> list[Line]:
    """A sign above a word. Those that are also offered elsewhere give way to the others."""
    shown = list(tabs)
    while sum(map(_narrowest, shown)) > width and any(tab.spare for tab in shown):
        shown.remove(next(tab for tab in shown if tab.spare))
    sizes = list(map(_narrowest, shown))
    each, odd = divmod(max(width - sum(sizes), 0), len(sizes))
    sizes = [size + each + (n < odd) for n, size in enumerate(sizes)]
    while sum(sizes) > width:
        sizes[sizes.index(max(sizes))] -= 1
    signs: Line = []
    words: Line = []
    for tab, size, paper in zip(shown, sizes, cycle(_TAB_PAPERS), strict=False):
        sign = Run(tab.sign, "bold accent" if tab.enabled else "muted/55")
        if tab.unread:
            sign = Run(f" {min(tab.unread, 99)} ", "bold reverse accent")
        word = Run(tab.word, "" if tab.enabled else "muted/55")
        signs += under(centred([sign], size), paper, Command(tab.key))
        words += under(centred([word], size), paper, Command(tab.key))
    return [signs, words]


def _narrowest(tab: Tab) -> int:
    return max(len(tab.word) + 1, TAP_COLUMNS)
