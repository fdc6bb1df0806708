"""A widget whose lines come from a function, and the means to lay such lines out."""

from collections.abc import Callable, Iterable, Sequence

from textual import events
from textual.content import Content
from textual.geometry import Size, clamp
from textual.widget import Widget

from ..symbols import GLYPH_ROLES

Text = str | Content

NO_BREAK = "\u00a0"
_GLUE = "\uf8ff"  # a private-use character, one cell wide


def plain(text: Text, style: str = "") -> Content:
    """Takes a string as it is, never as markup."""
    return (Content(text) if isinstance(text, str) else text).stylize_before(style)


def tinted(text: Text) -> Content:
    """Gives the glyph of each good and piece its colour. Not for text that a user wrote."""
    content = plain(text)
    for index, character in enumerate(content.plain):
        if role := GLYPH_ROLES.get(character):
            content = content.stylize(f"${role}", index, index + 1)
    return content


def fitted(text: Text, width: int) -> Content:
    """Cut or padded to exactly this many cells."""
    return plain(text).truncate(max(width, 0), ellipsis=True, pad=True)


def centred(text: Text, width: int) -> Content:
    return fitted(plain(text).pad_left(max(width - plain(text).cell_length, 0) // 2), width)


def wrapped(text: Text, width: int) -> list[Content]:
    """Breaks at spaces, but unlike Textual not at the no-break ones that French needs."""
    lines = _replaced(plain(text), NO_BREAK, _GLUE).wrap(max(width, 2))
    return [_replaced(line.rstrip(), _GLUE, " ") for line in lines]


def _replaced(content: Content, old: str, new: str) -> Content:
    return Content(content.plain.replace(old, new), list(content.spans))


def hanging(term: Text, text: Text, indent: int, width: int) -> list[Content]:
    """A term, with its text wrapped in a column beside it."""
    first, *rest = wrapped(text, width - indent)
    return [fitted(term, indent) + first, *(line.pad_left(indent) for line in rest)]


def stacked(lines: Iterable[Text], width: int) -> Content:
    return Content("\n").join(plain(line).truncate(width, ellipsis=True) for line in lines)


def scrollbar(top: int, height: int, total: int) -> list[Content]:
    """One cell for each row in view; blank when everything is in view."""
    if total <= height:
        return [Content(" ")] * height
    length = max(1, height * height // total)
    start = round(top / (total - height) * (height - length))
    thumb, track = plain("█", "$muted"), plain("│", "$line")
    return [thumb if start <= row < start + length else track for row in range(height)]


class Drawing(Widget):
    """Shows whatever `draw` returns for the width at hand, afresh at each refresh."""

    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int], Sequence[Text]], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._draw(width))

    def render(self) -> Content:
        return stacked(self._draw(self.size.width), self.size.width)


class Scroll(Drawing):
    """A drawing that may be taller than its room. With `from_end` it keeps to its last line."""

    _GUTTER = 2

    def __init__(self, draw: Callable[[int], Sequence[Text]], *, from_end: bool = False) -> None:
        super().__init__(draw)
        self._from_end = from_end
        self._moved = 0  # lines away from the end that it keeps to

    def rewind(self) -> None:
        self._moved = 0

    def press(self, key: str) -> bool:
        page = max(self.size.height - 1, 1)
        lines = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(key, 0)
        self._move(lines)
        return bool(lines)

    def on_mouse_scroll_up(self) -> None:
        self._move(-3)

    def on_mouse_scroll_down(self) -> None:
        self._move(3)

    def on_click(self, event: events.Click) -> None:
        if event.x >= self.outer_size.width - self._GUTTER:
            self.press("pageup" if event.y < self.size.height / 2 else "pagedown")

    def render(self) -> Content:
        width, height = self.size.width - self._GUTTER, self.size.height
        lines = self._draw(width)
        hidden = max(len(lines) - height, 0)
        self._moved = min(self._moved, hidden)
        top = hidden - self._moved if self._from_end else self._moved
        rows = zip(lines[top:], scrollbar(top, height, len(lines)), strict=False)
        return stacked((fitted(line, width) + " " + bar for line, bar in rows), self.size.width)

    def _move(self, lines: int) -> None:
        hidden = len(self._draw(self.size.width - self._GUTTER)) - self.size.height
        self._moved = clamp(self._moved + (-lines if self._from_end else lines), 0, max(hidden, 0))
        self.refresh()
