"""The Textual application, from its first screen to its last words."""

from __future__ import annotations

import gc
import sys
from typing import ClassVar

from textual.binding import Binding
from textual.screen import Screen

from ..net import loop
from .base_app import BaseApp
from .device import is_served
from .i18n import _
from .router import Router
from .routes import Opening, Route, ShowHome
from .settings import Overrides, load_settings, settings_path
from .signals import StopSignals
from .symbols import to_ascii

_KEEP_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


class _Backdrop(Screen[None]):
    """Beneath all others, so that the home screen is built only when it is seen."""

    def on_screen_resume(self) -> None:
        # In the application's queue, hence after whatever is about to open there.
        self.app.call_later(self._hide)

    def _hide(self) -> None:
        if self.app.screen is self and isinstance(self.app, BaseApp):
            self.app.post(ShowHome())


class IstanbulApp(BaseApp):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, opening: Opening | None = None, overrides: Overrides | None = None) -> None:
        stored, self._settings_broken = load_settings()
        super().__init__((overrides or Overrides()).applied_to(stored))
        self._opening = opening or ShowHome()
        self.router = Router(self)
        self.farewell = ""  # to print once the terminal is restored

    def post(self, route: Route) -> None:
        self.router.handle(route)

    def get_default_screen(self) -> Screen[None]:
        return _Backdrop()

    async def on_mount(self) -> None:
        self.write_to_terminal(_KEEP_TITLE)
        self.set_terminal_title()
        if self._settings_broken and not is_served():
            notice = _("{file} is damaged, so default settings are used. The file is kept.")
            self.tell(notice.format(file=settings_path()), trouble=True)
        await self.router.begin(self._opening)

    def on_ready(self) -> None:
        if not gc.isenabled():
            self.call_after_refresh(_resume_collecting)

    async def on_unmount(self) -> None:
        self.write_to_terminal(_RESTORE_TITLE)
        self.farewell = await self.router.end()


def _resume_collecting() -> None:
    """Spares later collections, which would stall a key press, all that was made while starting."""
    gc.freeze()
    gc.enable()


def run(opening: Opening, overrides: Overrides) -> str | None:
    """See `launch.show`."""
    app = IstanbulApp(opening, overrides)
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
