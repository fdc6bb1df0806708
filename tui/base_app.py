"""All that a screen knows of the application: the settings, notices, and posting a route."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events
from textual.signal import Signal

from .compat import CompatApp
from .device import is_served, set_touch
from .i18n import _, set_language
from .palettes import palette_for
from .routes import Route, SetPace
from .settings import Settings, remember, settings_path
from .symbols import set_simplifier, to_ascii

if TYPE_CHECKING:
    from .remote.server import GuestServer


class BaseApp(CompatApp[str]):
    """Its return value, if any, is the sentence that says why it could not go on."""

    TITLE = "Istanbul"
    guest_code = ""  # by which a guest who came by ssh without a key is known

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.server: GuestServer | None = None  # of this table's screen, to guests
        self.settings_changed = Signal[Settings](self, "settings-changed")
        self.table_changed = Signal[None](self, "table-changed")
        self._apply_settings()
        self.style_from_the_start()

    def post(self, route: Route) -> None:
        """Delivers it at once. In Textual's queue, keys typed ahead would overtake it."""
        raise NotImplementedError

    def poster(self, route: Route) -> Callable[[], None]:
        return partial(self.post, route)

    def tell(self, sentence: str, *, trouble: bool = False) -> None:
        """Shows a passing notice. The sentence is plain text, whatever it quotes."""
        self.withdraw_notice(sentence)
        if trouble:
            self.notify(sentence, severity="warning", timeout=10, markup=False)
        else:
            self.notify(sentence, markup=False)

    def on_paste(self, event: events.Paste) -> None:
        """No field has taken it."""
        if event.text.strip():
            self.tell(_("There is nowhere to paste text here."))

    def change_settings(self, **changes: Any) -> None:
        """Applies these settings at once and remembers them."""
        self.settings = replace(self.settings, **changes)
        self._apply_settings()
        if "pace" in changes:
            self.post(SetPace(self.settings.pace))
        self.settings_changed.publish(self.settings)
        try:
            remember(**changes)
        except OSError:
            if not is_served():
                notice = _("Cannot write {file}, so this setting lasts only until you quit.")
                self.tell(notice.format(file=settings_path()), trouble=True)

    def change_device(self, *, touch: bool) -> None:
        if touch != self.settings.touch:
            self.settings = replace(self.settings, touch=touch)
            self._apply_settings()
            self.settings_changed.publish(self.settings)

    def set_terminal_title(self, title: str = TITLE) -> None:
        """Names the terminal's window or tab, until the application ends."""
        self.title = "".join(filter(str.isprintable, title))
        shown = to_ascii(self.title) if self.settings.ascii else self.title
        self.write_to_terminal(f"\x1b]2;{shown}\x1b\\")

    def _apply_settings(self) -> None:
        set_language(self.settings.language)
        set_touch(self.settings.touch)
        set_simplifier(self.spared.simplified if self.settings.ascii else None)
        self.ascii_only = self.settings.ascii
        depth = None if self.no_color else self.console.color_system
        self.palette = palette_for(self.settings.theme, depth)
        self.register_theme(self.palette.theme)
        self.theme = self.palette.theme.name
