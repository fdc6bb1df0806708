"""Turns what the screen shows into a PNG, cell by cell as a terminal would.

Needs rsvg-convert and the DejaVu fonts. Textual's own SVG export depends on a web font, which
GitHub does not load.
"""

import subprocess
from collections.abc import Sequence
from html import escape
from pathlib import Path

from rich.cells import cell_len
from rich.style import Style
from textual.app import App

from tests.helpers.pilot import screen_rows
from tools.pictures.terminals import XTERM, colours_of

WIDTH, HEIGHT, MARGIN = 10, 20, 12  # pixels: a cell, and the edge around the screen

# Fonts leave gaps between these, so they are drawn: (left, top, width, height) in eighths.
BLOCKS = {
    "▀": (0, 0, 8, 4),
    **{block: (0, 7 - n, 8, n + 1) for n, block in enumerate("▁▂▃▄▅▆▇█")},
    **{block: (0, 0, n + 1, 8) for n, block in enumerate("▏▎▍▌▋▊▉")},
}
_LINES = ("M0 10H10", "M5 0V20", "M10 10H5V20", "M0 10H5V20", "M10 10H5V0", "M0 10H5V0")
_DOUBLE = (
    "M0 8H10M0 12H10",
    "M3 0V20M7 0V20",
    "M10 8H3V20M10 12H7V20",
    "M0 8H7V20M0 12H3V20",
    "M10 12H3V0M10 8H7V0",
    "M0 12H7V0M0 8H3V0",
)
# Likewise: the path, and its thickness.
STROKES = {
    character: (path, thickness)
    for characters, paths, thickness in (
        ("─│╭╮╰╯", _LINES, 1),
        ("━┃┏┓┗┛", _LINES, 2.5),
        ("═║╔╗╚╝", _DOUBLE, 1.2),
    )
    for character, path in zip(characters, paths, strict=True)
}


def save_picture(
    app: App[str], path: Path, zoom: float = 1, terminal: Sequence[str] = XTERM
) -> None:
    """In as many colours as the application's console has. `terminal` gives the first 16."""
    papers, inks = [], []
    for row, segments in enumerate(screen_rows(app)):
        x, y = MARGIN, MARGIN + row * HEIGHT
        for text, style, _control in segments:
            ink, paper = colours_of(style, app, terminal)
            papers.append(_box(x, y, cell_len(text) * WIDTH, HEIGHT, paper))
            if style and style.underline:
                inks.append(_box(x, y + HEIGHT - 2, cell_len(text) * WIDTH, 1, ink))
            for character in text:
                inks.append(_glyph(character, x, y, ink, style))
                x += cell_len(character) * WIDTH
    width, height = app.size.width * WIDTH + 2 * MARGIN, app.size.height * HEIGHT + 2 * MARGIN
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono" font-size="16" text-anchor="middle">'
        f'<rect width="100%" height="100%" rx="10" fill="{colours_of(None, app, terminal)[1]}"/>'
        f"{''.join(papers + inks)}</svg>"
    )
    command = ["rsvg-convert", "--zoom", str(zoom), "--output", str(path)]
    subprocess.run(command, input=drawing.encode(), check=True)


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    size = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<rect {size} fill="{colour}" shape-rendering="crispEdges"/>'


def _glyph(character: str, x: int, y: int, ink: str, style: Style | None) -> str:
    if character.isspace():
        return ""
    if character in BLOCKS:
        left, top, width, height = BLOCKS[character]
        across, down = WIDTH / 8, HEIGHT / 8
        return _box(x + left * across, y + top * down, width * across, height * down, ink)
    if character in STROKES:
        path, thickness = STROKES[character]
        at = f'transform="translate({x} {y})" stroke-width="{thickness}"'
        return f'<path {at} d="{path}" fill="none" stroke="{ink}"/>'
    face = ' font-weight="bold"' if style and style.bold else ""
    middle = x + cell_len(character) * WIDTH / 2
    return f'<text x="{middle}" y="{y + 15}" fill="{ink}"{face}>{escape(character)}</text>'
