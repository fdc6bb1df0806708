"""The signs of the board and their meanings, shown in whatever room is left over."""

from collections.abc import Sequence
from itertools import zip_longest

from ....core.components import FIRST_CAPACITY, GOODS
from ... import keymap
from ...i18n import _
from ...symbols import CARD, CHANGED, GOOD_GLYPHS, GOVERNOR, LIRA, NEUTRAL, RUBY, SMUGGLER
from ..targets import Command
from ..text import Line, Run, fit, styled, text_of, under, width_of
from ..words.names import good_name
from .scene import Scene

_RULES = Command(keymap.RULES.key)


def _entries(scene: Scene) -> list[Line]:
    """The most needed first."""
    seat = scene.viewer or 0
    small = scene.small_letter(seat)
    signs = [
        *((styled(GOOD_GLYPHS[good]), good_name(good)) for good in GOODS),
        (styled(RUBY), _("ruby")),
        (styled(LIRA), _("lira")),
        ([scene.merchant(seat, padded=False)], _("merchant")),
        ([small], _("assistant")),
        ([Run(CARD)], _("card")),
        ([Run("(", "muted"), small, Run(")", "muted")], _("family")),
        ([Run(f"/{FIRST_CAPACITY}")], _("at most")),
        ([scene.small_letter(seat, 2)], _("in stack")),
        (styled(GOVERNOR), _("Governor")),
        (styled(SMUGGLER), _("Smuggler")),
        ([Run(CHANGED, "accent")], _("changed")),
        ([Run("↘", small.style)], _("left by")),
        *([(styled(NEUTRAL), _("neutral"))] if scene.now["neutrals"] else []),
    ]
    return [[Run(" "), *sign, Run(f" {meaning}", "muted/75")] for sign, meaning in signs]


def legend_columns(scene: Scene, width: int, height: int, log: Sequence[Line]) -> list[Line]:
    """What the log's legend leaves out. It grows upwards, so that its rows stay put."""
    shown, half = "".join(map(text_of, log)), width // 2
    entries = [entry for entry in _entries(scene) if text_of(entry) not in shown]
    rows: list[Line] = []
    for left, right in zip_longest(entries[::2], entries[1::2], fillvalue=list[Run]()):
        side_by_side = max(width_of(left), width_of(right)) <= half
        rows += [[*fit(left, half), *right]] if side_by_side else [right, left]
    return [under(row, target=_RULES) for row in reversed([*filter(None, rows)][: max(height, 0)])]


def legend_lines(scene: Scene, width: int, height: int) -> list[Line]:
    if height <= 0:
        return []
    rows: list[Line] = [[]]
    for entry in _entries(scene):
        if width_of(rows[-1] + entry) > width:
            rows.append([])
        rows[-1] += [*entry, Run(" ")]
    return [under(row, target=None if scene.touch else _RULES) for row in rows[:height]]
