"""The Textual application, from its first screen to its last words."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.screen import Screen

from .base_app import BaseApp
from .device import is_served
from .driver.base import TerminalDriver
from .driver.keys import as_latin
from .i18n import _
from .router import Router
from .routes import Opening, Route, ShowHome
from .settings import Overrides, load_settings, settings_path
from .signals import CRASHED, HUNG_UP, Stops
from .terminal.charset import ASCII, Charset
from .terminal.environment import Traits, local_traits
from .terminal.layouts import Keyboard, is_foreign
from .terminal.streams import keep_to_ascii, say

_NOTICE_TIME = 10  # seconds for which one is shown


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
        self._wants_ascii = self.settings.ascii  # whatever the terminal
        self._keyboard = Keyboard()
        self._told_of_keyboard = -float("inf")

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

    # The terminal.

    def meet(self, traits: Traits) -> None:
        self._keyboard = Keyboard(traits.language)
        self.adapt(Charset.guessed(traits))

    def adapt(self, charset: Charset) -> None:
        """For as long as this terminal is looking. The stored setting stays as it is."""
        if charset == self.charset:
            return
        self.charset = charset
        self.spared = ASCII if self._wants_ascii else charset
        self.settings = replace(self.settings, ascii=self._wants_ascii or charset.needs_ascii)
        self._apply_settings()
        if self.is_running:
            self.settings_changed.publish(self.settings)
            self.repaint()

    def change_settings(self, **changes: Any) -> None:
        if "ascii" in changes:
            self._wants_ascii, self.spared = changes["ascii"], ASCII
        super().change_settings(**changes)

    def repaint(self) -> None:
        self.set_terminal_title(self.title)
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()
            screen.refresh(layout=True)

    def drive(self, kind: type[TerminalDriver], prepare: Callable[[Any], None]) -> None:
        """Chooses the driver, which Textual makes once it runs."""

        def made(*arguments: Any, **options: Any) -> Driver:
            driver = kind(*arguments, **options)
            driver.charset, driver.measured = self.charset, self.adapt
            prepare(driver)
            return driver

        self.driver_class = made  # type: ignore[assignment]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            self._read_as_latin(event)
        await super().on_event(event)

    def _read_as_latin(self, event: events.Key) -> None:
        """A field goes by the event's character, which stays as it was typed."""
        key, typed = as_latin(event, self._keyboard), event.character or ""
        is_text = self.focused and self.focused.check_consume_key(event.key, typed)
        if key:
            event.key = key
        elif key is None and is_foreign(typed) and not is_text:
            self._tell_of_keyboard()

    def _tell_of_keyboard(self) -> None:
        if time.monotonic() - self._told_of_keyboard > _NOTICE_TIME:
            self._told_of_keyboard = time.monotonic()
            notice = _("The game's keys are Latin letters; switch your keyboard to those.")
            self.tell(notice, trouble=True)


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
