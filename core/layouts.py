"""Which Place lies on which cell of the grid."""

import operator
import random
import reprlib
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, Final

from .components import Place

Layout = tuple[int, ...]

SIDE: Final = 4
CENTRE_CELLS: Final = (5, 6, 9, 10)
DICE_PLACES_APART: Final = 3  # the least steps from Black Market to Tea House in a random layout

LAYOUTS: Final[dict[str, Layout]] = {
    "short": (15, 5, 2, 14, 4, 12, 7, 3, 8, 6, 11, 9, 13, 10, 1, 16),
    "long": (16, 2, 8, 11, 15, 7, 6, 4, 3, 5, 12, 1, 10, 9, 14, 13),
    "ordered": tuple(range(1, len(Place) + 1)),
}


def distance(layout: Sequence[int], a: int, b: int) -> int:
    """Orthogonal steps between two Places."""
    row_a, column_a = divmod(layout.index(a), SIDE)
    row_b, column_b = divmod(layout.index(b), SIDE)
    return abs(row_a - row_b) + abs(column_a - column_b)


def layout_name(numbers: Sequence[int]) -> str | None:
    """The name of a printed layout, or None for any other."""
    return next((name for name, layout in LAYOUTS.items() if layout == tuple(numbers)), None)


def random_layout(rng: random.Random) -> Layout:
    """Any layout with the Fountain in the centre and the two dice Places apart, equally likely."""
    places = list(LAYOUTS["ordered"])
    while True:
        rng.shuffle(places)
        if (
            places.index(Place.FOUNTAIN) in CENTRE_CELLS
            and distance(places, Place.BLACK_MARKET, Place.TEA_HOUSE) >= DICE_PLACES_APART
        ):
            return tuple(places)


def resolve_layout(layout: str | Iterable[Any], rng: random.Random | None = None) -> Layout:
    """The 16 numbers, row by row, of a name, "random", or numbers as such or as text.

    The numbers may be in four rows, and in an array. Raises ValueError for anything else.
    """
    numbers: list[Any] = []
    if isinstance(layout, str):
        name = layout.strip().lower()
        if name == "random":
            return random_layout(rng or random.Random())
        if name in LAYOUTS:
            return LAYOUTS[name]
        words = name.replace(",", " ").replace("/", " ").split()
        numbers = [int(word) if word.isdecimal() and len(word) < 3 else word for word in words]
    else:
        numbers = _items(layout, len(Place))
        if len(numbers) == SIDE:
            rows = [_items(row, SIDE) for row in numbers]
            numbers = [number for row in rows if len(row) == SIDE for number in row]
    try:
        places = tuple(map(operator.index, numbers))
    except TypeError:
        places = ()
    if tuple(sorted(places)) != LAYOUTS["ordered"]:
        shown = f", not {reprlib.repr(layout)}" if isinstance(layout, str) else ""
        raise ValueError(
            f"layout must be {', '.join(LAYOUTS)}, random, or each number from 1 to 16 once{shown}"
        )
    return places


def _items(row: Any, most: int) -> list[Any]:
    """No more than it takes to see that there are too many, and none of what is not a row."""
    try:
        return list(islice(row, most + 1))
    except TypeError:
        return []
