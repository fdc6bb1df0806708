"""A widget that shows ready-made lines, and repaints only those that changed."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style as TextStyle
from textual.widget import Widget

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
        self._theme = ""
        self._pointed: Hashable = None

    def show(self, lines: list[Line], theme: str) -> None:
        before, self.lines = self.lines, lines
        if theme != self._theme or len(before) != len(lines):
            self._theme = theme
            self.refresh()
        elif dirty := [
            _changed(y, before[y], row) for y, row in enumerate(lines) if row != before[y]
        ]:
            self.refresh(*dirty)

    def render_line(self, y: int) -> Strip:
        if not self._theme:
            return Strip.blank(self.size.width)
        line = self.lines[y] if y < len(self.lines) else []
        segments = [Segment(run.text, _style(self._theme, run.style)) for run in line]
        strip = Strip(Segment.simplify(segments))
        return strip.adjust_cell_length(self.size.width, _style(self._theme, ""))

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


def _changed(y: int, before: Line, line: Line) -> Region:
    """The part of a row that lies between the runs that begin and end both versions."""
    width = max(width_of(before), width_of(line))
    start = width_of(_shared(before, line))
    end = width_of(_shared(before[::-1], line[::-1])) if width_of(before) == width_of(line) else 0
    return Region(start, y, max(width - start - end, 1), 1)


def _shared(one: Line, other: Line) -> Line:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return [run for run, _same in pairs]


def content_of(line: Line, theme: str) -> Content:
    """The line as other widgets take it."""
    return Content.assemble(
        *((run.text, TextStyle.from_rich_style(_style(theme, run.style))) for run in line)
    )


@lru_cache(maxsize=4096)
def _style(theme: str, words: str) -> Style:
    ink, paper, attributes = "foreground", "background", {}
    for word in words.split():
        if word in _ATTRIBUTES:
            attributes[word] = True
        elif word.startswith("on-"):
            paper = word.removeprefix("on-")
        else:
            ink = word
    colours = Style(color=_colour(theme, ink).rich_color, bgcolor=_colour(theme, paper).rich_color)
    return colours + Style.parse(" ".join(attributes) or "none")


@lru_cache(maxsize=512)
def _colour(theme: str, word: str) -> Color:
    role, _, percent = word.partition("/")
    colour = Color.parse(THEMES[theme].variables.get(role) or getattr(THEMES[theme], role))
    return _colour(theme, "background").blend(colour, int(percent) / 100) if percent else colour
