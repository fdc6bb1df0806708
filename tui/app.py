"""The Textual application: the settings in force, and the table at which this terminal sits.

Whatever the home screen does not need is imported when first used, to keep the start quick.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.signal import Signal

from ..net.io import loop
from . import launch
from .filters import AsciiOnly
from .i18n import _, set_language
from .settings import Settings, load_settings, remember, settings_path
from .signals import StopSignals
from .symbols import to_ascii
from .theme import THEMES

if TYPE_CHECKING:
    from ..net.io.session import Session
    from .sitting import Sitting

_KEEP_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


class _Backdrop(Screen[None]):
    """Beneath all others, so that the home screen is built only when it is seen."""

    def on_screen_resume(self) -> None:
        # In the application's queue, hence after whatever is about to open there.
        self.app.call_later(self._hide)

    def _hide(self) -> None:
        if self.app.screen is self and isinstance(self.app, IstanbulApp):
            self.app.go_home()


class IstanbulApp(App[str]):
    """Its return value, if any, is the sentence that says why it could not go on."""

    TITLE = "Istanbul"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self, start: launch.Start | None = None, overrides: launch.Overrides | None = None
    ) -> None:
        super().__init__()
        self._start = start or launch.Home()
        stored, self._settings_broken = load_settings()
        self.settings = (overrides or launch.Overrides()).applied_to(stored)
        self.settings_changed = Signal[Settings](self, "settings-changed")
        self.table_changed = Signal[None](self, "table-changed")
        self.sitting: Sitting | None = None
        self.farewell = ""  # to print once the terminal is restored
        self._no_colour, self._ascii_only = NoColor(), AsciiOnly()
        for theme in THEMES.values():
            self.register_theme(theme)
        self._apply_settings()
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme

    def refresh_css(self, animate: bool = True) -> None:
        # Textual asks for this twice while starting, and each time would parse every sheet again.
        if self._styled_for != self.theme:
            self._styled_for = self.theme
            super().refresh_css(animate)

    def get_default_screen(self) -> Screen[None]:
        return _Backdrop()

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Left to itself Textual answers NO_COLOR with shades of grey, which are colours still.
        filters = [self._no_colour] if self.no_color else super().get_line_filters()
        return [*filters, self._ascii_only] if self.settings.ascii else filters

    async def on_mount(self) -> None:
        self._write(_KEEP_TITLE)
        self.set_terminal_title(self.TITLE)
        if self._settings_broken:
            notice = _("{file} is damaged, so default settings are used. The file is kept.")
            self.tell(notice.format(file=settings_path()), trouble=True)
        if isinstance(self._start, launch.Home):
            self.go_home()
        else:
            from .opening import open_start

            await open_start(self, self._start, from_command_line=True)

    def on_ready(self) -> None:
        if not gc.isenabled():
            self.call_after_refresh(launch.resume_collecting)

    async def on_unmount(self) -> None:
        self._write(_RESTORE_TITLE)
        if self.sitting:
            self.farewell = self.sitting.saved_notice(_("“istanbul resume” continues it."))
            await self.sitting.leave()

    def open(self, start: launch.Start) -> None:
        """Opens a table or a replay, or says why not."""
        from .opening import open_start

        async def open_once(asker: Screen[Any]) -> None:
            if self.screen is asker:  # a key pressed twice asks twice
                await open_start(self, start, from_command_line=False)

        self.call_later(open_once, self.screen)

    def sit_down(self, session: Session) -> None:
        """Shows this table from now on, whether in its lobby or its game."""
        from .sitting import Sitting

        self._stand_up()
        self.clear_notifications()
        self.sitting = Sitting(self, session)
        self.sitting.follow()

    def go_home(self) -> None:
        """Leaves the table, if any, for the home screen."""
        from .screens.home import HomeScreen

        self._stand_up()
        self.close_screens()
        self.push_screen(HomeScreen())

    def close_screens(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.set_terminal_title(self.TITLE)

    def tell(self, sentence: str, *, trouble: bool = False) -> None:
        """Shows a passing notice. The sentence is plain text, whatever it quotes."""
        if trouble:
            self.notify(sentence, severity="warning", timeout=10, markup=False)
        else:
            self.notify(sentence, markup=False)

    def change_settings(self, **changes: Any) -> None:
        """Applies these settings at once and remembers them."""
        self.settings = replace(self.settings, **changes)
        self._apply_settings()
        if self.sitting and "pace" in changes:
            self.sitting.set_pace(self.settings.pace)
        self.settings_changed.publish(self.settings)
        try:
            remember(**changes)
        except OSError:
            notice = _("Cannot write {file}, so this setting lasts only until you quit.")
            self.tell(notice.format(file=settings_path()), trouble=True)

    def set_terminal_title(self, title: str) -> None:
        """Names the terminal's window or tab, until the application ends."""
        self.title = "".join(filter(str.isprintable, title))
        self._write(f"\x1b]2;{to_ascii(self.title) if self.settings.ascii else self.title}\x1b\\")

    def _stand_up(self) -> None:
        sitting, self.sitting = self.sitting, None
        if sitting:
            self.call_later(sitting.leave)

    def _write(self, sequence: str) -> None:
        if self._driver is not None:
            self._driver.write(sequence)

    def _apply_settings(self) -> None:
        set_language(self.settings.language)
        self.theme = THEMES[self.settings.theme].name


def run(start: launch.Start, overrides: launch.Overrides) -> str | None:
    """See `launch.show`."""
    app = IstanbulApp(start, overrides)
    signals = StopSignals(app.exit)

    async def until_stopped() -> str | None:
        with signals:
            return await app.run_async()

    failure = loop.run(until_stopped())
    if app.return_code and not failure and not signals.status:
        raise SystemExit(app.return_code)
    if app.farewell:
        print(to_ascii(app.farewell) if app.settings.ascii else app.farewell, file=sys.stderr)
    if signals.status:
        raise SystemExit(signals.status)
    return failure
