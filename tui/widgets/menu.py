"""A page's menu, worked by arrows, Enter, a letter each, the mouse or a finger."""

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.geometry import Size, clamp
from textual.message import Message

from ..device import is_touch
from ..i18n import _
from ..present.drawings.menus import page_menu
from ..present.drawings.touch_menu import Explain, touch_menus
from ..present.menu import Item, row_after, rows_by_key, usable_rows
from ..present.targets import Nudge, Spot
from ..present.text import Line, fit, plain, target_at, text_of
from ..routes import Ask
from .drawing import LinesWidget, scrollbar
from .fitting import room_for
from .taps import is_meant


class Menu(LinesWidget):
    class Moved(Message):
        """The cursor is on another row, or the mouse has brought it to this menu."""

        def __init__(self, menu: "Menu") -> None:
            super().__init__()
            self.menu = menu

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.items: Sequence[Item] = ()
        self.active = True
        self.marks_cursor = False  # even for a finger, where a tap selects rather than acts
        self.spares = 0  # rows that its tiles leave to the rest of the page, if they can
        self._cursor = 0
        self._top = 0

    @property
    def current(self) -> Item | None:
        return self.items[self._cursor] if self._is_usable(self._cursor) else None

    def show(self, items: Sequence[Item]) -> None:
        """Replaces the rows. The cursor stays on its row, or on the nearest that is left."""
        before, self.items = self.current, items
        wanted = self._cursor if before else 0
        self._cursor = min(usable_rows(self.items), key=lambda row: abs(row - wanted), default=0)
        if before:
            self.point_at(before.identity)
        self.refresh(layout=True)

    def point_at(self, identity: str) -> None:
        for row in usable_rows(self.items):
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
        row = rows_by_key(self.items).get(key)
        if row is not None:
            self._use(row)
        return row is not None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        row = self._row_under(event)
        if row is not None and not is_touch() and (row != self._cursor or not self.active):
            self._point(row)

    def on_click(self, event: events.Click) -> None:
        if is_touch():
            self._tap(event)
        elif (row := self._row_under(event)) is not None and is_meant(event, self.screen):
            [line] = self._lines(row, 1)
            target = target_at(line, event.get_content_offset_capture(self).x)
            self._use(row, target.step if isinstance(target, Nudge) else 1)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-1)

    def on_mouse_scroll_down(self) -> None:
        self._wheel(1)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if not (is_touch() or self.screen.has_class("-small") or self.screen.is_modal):
            return len(self.items)
        room = max(room_for(self, width), 1)
        if not is_touch():
            return min(len(self.items), room)
        return min(len(self._tiles(width, room - self.spares, room)), room)

    def render(self) -> Content:
        return self.content(self.lines())

    def lines(self) -> list[Line]:
        """Those in view."""
        width, height = self.size
        if is_touch():
            return self._tiles_in_view(width, height)
        # A row of context above and below the cursor shows its heading, and that there is more.
        context = int(height > 2)
        top = clamp(self._top, self._cursor + context + 1 - height, self._cursor - context)
        self._top = top = clamp(top, 0, max(len(self.items) - height, 0))
        bars = scrollbar(top, height, len(self.items))
        rows = zip(self._lines(top, height), bars, strict=False)
        return [[*line, bar] for line, bar in rows]

    def _tiles(self, width: int, *heights: int) -> list[Line]:
        """The most generous that fit the first height that any does, or else the tightest."""
        marked = self._cursor if self.marks_cursor else None
        menus = list(touch_menus(self.items, width, marked))
        fitting = (lines for height in heights for lines in menus if len(lines) <= height)
        return next(fitting, None) or min(touch_menus(self.items, width - 1, marked), key=len)

    def _tiles_in_view(self, width: int, height: int) -> list[Line]:
        lines = self._tiles(width, height)
        self._top = top = clamp(self._top, 0, max(len(lines) - height, 0))
        if len(lines) <= height:
            return lines
        rows = zip(lines[top:], scrollbar(top, height, len(lines)), strict=False)
        return [[*fit(line, width - 1), bar] for line, bar in rows]

    def _tap(self, event: events.Click) -> None:
        match self.clicked(event, self.lines()):
            case Spot(at=row):
                self._use(row)
            case Nudge(row, step):
                self._point(row)
                if change := self.items[row].step:
                    change(step)
            case Explain(rows):
                self.app.post(_explanation([self.items[row] for row in rows]))

    def _wheel(self, rows: int) -> None:
        if is_touch():
            self._top += rows
            self.refresh()
        else:
            self._move(rows)

    def _lines(self, top: int, height: int) -> list[Line]:
        """Only these rows, of what may be thousands. They leave a cell for the scroll bar."""
        shown, row = self.items[top : top + height], self._cursor - top
        focus = row if self.active and self.current and 0 <= row < len(shown) else None
        # Values out of view have their say in where the column stands.
        rows = [*shown, *(item for item in self.items if item.value)]
        lines = page_menu(rows, focus, self.size.width - 1, colour=not self.app.no_color)
        return lines[: len(shown)]

    def _is_usable(self, row: int) -> bool:
        return 0 <= row < len(self.items) and self.items[row].usable

    def _row_under(self, event: events.MouseEvent) -> int | None:
        offset = event.get_content_offset(self)
        row = None if offset is None else self._top + offset.y
        return row if row is not None and self._is_usable(row) else None

    def _move(self, rows: int, *, around: bool = False) -> None:
        if self.current:
            self._point(row_after(self.items, self._cursor, rows, around=around))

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


def _explanation(items: Sequence[Item]) -> Ask:
    helps = {text_of(plain(item.label)).strip(): item.help for item in items if item.help}
    if len(helps) == 1:
        return Ask(*helps.popitem())
    entries = (_("{term}: {text}").format(term=term, text=text) for term, text in helps.items())
    return Ask(_("Help"), "\n\n".join(entries))
