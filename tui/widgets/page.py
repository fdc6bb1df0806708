"""What the screens around the game share: a title, help for the cursor's row, and a way back."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual import events, getters
from textual.app import ComposeResult
from textual.containers import Container
from textual.strip import Strip
from textual.widgets import Input

from ..base_app import BaseApp
from ..compat import Modal
from ..device import is_touch
from ..i18n import _
from ..present.menu import GAP, Item
from ..present.text import Line, Text, fit, paragraph, plain
from ..symbols import RUBY
from .button_row import Button, ButtonRow
from .drawing import Drawing
from .fitting import shape_classes
from .menu import Menu
from .taps import TapScreen, is_meant

_FRAMING = 6  # rows that a low page needs around its menu


class Page(TapScreen):
    """A subclass describes itself through these methods, and `show` asks them all again.

    Keys come from the same Items and Buttons that are drawn, so what is shown is what works.
    For a finger they are tiles, each row with its help, and reminders of keys are left out.
    """

    DEFAULT_CSS = """
    Page { overflow: hidden; }
    Page Drawing, Page Menu {
        height: auto;
        max-height: 100%;
        text-wrap: nowrap;
        text-overflow: clip;
    }
    Page Scroll { height: 1fr; }
    Page ButtonRow, Page #title { height: auto; background: $panel; }
    Page ButtonRow { text-wrap: nowrap; }
    Page.-touch ButtonRow { padding: 0 1; background: transparent; }
    Page #stage { height: 1fr; align: center middle; }
    Page #body { width: 100%; height: 1fr; padding: 1 1 0 1; }
    Page.-low #body { padding: 0; }
    Page #help { width: 100%; height: 2; padding: 0 2; color: $muted; }
    Page.-upright #help, Page.-touch #help { height: auto; }
    Page.-touch.-low #body { padding: 0 1; }
    """
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()
        self._help = Drawing(self._help_lines, id="help")
        self._buttons = ButtonRow(id="buttons")

    def caption(self) -> Text:
        return ""

    def body(self) -> ComposeResult:
        yield self.menu

    def items(self) -> Sequence[Item]:
        return ()

    def help(self) -> Text:
        return self.menu.current.help if self.menu.current and not is_touch() else ""

    def buttons(self) -> list[Button]:
        return [*self.reminders(), Button("q", _("Back"), self.back)]

    def reminders(self) -> list[Button]:
        item = self.menu.current
        if item is None:
            return []
        change = [Button("←→", _("Change"))] if item.step else []
        choose = [Button(_("Enter"), _("Choose"))] if item.run else []
        return [Button("↑↓", _("Browse")), *change, *choose]

    def back(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def press(self, key: str) -> bool:
        return self.menu.press(key) or self._buttons.press(key)

    def show(self) -> None:
        self.update_classes(shape_classes(self.app.size))
        items = self.items()
        if self.has_class("-low") and len(items) > self.app.size.height - _FRAMING:
            items = [item for item in items if item is not GAP]
        self.menu.show(items)
        self.show_buttons()
        for drawing in self.query(Drawing):
            drawing.refresh(layout=True)

    def show_buttons(self) -> None:
        self._buttons.show(self.buttons())

    def compose(self) -> ComposeResult:
        # Textual's breakpoints would apply only after a first layout without them.
        self.update_classes(shape_classes(self.app.size), update=False)
        with Container(id="frame"):
            yield Drawing(self._title, id="title")
            with Container(id="stage"):
                with Container(id="body"):
                    yield from self.body()
                yield self._help
            yield self._buttons

    def on_mount(self) -> None:
        self.app.settings_changed.subscribe(self, self._show_if_seen)
        self.app.table_changed.subscribe(self, self._show_if_seen)
        self.show()

    def on_screen_resume(self) -> None:
        self.show()

    def on_resize(self) -> None:
        was_small = self.has_class("-small")
        self.update_classes(shape_classes(self.app.size))
        if was_small or self.has_class("-small"):  # where the rows' words depend on the room
            self.show()

    def on_menu_moved(self) -> None:
        self._help.refresh(layout=self.has_class("-upright"))
        self.show_buttons()

    def on_key(self, event: events.Key) -> None:
        if self.takes(event.key):
            event.stop()
            event.prevent_default()

    def takes(self, key: str) -> bool:
        """Acts on a key, and says whether it was one of this page's."""
        # Keys typed ahead can arrive after an earlier one has opened another screen.
        if self.app.screen is not self:
            return False
        if key == "escape":
            self.escape()
            return True
        return self.press(key.lower())

    def escape(self) -> None:
        self.back()

    def _help_lines(self, width: int) -> list[Line]:
        help = self.help()
        lines = paragraph(help, width) if help else []
        if is_touch() or not self.has_class("-upright"):
            return lines
        # As tall as any row's, so that the page keeps still under the cursor.
        helps = (item.help for item in self.menu.items if item.usable)
        tallest = max((len(paragraph(each, width)) for each in helps), default=1)
        return lines + [[]] * (tallest - len(lines))

    def _show_if_seen(self, _news: object) -> None:
        if self.is_active or (self.is_current and self.app.screen.is_modal):
            self.show()

    def _title(self, width: int) -> list[Line]:
        brand = plain(f" {RUBY} ", "ruby") + plain("Istanbul", "bold accent")
        return [fit(brand + plain(" · ", "muted") + plain(self.caption(), "bold"), width)]


class Dialog(Page, Modal):
    """A page in a box, over whatever it was opened from."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 65%; }
    Dialog #frame {
        width: 66;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 0 1;
        border: round $primary;
        background: $surface;
    }
    Dialog #title { height: auto; padding: 0 1; background: transparent; }
    Dialog #stage { height: auto; }
    Dialog #body { height: auto; padding: 1 0; }
    Dialog Menu { max-height: 60vh; }
    Dialog #sentence { padding: 0 1 1 1; max-height: 12; }
    Dialog #help { padding: 0 1; }
    Dialog ButtonRow { background: transparent; }
    Dialog.-small Menu, Dialog.-touch Menu { max-height: 100vh; }
    Dialog.-upright #sentence, Dialog.-touch #sentence { max-height: 100vh; }
    Dialog.-narrow #frame { padding: 0; }
    Dialog.-sideways #frame { width: 86; }
    Dialog.-low #body { padding: 0; }
    Dialog.-touch #frame { background: $background; }
    Dialog.-touch #body { padding: 1 0 0 0; }
    Dialog.-touch.-low #body, Dialog.-touch ButtonRow { padding: 0; }
    Dialog.-touch.-narrow { align-vertical: bottom; }
    Dialog.-touch.-narrow #frame {
        width: 100%;
        padding: 0 1;
        border: none;
        border-top: heavy $primary;
    }
    """

    def render_line(self, y: int) -> Strip:
        """Its own lines are those of the screen behind the box."""
        behind, dimmed = super().render_line(y), self.app.palette.dimmed
        segments = [Segment(text, dimmed(style or Style.null())) for text, style, _ in behind]
        return Strip(segments, behind.cell_length)

    def on_click(self, event: events.Click) -> None:
        # A tap beside a field is for putting the phone's keyboard away.
        typing = is_touch() and self.query(Input)
        if event.widget is self and not typing and is_meant(event, self):
            self.back()

    def _title(self, width: int) -> list[Line]:
        return paragraph(plain(self.caption(), "bold accent"), width)
