"""The light and dark themes. Stylesheets and `Content` styles name these colours as `$fabric`."""

from textual.theme import Theme

from .symbols import palette

# name: (on dark, on light). Goods, pieces and seats have theirs beside their glyphs.
_INKS = {
    "muted": ("#9aa3b8", "#675f52"),
    "line": ("#434c66", "#bfb29a"),
    "skin": ("#f0cfa8", "#dba876"),
    "gold": ("#ffd24d", "#d9a000"),
    "white": ("#ffffff", "#ffffff"),
    "black": ("#000000", "#000000"),
}

# Each kind of Place has a colour, such as `$place-market`.
_PLACES = {
    "wainwright": ("#d9a877", "#7c4a17"),
    "warehouse": ("#c9bd9c", "#635630"),
    "post": ("#8fb8de", "#2b5a86"),
    "caravansary": ("#e6b35c", "#7f5300"),
    "fountain": ("#63d3e8", "#00667a"),
    "black-market": ("#b0a8c9", "#4d4468"),
    "tea-house": ("#a5d68a", "#3c681f"),
    "market": ("#ffab70", "#9c4508"),
    "police": ("#9aa9ff", "#3846ad"),
    "palace": ("#dba6ff", "#7330a6"),
    "mosque": ("#62d6b4", "#04684f"),
    "dealer": ("#ff94b4", "#a61e4d"),
}


def _variables(dark: bool) -> dict[str, str]:
    pairs = _INKS | {f"place-{kind}": pair for kind, pair in _PLACES.items()}
    colours = palette(dark)
    warehouses = {f"place-{good}": colours[good] for good in ("fabric", "spice", "fruit")}
    return colours | warehouses | {name: pair[0 if dark else 1] for name, pair in pairs.items()}


DARK = Theme(
    name="istanbul-dark",
    dark=True,
    primary="#3fb8b0",
    secondary="#79b8ff",
    accent="#f0b455",
    foreground="#e9e4d8",
    background="#141824",
    surface="#1c2233",
    panel="#29314a",
    success="#6fd08c",
    warning="#f0b455",
    error="#ff7b72",
    variables=_variables(dark=True),
)

LIGHT = Theme(
    name="istanbul-light",
    dark=False,
    primary="#0b6e6b",
    secondary="#1558b0",
    accent="#9a5200",
    foreground="#27221b",
    background="#fbf6ea",
    surface="#f2ead7",
    panel="#e4d8bd",
    success="#17692f",
    warning="#9a5200",
    error="#b3261e",
    variables=_variables(dark=False),
)

THEMES = {"dark": DARK, "light": LIGHT}
