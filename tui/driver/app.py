"""The application's side of a terminal: what it can show, and which keyboard it has."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from textual import events
from textual.driver import Driver

from ..base_app import BaseApp
from ..i18n import _
from ..settings import Settings
from ..terminal.charset import ASCII, Charset
from ..terminal.environment import Traits
from ..terminal.layouts import Keyboard, is_foreign
from .base import TerminalDriver
from .keys import as_latin

_NOTICE_TIME = 10  # seconds for which one is shown


class TerminalApp(BaseApp):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._wants_ascii = settings.ascii  # whatever the terminal
        self._keyboard = Keyboard()
        self._told_of_keyboard = -float("inf")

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
