"""Widgets whose lines come from a function."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from textual import events, getters
from textual.content import Content
from textual.geometry import Size, clamp
from textual.widget import Widget

from ..base_app import BaseApp
from ..device import is_touch
from ..present.text import Line, Run, fit, target_at, text_of, width_of
from .ink import content_of
from .taps import is_meant


def scrollbar(top: int, height: int, total: int) -> list[Run]:
    """One cell for each row in view; blank when everything is in view."""
    if total <= height:
        return [Run(" ")] * height
    length = max(1, height * height // total)
    start = round(top / (total - height) * (height - length))
    thumb, track = Run("█", "muted"), Run("│", "line")
    return [thumb if start <= row < start + length else track for row in range(height)]


class LinesWidget(Widget):
    ALLOW_SELECT = False
    app = getters.app(BaseApp)

    def content(self, lines: Iterable[Line]) -> Content:
        """What `render` returns: these lines, cut to the widget's width."""
        width = self.size.width
        cut = (fit(line, width) if width_of(line) > width else line for line in lines)
        return content_of(cut, self.app.palette, self.background_colors[1])

    def clicked(self, event: events.Click, lines: Sequence[Line]) -> Hashable:
        """The target under the click, given the lines in view; None if it is not to be acted on."""
        at = event.get_content_offset(self)
        if at is None or at.y >= len(lines) or not is_meant(event, self.screen):
            return None
        return target_at(lines[at.y], at.x)


class Drawing(LinesWidget):
    """Shows whatever `draw` returns for the width at hand, afresh at each refresh."""

    def __init__(self, draw: Callable[[int], Sequence[Line]], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._draw(width))

    def render(self) -> Content:
        return self.content(self._draw(self.size.width))


class Window(NamedTuple):
    lines: Sequence[Line]  # those in view
    top: int  # how many are above them
    total: int


class Scroll(Drawing):
    """A drawing that may be taller than its room. With `from_end` it keeps to its last line."""

    _GUTTER = 2

    def __init__(self, draw: Callable[[int], Sequence[Line]], *, from_end: bool = False) -> None:
        super().__init__(draw)
        self._from_end = from_end
        self._moved = 0  # lines away from the end that it keeps to
        self._passed = 0  # the letters in those lines, which are the same at any width
        self._fitted = Size(0, 0)  # the view that `_moved` was counted for

    def rewind(self) -> None:
        self._moved = self._passed = 0

    def to_start(self) -> None:
        self._move(-len(self._draw(self._text_width)))

    def to_end(self) -> None:
        self._move(len(self._draw(self._text_width)))

    def press(self, key: str) -> bool:
        page = max(self.size.height - 1, 1)
        lines = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key, 0)
        self._move(lines)
        return bool(lines)

    def on_mouse_scroll_up(self) -> None:
        self._move(-1 if is_touch() else -3)

    def on_mouse_scroll_down(self) -> None:
        self._move(1 if is_touch() else 3)

    def on_click(self, event: events.Click) -> None:
        if event.x >= self.outer_size.width - self._GUTTER and not is_touch():
            self.press("pageup" if event.y < self.size.height / 2 else "pagedown")

    def render(self) -> Content:
        width, height = self._text_width, self.size.height
        lines, top, total = self._window(width, height)
        rows = zip(lines, scrollbar(top, height, total), strict=False)
        return self.content([*fit(line, width), Run(" "), bar] for line, bar in rows)

    @property
    def _text_width(self) -> int:
        return self.size.width - self._GUTTER

    def _window(self, width: int, height: int) -> Window:
        lines = self._draw(width)
        hidden = max(len(lines) - height, 0)
        if self._passed and self._fitted != (width, height):
            self._fitted = Size(width, height)
            self._moved = bisect_right(self._letters_before(lines), self._passed) - 1
        self._moved = min(self._moved, hidden)
        top = hidden - self._moved if self._from_end else self._moved
        return Window(lines[top : top + height], top, len(lines))

    def _move(self, lines: int) -> None:
        if not lines:
            return
        self._fitted = Size(self._text_width, self.size.height)
        text = self._draw(self._fitted.width)
        hidden = max(len(text) - self._fitted.height, 0)
        self._moved = clamp(self._moved + (-lines if self._from_end else lines), 0, hidden)
        self._passed = self._letters_before(text)[self._moved]
        self.refresh()

    def _letters_before(self, lines: Sequence[Line]) -> list[int]:
        """Each line, counted from the end that it keeps to."""
        ordered = reversed(lines) if self._from_end else lines
        return [0, *accumulate(len("".join(text_of(line).split())) for line in ordered)]
