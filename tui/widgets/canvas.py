"""A widget that shows ready-made lines, and repaints only those that changed."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from textual import events, getters
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from ..base_app import BaseApp
from ..compat import StripWidget
from ..device import TAP_COLUMNS, TAP_ROWS
from ..palettes import Palette
from ..present.text import Line, target_at, width_of
from . import taps
from .ink import look_of, segment_style


@lru_cache(maxsize=768)
def _segment(palette: Palette, text: str, style: str) -> Segment:
    return Segment(text, segment_style(palette, look_of(style)))


def _alike(one: Line, other: Line) -> int:
    """The cells of the runs with which both begin."""
    cells = 0
    for run, same in zip(one, other, strict=False):
        if run is not same and run != same:
            break
        cells += len(run.text)
    return cells


class Canvas(StripWidget):
    ALLOW_SELECT = False
    app = getters.app(BaseApp)

    class Pointed(Message):
        """The mouse moved onto a target."""

        def __init__(self, target: Hashable) -> None:
            super().__init__()
            self.target = target

    class Clicked(Message):
        def __init__(self, target: Hashable, click: events.Click) -> None:
            super().__init__()
            self.target = target
            self.repeated = click.chain > 1  # the second click of a double click, or a later one
            self.at, self.when = click.screen_offset, click.time

        def follows(self, other: "Canvas.Clicked") -> bool:
            """Whether they are of one burst of taps, which seldom come down on the same cell."""
            across, down = self.at - other.at
            near = abs(across) < TAP_COLUMNS and abs(down) <= TAP_ROWS
            return self.repeated or (near and self.when < other.when + taps.DOUBLE_TAP)

    def __init__(self, id: str, *, has_names: bool = True) -> None:
        """Terminals disagree on the width of names, so rows that may hold one are sent whole."""
        super().__init__(id=id)
        self._has_names = has_names
        self.lines: list[Line] = []
        self._look = (self.app.palette, False)  # the colours, and whether in ASCII
        self._strips: dict[int, Strip] = {}  # by row, until the row changes
        self._pointed: Hashable = None
        self.disable_messages(events.MouseDown, events.MouseUp)  # each would bubble up for nothing

    def show(self, lines: list[Line]) -> None:
        before, self.lines = self.lines, lines
        look = (self.app.palette, self.app.settings.ascii)
        if look != self._look or len(before) != len(lines):
            self._look, self._strips = look, {}
            self.refresh()
        elif rows := [y for y, line in enumerate(lines) if line != before[y]]:
            for y in rows:
                self._strips.pop(y, None)
            self.refresh(*(self._changed(y, before[y], lines[y]) for y in rows))

    def _changed(self, y: int, before: Line, line: Line) -> Region:
        width = self.size.width
        if self._has_names:
            return Region(0, y, width, 1)
        left = _alike(before, line)
        return Region(left, y, max(width - left - _alike(before[::-1], line[::-1]), 1), 1)

    def strip(self, y: int, width: int) -> Strip:
        if y not in self._strips or self._strips[y].cell_length != width:
            self._strips[y] = self._drawn(self._line(y), width)
        return self._strips[y]

    def _drawn(self, line: Line, width: int) -> Strip:
        palette = self._look[0]
        if self._has_names:
            segments = [
                Segment("".join([run.text for run in runs]), segment_style(palette, look))
                for look, runs in groupby(line, key=lambda run: look_of(run.style))
            ]
            cells = width_of(line)
        else:  # the same few runs come back again and again
            segments = [_segment(palette, run.text, run.style) for run in line]
            cells = sum([len(run.text) for run in line])
        blank = segment_style(palette, look_of(""))
        strip = Strip(segments, cells).adjust_cell_length(width, blank)
        return self.filtered(strip, palette.colour("background"))

    def _line(self, y: int) -> Line:
        return self.lines[y] if 0 <= y < len(self.lines) else []

    def on_mouse_move(self, event: events.MouseMove) -> None:
        before, self._pointed = self._pointed, target_at(self._line(event.y), event.x)
        if self._pointed not in (before, None):
            self.post_message(self.Pointed(self._pointed))

    def on_leave(self) -> None:
        self._pointed = None

    def on_click(self, event: events.Click) -> None:
        event.stop()
        target = target_at(self._line(event.y), event.x)
        if target is not None and taps.is_meant(event, self.screen):
            self.post_message(self.Clicked(target, event))
