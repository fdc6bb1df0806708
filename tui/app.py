"""The Textual application, from its first screen to its last words."""

from __future__ import annotations

import gc
from typing import ClassVar

from textual.binding import Binding
from textual.screen import Screen

from .base_app import BaseApp
from .device import is_served
from .driver.app import TerminalApp
from .i18n import _
from .router import Router
from .routes import Opening, Route, ShowHome
from .settings import Overrides, load_settings, settings_path
from .signals import CRASHED, HUNG_UP
from .stops import Stops
from .terminal.environment import local_traits
from .terminal.streams import keep_to_ascii, say


class _Backdrop(Screen[None]):
    """Beneath all others, so that the home screen is built only when it is seen."""

    def on_screen_resume(self) -> None:
        # In the application's queue, hence after whatever is about to open there.
        self.app.call_later(self._hide)

    def _hide(self) -> None:
        if self.app.screen is self and isinstance(self.app, BaseApp):
            self.app.post(ShowHome())


class IstanbulApp(TerminalApp):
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
        self.set_terminal_title()
        if self._settings_broken and not is_served():
            notice = _("{file} is damaged, so default settings are used. The file is kept.")
            self.tell(notice.format(file=settings_path()), trouble=True)
        await self.router.begin(self._opening)

    def on_ready(self) -> None:
        if not gc.isenabled():
            self.call_after_refresh(_resume_collecting)

    async def on_unmount(self) -> None:
        self.farewell = await self.router.end()


def _resume_collecting() -> None:
    """Spares later collections, which would stall a key press, all that was made while starting."""
    gc.freeze()
    gc.enable()


def run(opening: Opening, overrides: Overrides) -> str | None:
    """See `launch.show`."""
    from .driver.local import LocalDriver

    app, stops = IstanbulApp(opening, overrides), Stops()

    def prepare(driver: LocalDriver) -> None:
        driver.lost, driver.repaint = lambda: stops.stop(HUNG_UP), app.repaint
        stops.restore = driver.give_back

    async def to_the_end() -> str | None:
        try:
            return await app.run_async()
        finally:
            stops.restore()
            keep_to_ascii(app.settings.ascii)
            if app.farewell and stops.status != CRASHED:
                say(app.farewell)

    app.crashed = stops.crash
    app.meet(local_traits())
    app.drive(LocalDriver, prepare)
    return stops.run(to_the_end(), app.exit)
