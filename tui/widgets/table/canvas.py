"""A widget that shows ready-made lines, and repaints only those that changed."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.content import Content
from textual.filter import ANSIToTruecolor
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style as TextStyle
from textual.widget import Widget

from ...settings import Settings
from ...theme import THEMES
from .lines import Line, width_of

_ATTRIBUTES = frozenset(("bold", "italic", "underline", "reverse", "strike"))


class Canvas(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Pointed(Message):
        """The mouse moved onto a target."""

        target: Hashable

    @dataclass
    class Clicked(Message):
        target: Hashable
        repeated: bool  # the second click of a double click, or a later one

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []
        self._look = ("dark", False)  # the theme, and whether in ASCII
        self._strips: dict[int, Strip] = {}  # by row, until the row changes
        self._pointed: Hashable = None

    def show(self, lines: list[Line], settings: Settings) -> None:
        before, self.lines = self.lines, lines
        look = (settings.theme, settings.ascii)
        if look != self._look or len(before) != len(lines):
            self._look, self._strips = look, {}
            self.refresh()
        elif rows := [y for y, line in enumerate(lines) if line != before[y]]:
            for y in rows:
                self._strips.pop(y, None)
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in rows))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Goes round Textual's styling of each line, of which a canvas needs only the filters."""
        width = self.size.width
        for y in crop.line_range:
            if y not in self._strips or self._strips[y].cell_length != width:
                self._strips[y] = self._strip(self.lines[y] if y < len(self.lines) else [], width)
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    def _strip(self, line: Line, width: int) -> Strip:
        theme = self._look[0]
        segments = [
            Segment("".join([run.text for run in runs]), _style(theme, words))
            for words, runs in groupby(line, key=lambda run: _winners(run.style))
        ]
        strip = Strip(segments, width_of(line)).adjust_cell_length(
            width, _style(theme, _winners(""))
        )
        for line_filter in self.get_line_filters():
            if not isinstance(line_filter, ANSIToTruecolor):  # no colour here is an ANSI one
                strip = strip.apply_filter(line_filter, _colour(theme, "background"))
        return strip

    def target_at(self, x: int, y: int) -> Hashable:
        for run in self.lines[y] if 0 <= y < len(self.lines) else []:
            x -= cell_len(run.text)
            if x < 0:
                return run.target
        return None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        before, self._pointed = self._pointed, self.target_at(event.x, event.y)
        if self._pointed not in (before, None):
            self.post_message(self.Pointed(self._pointed))

    def on_leave(self) -> None:
        self._pointed = None

    def on_click(self, event: events.Click) -> None:
        if (target := self.target_at(event.x, event.y)) is not None:
            self.post_message(self.Clicked(target, event.chain > 1))


def content_of(line: Line, theme: str) -> Content:
    """The line as other widgets take it."""
    return Content.assemble(
        *((run.text, TextStyle.from_rich_style(_style(theme, _winners(run.style)))) for run in line)
    )


@lru_cache(maxsize=4096)
def _winners(words: str) -> tuple[str, str, str]:
    """The colour, the background and the attributes that a run's style comes to."""
    ink, paper, attributes = "foreground", "background", set()
    for word in words.split():
        if word in _ATTRIBUTES:
            attributes.add(word)
        elif word.startswith("on-"):
            paper = word.removeprefix("on-")
        else:
            ink = word
    return ink, paper, " ".join(sorted(attributes))


@lru_cache(maxsize=4096)
def _style(theme: str, winners: tuple[str, str, str]) -> Style:
    ink, paper, attributes = winners
    colours = Style(color=_colour(theme, ink).rich_color, bgcolor=_colour(theme, paper).rich_color)
    return colours + Style.parse(attributes or "none")


@lru_cache(maxsize=512)
def _colour(theme: str, word: str) -> Color:
    role, _, percent = word.partition("/")
    colour = Color.parse(THEMES[theme].variables.get(role) or getattr(THEMES[theme], role))
    return _colour(theme, "background").blend(colour, int(percent) / 100) if percent else colour
