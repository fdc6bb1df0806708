"""A list of things to do and to set, worked by arrows, Enter, a letter each, or the mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from textual import events
from textual.content import Content
from textual.geometry import Size, clamp
from textual.message import Message
from textual.widget import Widget

from ..i18n import _
from ..symbols import POINTER
from .drawing import Text, fitted, plain, scrollbar, stacked

T = TypeVar("T")
_MARGIN = 5  # cells before a label: the pointer and the key


@dataclass(frozen=True)
class Item:
    """A row. With neither `run` nor `step` it is only read, and the cursor skips it."""

    label: Text
    run: Callable[[], object] | None = None
    key: str = ""
    help: str = ""
    value: Text = ""
    step: Callable[[int], object] | None = None  # to the value before (-1) or after (1)
    id: str = ""  # keeps the cursor on a row whose label or position changes

    @property
    def usable(self) -> bool:
        return bool(self.run or self.step)

    @property
    def identity(self) -> str:
        return self.id or self.key or str(self.label)


GAP = Item("")


def heading(title: str) -> Item:
    return Item(plain(title, "bold $primary"))


def yes_or_no(value: bool) -> str:
    return _("yes") if value else _("no")


def cycle(values: Sequence[T], now: T, choose: Callable[[T], object]) -> Callable[[int], object]:
    """An Item's `step` that goes round these values."""
    index = values.index(now) if now in values else -1
    return lambda step: choose(values[(index + step) % len(values)])


class Menu(Widget):
    ALLOW_SELECT = False

    class Moved(Message):
        """The cursor is on another row, or the mouse has brought it to this menu."""

        def __init__(self, menu: "Menu") -> None:
            super().__init__()
            self.menu = menu

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.items: Sequence[Item] = ()
        self.active = True
        self._cursor = 0
        self._top = 0

    @property
    def current(self) -> Item | None:
        return self.items[self._cursor] if self._cursor in self._usable() else None

    def show(self, items: Sequence[Item]) -> None:
        """Replaces the rows. The cursor stays on its row, or on the nearest that is left."""
        before, self.items = self.current, items
        wanted = self._cursor if before else 0
        self._cursor = min(self._usable(), key=lambda row: abs(row - wanted), default=0)
        if before:
            self.point_at(before.identity)
        self.refresh(layout=True)

    def point_at(self, identity: str) -> None:
        for row in self._usable():
            if self.items[row].identity == identity:
                self._cursor = row
                self.refresh()
                return

    def press(self, key: str) -> bool:
        """Acts on a key, and says whether it was one of this menu's."""
        item = self.current
        if item is None:
            return False
        if key in ("up", "down"):
            self._move(1 if key == "down" else -1, around=True)
        elif key in ("pageup", "home", "pagedown", "end"):
            rows = len(self.items) if key in ("home", "end") else self.size.height
            self._move(rows if key in ("pagedown", "end") else -rows)
        elif key in ("left", "right") and item.step:
            item.step(1 if key == "right" else -1)
        elif key in ("enter", "space"):
            self._use(self._cursor)
        else:
            return self.press_letter(key)
        return True

    def press_letter(self, key: str) -> bool:
        rows = [row for row in self._usable() if self.items[row].key == key]
        if rows:
            self._use(rows[0])
        return bool(rows)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        row = self._row_under(event)
        if row is not None and (row != self._cursor or not self.active):
            self._point(row)

    def on_click(self, event: events.Click) -> None:
        row = self._row_under(event)
        if row is not None and self.app.screen is self.screen:
            left_arrow = _MARGIN + self._label_width()
            x = event.get_content_offset_capture(self).x
            backwards = self.items[row].value and x in (left_arrow, left_arrow + 1)
            self._use(row, -1 if backwards else 1)

    def on_mouse_scroll_up(self) -> None:
        self._move(-1)

    def on_mouse_scroll_down(self) -> None:
        self._move(1)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.items)

    def render(self) -> Content:
        width, height = self.size
        # A row of context above and below the cursor shows its heading, and that there is more.
        context = int(height > 2)
        top = clamp(self._top, self._cursor + context + 1 - height, self._cursor - context)
        self._top = top = clamp(top, 0, max(len(self.items) - height, 0))
        bars = scrollbar(top, height, len(self.items))
        rows = zip(range(top, len(self.items)), bars, strict=False)
        return stacked((self._line(row, width - 1) + bar for row, bar in rows), width)

    def _line(self, row: int, width: int) -> Content:
        item = self.items[row]
        if not item.usable and not item.value:
            return fitted(plain(item.label).pad_left(1), width)
        chosen = self.active and item.usable and row == self._cursor
        line = plain(
            f" {POINTER if chosen else ' '} {item.key if item.usable else '':1} ", "bold $accent"
        )
        if item.value:
            before, after = ("‹ ", " ›") if item.step else ("  ", "")
            arrows = "$accent" if chosen else "$muted"
            line += fitted(item.label, self._label_width())
            line += plain(before, arrows) + item.value + plain(after, arrows)
        else:
            line += item.label
        emphasis = "bold reverse" if self.app.no_color else "bold on $panel"
        return plain(fitted(line, width), emphasis if chosen else "")

    def _label_width(self) -> int:
        return max(
            (plain(item.label).cell_length + 1 for item in self.items if item.value), default=0
        )

    def _usable(self) -> list[int]:
        return [row for row, item in enumerate(self.items) if item.usable]

    def _row_under(self, event: events.MouseEvent) -> int | None:
        offset = event.get_content_offset(self)
        row = None if offset is None else self._top + offset.y
        return row if row in self._usable() else None

    def _move(self, rows: int, *, around: bool = False) -> None:
        usable = self._usable()
        if self._cursor in usable:
            index = usable.index(self._cursor) + rows
            self._point(usable[index % len(usable) if around else clamp(index, 0, len(usable) - 1)])

    def _point(self, row: int) -> None:
        self._cursor = row
        self.refresh()
        self.post_message(self.Moved(self))

    def _use(self, row: int, step: int = 1) -> None:
        item = self.items[row]
        self._point(row)
        if item.step and (step < 0 or not item.run):
            item.step(step)
        elif item.run:
            item.run()
