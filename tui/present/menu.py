"""Things to do and to set, as rows: on a page, in a box, or beside the board."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from ..i18n import _
from .targets import Spot, Zone
from .text import Text, plain, text_of

if TYPE_CHECKING:
    from ...core import Move

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Item:
    """A row. Choosing it does the first that it has of: refuse, go back, open, run, play.

    With none of those and no `step` it is only read, and the cursor skips it.
    """

    label: Text
    run: Callable[[], object] | None = None
    key: str = ""  # a letter that chooses it
    help: str = ""
    value: str = ""
    step: Callable[[int], object] | None = None  # to the value before (-1) or after (1)
    id: str = ""  # keeps the cursor on a row whose label or position changes
    aside: str = ""  # at the right of its row
    refusal: str = ""
    back: bool = False  # it closes this prompt
    opens: Asker | None = None
    move: Move | None = None  # also what is previewed
    covers: Sequence[Move] = ()  # the legal moves that the prompt it opens leads to

    @property
    def usable(self) -> bool:
        return bool(self.run or self.step or self.refusal or self.back or self.opens or self.move)

    @property
    def identity(self) -> str:
        return self.id or self.key or text_of(plain(self.label))


@dataclass(frozen=True, eq=False)
class Prompt:
    """A menu beside the board, with whatever can be chosen on the board and in the hand."""

    title: str
    rows: Sequence[Item] = ()
    places: Mapping[int, Item] = field(default_factory=dict)
    cards: Mapping[str, Item] = field(default_factory=dict)
    start: Spot = Spot(Zone.MENU, 0)  # noqa: RUF009  (a tuple)
    help: str = ""

    def spot_of(self, move: Move) -> Spot | None:
        """Where to go to play this move, or to open the prompt that has it."""
        spots = [(Spot(Zone.BOARD, place), item) for place, item in self.places.items()]
        spots += [(Spot(Zone.MENU, row), item) for row, item in enumerate(self.rows)]
        direct = [
            spot for spot, item in spots if item.move == move and not (item.opens or item.run)
        ]
        return next(iter(direct + [spot for spot, item in spots if move in item.covers]), None)


# Builds its prompt afresh, so that a picker can show a value that has just been changed.
Asker = Callable[[], Prompt]

GAP = Item("")


def heading(title: str) -> Item:
    return Item(plain(title, "bold primary"))


def yes_or_no(value: bool) -> str:
    return _("yes") if value else _("no")


def cycle(values: Sequence[T], now: T, choose: Callable[[T], object]) -> Callable[[int], object]:
    """An Item's `step` that goes round these values."""
    index = values.index(now) if now in values else -1
    return lambda step: choose(values[(index + step) % len(values)])


def usable_rows(items: Sequence[Item]) -> list[int]:
    return [row for row, item in enumerate(items) if item.usable]


def row_after(items: Sequence[Item], row: int, steps: int, *, around: bool = True) -> int:
    """Where the cursor goes from a usable row: round the ends, or else no further than them."""
    usable = usable_rows(items)
    index = usable.index(row) + steps
    return usable[index % len(usable) if around else max(0, min(index, len(usable) - 1))]


def rows_by_key(items: Sequence[Item]) -> dict[str, int]:
    """The first usable row with each letter."""
    return {items[row].key: row for row in reversed(usable_rows(items)) if items[row].key}
