"""Every use of Textual that goes beyond its documented interface.

`tests/tui/test_compat.py` has a test for each, which fails if Textual changes what it rests on.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from rich.console import RenderableType
from rich.segment import Segment
from textual import events
from textual._compositor import ChopsUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.color import Color
from textual.filter import ANSIToTruecolor, LineFilter, NoColor
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.worker import WorkerFailed

from .terminal.charset import ASCII, Charset

Result = TypeVar("Result")
Regions = Mapping[str, tuple[int, int, int, int]]  # x, y, width and height, by a widget's id

_INPUT = (events.Key, events.MouseEvent, TerminalSupportsSynchronizedOutput)


class InputParser:
    def __init__(self) -> None:
        self._parser = XTermParser()

    def parse(self, text: str) -> list[Message]:
        """The keys of plain text, or what one whole sequence means: nothing, if it is unknown."""
        if text == "\x1b":
            return [events.Key("escape", text)]
        try:
            messages = list(self._parser.feed(text))
        except Exception:  # it trusts its terminal, and fails in several ways on junk
            messages = []
        if not messages or not isinstance(messages[0], _INPUT):
            self._parser = XTermParser()  # this one is waiting for more, or has been misled
            return []
        return messages


class _Simplified(LineFilter):
    def __init__(self, charset: Charset) -> None:
        super().__init__()
        self._simplified = charset.simplified

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(self._simplified(text), style, control) for text, style, control in segments
        ]


_filter_for = cache(_Simplified)  # a row remembers what each filter has made of it


def trimmed(update: ChopsUpdate) -> ChopsUpdate:
    """Left to itself, Textual sends a widget's row from its left edge, wherever it has changed."""
    chops, ends, spans = list(update.chops), list(update.chop_ends), []
    for y, left, right in update.spans:
        row: dict[int, Strip | None] = {}
        reach = right
        for (x, strip), end in zip(chops[y].items(), ends[y], strict=True):
            row[x] = strip
            if strip is None or not (x < left < end or x < right < end):
                continue
            if len(strip.text) != strip.cell_length:  # a cut could halve a wide character
                reach = max(reach, end)
            elif x < left:
                row[x], row[left] = strip.crop(0, left - x), strip.crop(left - x)
        chops[y], ends[y] = row, [*list(row)[1:], ends[y][-1]]
        spans.append((y, left, reach))
    return ChopsUpdate(chops, spans, ends)


class CompatApp(App[Result]):
    ascii_only = False  # the last word on what reaches the terminal, whichever widget drew it
    charset = Charset()  # of the terminal
    spared = ASCII  # whose letters `ascii_only` lets through
    crashed: Callable[[BaseException], None] | None = None  # in place of Textual's own report
    _styled_for = ""
    _no_colour = NoColor()

    def __init__(self) -> None:
        super().__init__()
        if self.no_color:
            self.console._color_system = None  # noqa: SLF001

    def style_from_the_start(self) -> None:
        """Gives the stylesheet the colours of `theme` before it is first parsed."""
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme

    def withdraw_notice(self, sentence: str) -> None:
        for notice in [each for each in self._notifications if each.message == sentence]:
            self._unnotify(notice)

    def refresh_css(self, animate: bool = True) -> None:
        # Textual asks for this twice while starting, and each time would parse every sheet again.
        if self._styled_for != self.theme:
            self._styled_for = self.theme
            super().refresh_css(animate)

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Left to itself Textual answers NO_COLOR with shades of grey, which are colours still.
        filters = [self._no_colour] if self.no_color else super().get_line_filters()
        return [*filters, _filter_for(self.spared)] if self.ascii_only else filters

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print every frame's variables, passwords and keys among them.
        if self.crashed is None:
            super()._handle_exception(error)
        else:
            self.crashed(error.error if isinstance(error, WorkerFailed) else error)
            self._close_messages_no_wait()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(screen, PlacedScreen) and isinstance(renderable, ChopsUpdate):
            renderable = trimmed(renderable)
        super()._display(screen, renderable)

    def write_to_terminal(self, sequence: str) -> None:
        if self._driver is not None:
            self._driver.write(sequence)


class _Row(Strip):
    """A Strip would keep itself in its own cache, and so outlast its use until a collection."""

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class StripWidget(Widget):
    """Shows ready-made rows, going round Textual's styling of each, which is slow."""

    def strip(self, y: int, width: int) -> Strip:
        """That row, already `filtered`."""
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        width = self.size.width
        return [self.strip(y, width).crop(crop.x, crop.right) for y in crop.line_range]

    def filtered(self, strip: Strip, background: Color) -> Strip:
        """With NO_COLOR and ASCII applied. None of its colours may be an ANSI one."""
        for line_filter in self.get_line_filters():
            if not isinstance(line_filter, ANSIToTruecolor):
                strip = strip.apply_filter(line_filter, background)
        return _Row(strip, strip.cell_length)


class _PlacedLayout(Layout):
    name = "placed"

    def __init__(self, regions: Callable[[Size], Regions]) -> None:
        self._regions = regions

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        regions = self._regions(size)
        return [
            WidgetPlacement(Region(*regions[child.id]), NULL_OFFSET, NULL_SPACING, child)
            for child in children
            if child.id and child.id in regions
        ]


class PlacedScreen(Screen[None]):
    """Puts each child where `regions` says, and hides those that it leaves out."""

    def __init__(self) -> None:
        super().__init__()
        self._placed_layout = _PlacedLayout(self.regions)

    def regions(self, size: Size) -> Regions:
        raise NotImplementedError

    def place_again(self) -> None:
        """After `regions` has changed its answer for the same size, which Textual remembers."""
        self._clear_arrangement_cache()
        self.refresh(layout=True)

    @property
    def layout(self) -> Layout:
        return self._placed_layout


class Modal(Screen[None]):
    """As modal as Textual's `ModalScreen`, without its styles and its bindings."""

    @property
    def is_modal(self) -> bool:
        return True
