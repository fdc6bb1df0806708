"""The themes in 16 colours, whose exact shades each terminal chooses for itself.

Only pairs that can be read in all the usual terminals are drawn. On white that leaves no green,
yellow or cyan ink, so those are black on a patch of the colour, as with a highlighter.
"""

import math

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from .full import FAINTEST_PICTURE, Look, Paint, Palette, is_decoration, parts, recoloured

# In values that Rich sends as that colour, in its "standard" system and in its "windows" one.
BLACK, GREY = Color.parse("#060606"), Color.parse("#656565")
RED, CORAL = Color.parse("#b7070f"), Color.parse("#f34e55")
GREEN, LIME = Color.parse("#09a507"), Color.parse("#35e230")
BROWN, YELLOW = Color.parse("#b57800"), Color.parse("#fcf87d")
BLUE = Color.parse("#001bc2")  # its bright one can be read neither on every black nor every white
PURPLE, PINK = Color.parse("#990ba1"), Color.parse("#f028d7")
TEAL, CYAN = Color.parse("#1da0c3"), Color.parse("#5beaea")
SILVER, WHITE = Color.parse("#bbbbbb"), Color.parse("#f8f8f8")

# An ink on dark, an ink on light, and a paper if it is not the ink: the roles that have them.
_ROLES: dict[tuple[Color, Color, Color | None], str] = {
    (CORAL, RED, RED): "error fabric place-fabric",
    (LIME, LIME, LIME): "success spice seat-3",
    (YELLOW, YELLOW, YELLOW): "fruit gold",
    (YELLOW, RED, YELLOW): "warning place-market place-caravansary place-wainwright",
    (YELLOW, BLACK, YELLOW): "lira place-fruit place-warehouse",
    (LIME, BLACK, LIME): "place-spice place-tea-house",
    (LIME, BLUE, LIME): "place-mosque",
    (CYAN, BLUE, CYAN): "secondary jewel place-post place-fountain place-police",
    (PINK, PURPLE, PURPLE): "ruby governor seat-2 place-palace place-dealer",
    (WHITE, BLACK, None): "foreground smuggler place-black-market",
    (SILVER, BLACK, None): "muted neutral",
    (YELLOW, BLUE, None): "accent",
    (CYAN, BLUE, None): "primary seat-0",
    (YELLOW, RED, None): "seat-1",
    (WHITE, CYAN, None): "seat-4",
    (BLACK, WHITE, None): "background surface",
    (SILVER, SILVER, None): "skin",
    (BLUE, SILVER, None): "panel",
    (GREY, GREY, None): "line",
    (WHITE, WHITE, None): "white",
    (BLACK, BLACK, None): "black",
}
# The inks that can be read on each paper. Any other gives way to the first.
_LEGIBLE = {
    BLACK: (WHITE, SILVER, CORAL, LIME, YELLOW, PINK, CYAN),
    BLUE: (WHITE, SILVER, LIME, YELLOW, CYAN),
    WHITE: (BLACK, RED, BLUE, PURPLE),
    SILVER: (BLACK, BLUE),
    **dict.fromkeys((RED, PURPLE), (WHITE,)),
    **dict.fromkeys((LIME, YELLOW, CYAN), (BLACK,)),
}
_HIGHLIGHTERS = (LIME, YELLOW, CYAN)
_PICTURES = {RED: RED, PURPLE: PURPLE, LIME: GREEN, YELLOW: BROWN, CYAN: TEAL}
_STRONG, _FULL = 28, 35  # percent from which a tint is drawn as a panel, and in its own colour
_NOT_BRIGHT = (BLACK, RED, BLUE, PURPLE)  # many terminals draw bold as the bright colour


class SixteenPalette(Palette):
    has_shades = False

    def __init__(self, design: Theme) -> None:
        hues = {role: hue for hue, roles in _ROLES.items() for role in roles.split()}
        self._inks = {role: hue[0] if design.dark else hue[1] for role, hue in hues.items()}
        self._papers = {role: hue[2] or self._inks[role] for role, hue in hues.items()}
        self._papers["line"] = self._papers["panel"]
        super().__init__(recoloured(design, "16", self._inks.__getitem__))
        self._faint = GREY if design.dark else SILVER
        self._dimmed = Style.from_color(self._faint.rich_color, self._inks["background"].rich_color)

    def paint(self, look: Look, beneath: Color) -> Paint:
        word = look.ink or "foreground"
        role, percent = parts(word)
        ink = self._inks[role if percent == 100 else "muted"]
        paper = self._paper(look.paper) if look.paper else _paper_like(beneath)
        # Reversed by the terminal, a bright ink may give a dull paper.
        attributes = look.attributes - {"reverse"}
        if "reverse" in look.attributes:
            # A highlighter is how this theme writes, so it cannot also show the focus.
            is_place = role.startswith("place-") and not self.theme.dark
            paper = self._papers["accent" if is_place else role]
            ink = BLACK if paper == WHITE else _LEGIBLE[paper][0]
        elif look.is_edge:
            ink = self._paper(word)
        elif is_decoration(word):
            ink = self._decoration(role, percent)
        else:
            if ink in _HIGHLIGHTERS and paper in (WHITE, SILVER):
                paper = ink
            ink = ink if ink in _LEGIBLE[paper] else _LEGIBLE[paper][0]
        if ink in _NOT_BRIGHT:
            attributes -= {"bold"}
        if paper in _HIGHLIGHTERS:
            attributes -= {"underline"}  # which the Linux console draws as cyan ink
        is_own = not (look.ink or look.paper or look.attributes)
        return Paint(None if is_own else ink, paper, attributes)

    def dimmed(self, style: Style) -> Style:
        return self._dimmed

    def _decoration(self, role: str, percent: int) -> Color:
        if percent >= FAINTEST_PICTURE:
            return _PICTURES.get(self._papers[role], GREY)
        return GREY if percent >= _STRONG else self._faint

    def _paper(self, word: str) -> Color:
        role, percent = parts(word)
        if percent >= _FULL:
            return self._papers[role]
        # These mark out a button or a lesson, however faintly.
        is_drawn = percent >= _STRONG or (role in ("muted", "primary") and percent >= 20)
        return self._papers["panel" if is_drawn else "background"]


def _paper_like(colour: Color) -> Color:
    """A stylesheet's colours come back slightly rounded."""
    return min(_LEGIBLE, key=lambda paper: math.dist(paper.rgb, colour.rgb))
