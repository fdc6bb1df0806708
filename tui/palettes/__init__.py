"""The colours of each theme, for each number of colours that a terminal may have.

Textual works in red, green and blue, and Rich sends the nearest colour that the terminal has. So a
palette of few colours is written in values that Rich turns into exactly the ones meant.
"""

from functools import cache

from ..theme import THEMES
from .cube import CubePalette
from .full import Look, Palette
from .sixteen import SixteenPalette

__all__ = ["Look", "Palette", "palette_for"]

_BY_DEPTH: dict[str | None, type[Palette]] = {
    "256": CubePalette,
    "standard": SixteenPalette,
    "windows": SixteenPalette,
}


@cache
def palette_for(theme: str, depth: str | None) -> Palette:
    """`depth` is a console's `color_system`."""
    return _BY_DEPTH.get(depth, Palette)(THEMES[theme])
