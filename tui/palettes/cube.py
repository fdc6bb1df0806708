"""The themes in 256 colours: a cube of six levels, and a ramp of greys.

The cube has no faint tints, so surfaces are grey, and only a strong tint takes a hue.
"""

from functools import lru_cache

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from .full import FAINTEST_PICTURE, Look, Paint, Palette, is_decoration, parts, recoloured

_LEGIBLE = 4.5  # WCAG's least contrast for text
_STRONG = (30, 20)  # percent from which a tint has a hue: on dark, and on light
_BLACK, _WHITE, _GREYS = 16, 231, range(232, 256)

# Role: (on dark, on light), by number.
_NEUTRALS = {
    "background": (233, 231),
    "surface": (234, 255),
    "panel": (236, 254),
    "line": (240, 248),
    "muted": (248, 240),
    "foreground": (254, 234),
    "smuggler": (253, 235),
    "neutral": (250, 240),
    "white": (_WHITE, _WHITE),
    "black": (_BLACK, _BLACK),
}
# Role: ((its ink, its strong tint) on dark, and on light).
_HUES = {
    "primary": ((73, 23), (23, 152)),
    "secondary": ((111, 24), (25, 153)),
    "accent": ((215, 94), (94, 223)),
    "warning": ((215, 94), (94, 223)),
    "success": ((78, 22), (22, 194)),
    "error": ((210, 88), (124, 224)),
    "fabric": ((203, 88), (124, 224)),
    "spice": ((78, 22), (22, 194)),
    "fruit": ((221, 58), (94, 229)),
    "jewel": ((75, 24), (25, 153)),
    "ruby": ((205, 89), (125, 225)),
    "lira": ((179, 58), (58, 229)),
    "skin": ((223, 223), (180, 180)),
    "gold": ((220, 220), (178, 178)),
    "governor": ((183, 60), (91, 189)),
    "seat-0": ((80, 23), (24, 195)),
    "seat-1": ((215, 94), (130, 223)),
    "seat-2": ((213, 96), (127, 225)),
    "seat-3": ((149, 58), (22, 193)),
    "seat-4": ((147, 60), (20, 189)),
    "place-wainwright": ((180, 95), (94, 187)),
    "place-warehouse": ((187, 58), (58, 187)),
    "place-fabric": ((210, 95), (124, 224)),
    "place-spice": ((78, 22), (22, 194)),
    "place-fruit": ((221, 58), (94, 229)),
    "place-post": ((110, 24), (24, 153)),
    "place-caravansary": ((179, 94), (94, 223)),
    "place-fountain": ((81, 24), (24, 195)),
    "place-black-market": ((146, 60), (60, 189)),
    "place-tea-house": ((150, 58), (22, 193)),
    "place-market": ((216, 94), (130, 223)),
    "place-police": ((111, 60), (25, 189)),
    "place-palace": ((183, 96), (91, 225)),
    "place-mosque": ((79, 23), (23, 158)),
    "place-dealer": ((211, 95), (125, 224)),
}


class CubePalette(Palette):
    def __init__(self, design: Theme) -> None:
        side = 0 if design.dark else 1
        self._strong = _STRONG[side]
        self._tints = {role: sides[side][1] for role, sides in _HUES.items()}
        self._inks = {role: sides[side][0] for role, sides in _HUES.items()}
        self._inks |= {role: sides[side] for role, sides in _NEUTRALS.items()}
        super().__init__(recoloured(design, "256", lambda role: _written(self._inks[role])))

    def paint(self, look: Look, beneath: Color) -> Paint:
        paper = self._paper(look.paper) if look.paper else _number(beneath)
        word = look.ink or "foreground"
        role, percent = parts(word)
        if look.is_edge:
            ink = self._paper(word)
        elif is_decoration(word):
            ink = self._decoration(role, percent)
        else:
            ink = _legible(self._inks[role] if role in _HUES else self._grey(role, percent), paper)
        is_own = not look.ink and not look.paper
        written = None if is_own else _written(ink), _written(paper) if look.paper else None
        return Paint(*written, look.attributes)

    def dimmed(self, style: Style) -> Style:
        return _in_greys(style)

    def _paper(self, word: str) -> int:
        role, percent = parts(word)
        if percent == 100:
            return self._inks[role]
        if role not in _HUES:
            return self._grey(role, percent)
        if percent >= self._strong:
            return self._tints[role]
        # On white, a grey weighs more than a tint that is as dark.
        return self._grey(role, percent if self.theme.dark else percent * 2 // 3)

    def _decoration(self, role: str, percent: int) -> int:
        if role not in _HUES or percent < FAINTEST_PICTURE:
            return self._grey(role, percent)
        # On white the strong tints are too pale for a picture, and the cube has some between.
        return self._tints[role] if self.theme.dark else _number(self._blend(role, percent))

    def _grey(self, role: str, percent: int) -> int:
        return _nearest_grey(self._blend(role, percent))

    def _blend(self, role: str, percent: int) -> Color:
        return _seen(self._inks["background"]).blend(_seen(self._inks[role]), percent / 100)


@lru_cache(maxsize=1024)
def _in_greys(style: Style) -> Style:
    ink, paper = (
        None
        if colour is None or colour.is_default
        else _written(_nearest_grey(Color.from_rich_color(colour))).rich_color
        for colour in (style.color, style.bgcolor)
    )
    return style + Style.from_color(ink, paper)


def _legible(ink: int, paper: int) -> int:
    """The ink, made lighter or darker if that paper calls for it."""
    limit = max(_WHITE, _BLACK, key=lambda limit: _contrast(limit, paper))
    steps = (_number(_written(ink).blend(_seen(limit), step / 10)) for step in range(11))
    return next(step for step in steps if _contrast(step, paper) >= _LEGIBLE)


def _contrast(one: int, other: int) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=256)
def _luminance(number: int) -> float:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in _seen(number).normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _nearest_grey(colour: Color) -> int:
    level = 255 * colour.brightness
    return min((*_GREYS, _WHITE), key=lambda grey: abs(_seen(grey).r - level))


@lru_cache(maxsize=256)
def _seen(number: int) -> Color:
    """As the terminal shows it."""
    return Color(*RichColor.from_ansi(number).get_truecolor())


def _written(number: int) -> Color:
    """Rich takes the greys for evenly spread between black and white, which they are not."""
    if number not in _GREYS:
        return _seen(number)
    level = round(255 * (number - _WHITE) / (len(_GREYS) + 1))
    return Color(level, level, level)


def _number(colour: Color) -> int:
    return colour.rich_color.downgrade(ColorSystem.EIGHT_BIT).number or _BLACK
