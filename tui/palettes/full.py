"""A theme as it was designed, and what the palettes of fewer colours have in common with it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

# In percent of a colour. Anything fainter than a picture is a frame, or a picture that has faded.
FAINTEST_PICTURE = 42
_FAINTEST_TEXT = 60
_OWN_ROLES = (
    *("primary", "secondary", "accent", "success", "warning", "error"),
    *("foreground", "background", "surface", "panel"),
)


class Look(NamedTuple):
    """What a style comes to. An empty colour is left to the widget."""

    ink: str
    paper: str
    attributes: frozenset[str]
    is_edge: bool = False  # the ink fills block characters, and is drawn as a paper would be


class Paint(NamedTuple):
    """A look, in colours. None is left to the widget."""

    ink: Color | None
    paper: Color | None
    attributes: frozenset[str]


class Palette:
    has_shades = True  # tints of a colour can be told apart

    def __init__(self, design: Theme) -> None:
        self.theme = design

    def colour(self, role: str) -> Color:
        return Color.parse(self.theme.variables.get(role) or getattr(self.theme, role))

    def paint(self, look: Look, beneath: Color) -> Paint:
        """`beneath` is the widget's own background."""
        ink, paper = (self._tint(word) if word else None for word in (look.ink, look.paper))
        return Paint(ink, paper, look.attributes)

    def dimmed(self, style: Style) -> Style:
        """For the screen behind a dialog, which Textual has already blended with the background."""
        return style

    def _tint(self, word: str) -> Color:
        role, percent = parts(word)
        pure = self.colour(role)
        return pure if percent == 100 else self.colour("background").blend(pure, percent / 100)


def parts(word: str) -> tuple[str, int]:
    """Its role, and how many percent of that."""
    role, _, percent = word.partition("/")
    return role, int(percent or 100)


def is_decoration(word: str) -> bool:
    """Whether an ink is meant to be faint."""
    role, percent = parts(word)
    return role == "line" or (percent < _FAINTEST_TEXT and role != "muted")


def recoloured(design: Theme, name: str, colour: Callable[[str], Color]) -> Theme:
    """With a field's colours named as well, which Textual would otherwise blend."""
    variables = {role: colour(role).hex for role in design.variables}
    for part, role in (("cursor", "foreground"), ("selection", "primary")):
        variables[f"input-{part}-background"] = colour(role).hex
        variables[f"input-{part}-foreground"] = colour("background").hex
    theme = replace(design, name=f"{design.name}-{name}", variables=variables)
    for role in _OWN_ROLES:
        setattr(theme, role, colour(role).hex)
    return theme
