"""The Textual application: the settings in force, and the way from one screen to the next."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from textual.app import App
from textual.filter import LineFilter, NoColor
from textual.signal import Signal

from . import launch
from .filters import AsciiOnly
from .i18n import _, set_language
from .settings import Settings, load_settings, remember, settings_path
from .symbols import to_ascii
from .theme import THEMES


class IstanbulApp(App[str]):
    """Its return value, if any, is the sentence that says why it could not go on."""

    TITLE = "Istanbul"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self, start: launch.Start | None = None, overrides: launch.Overrides | None = None
    ) -> None:
        super().__init__()
        self._start = start or launch.Home()
        stored, self._settings_broken = load_settings()
        given = asdict(overrides or launch.Overrides())
        self.settings = replace(stored, **{k: v for k, v in given.items() if v is not None})
        self.settings_changed = Signal[Settings](self, "settings-changed")
        self._no_colour, self._ascii_only = NoColor(), AsciiOnly()
        for theme in THEMES.values():
            self.register_theme(theme)
        self._apply_settings()

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Left to itself Textual answers NO_COLOR with shades of grey, which are colours still.
        filters = [self._no_colour] if self.no_color else super().get_line_filters()
        return [*filters, self._ascii_only] if self.settings.ascii else filters

    def on_mount(self) -> None:
        if self._settings_broken:
            notice = _(
                "The settings in {file} are damaged, so defaults are used. The file is kept."
            )
            self.tell(notice.format(file=settings_path()), trouble=True)

    def tell(self, sentence: str, *, trouble: bool = False) -> None:
        """Shows a passing notice. The sentence is plain text, whatever it quotes."""
        self.notify(sentence, severity="warning" if trouble else "information", markup=False)

    def change_settings(self, **changes: Any) -> None:
        """Applies these settings at once and remembers them."""
        self.settings = replace(self.settings, **changes)
        self._apply_settings()
        self.settings_changed.publish(self.settings)
        try:
            remember(**changes)
        except OSError:
            notice = _("Could not write {file}, so this setting lasts only until you quit.")
            self.tell(notice.format(file=settings_path()), trouble=True)

    def set_terminal_title(self, title: str) -> None:
        """Names the terminal's window or tab, until the application ends."""
        printable = "".join(filter(str.isprintable, title))
        if self._driver is not None and not self.is_headless:
            self._driver.write(
                f"\x1b]2;{to_ascii(printable) if self.settings.ascii else printable}\a"
            )
        self.title = printable

    def go_home(self) -> None:
        """Leaves the table, if any, and returns to the home screen."""

    def _apply_settings(self) -> None:
        set_language(self.settings.language)
        self.theme = THEMES[self.settings.theme].name


def run(start: launch.Start, overrides: launch.Overrides) -> str | None:
    """Runs the screen until the player quits. Returns a failure's sentence, or None."""
    # zmq.asyncio cannot run on Windows' default loop.
    factory = asyncio.SelectorEventLoop if sys.platform == "win32" else None
    with asyncio.Runner(loop_factory=factory) as runner:
        return runner.run(IstanbulApp(start, overrides).run_async())
