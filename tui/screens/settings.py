"""What each player chooses for their own terminal."""

from collections.abc import Callable, Sequence
from typing import Any

from ..device import is_served
from ..i18n import LANGUAGES, _
from ..present.menu import Item, cycle, yes_or_no
from ..present.pace import PACES, next_pace, pace_label
from ..widgets.page import Dialog
from .questions import name_item


class SettingsDialog(Dialog):
    def caption(self) -> str:
        return _("Settings")

    def items(self) -> list[Item]:
        settings, served = self.app.settings, is_served()
        return [
            name_item(self.app),
            Item(
                _("Language"),
                key="l",
                help=_("Each player at a table reads the game in their own language."),
                value=LANGUAGES.get(settings.language or "", _("automatic")),
                step=self._cycle("language", (None, *LANGUAGES)),
            ),
            Item(
                _("Theme"),
                key="t",
                help="" if served else _("For no colour at all, set NO_COLOR in your environment."),
                value=_("dark") if settings.theme == "dark" else _("light"),
                step=self._cycle("theme", ("dark", "light")),
            ),
            Item(
                _("Bell"),
                key="b",
                help=_("Rings when your turn comes.")
                if served
                else _("Rings the terminal's bell when your turn comes."),
                value=yes_or_no(settings.bell),
                step=self._cycle("bell", (False, True)),
            ),
            Item(
                _("Motion"),
                key="m",
                help=_(
                    "Pieces walk from Place to Place, and the dice roll. You never wait for them."
                ),
                value=yes_or_no(settings.motion),
                step=self._cycle("motion", (True, False)),
            ),
            self._ascii_item(),
            *([] if served else [self._pace_item()]),
        ]

    def _ascii_item(self) -> Item:
        charset = self.app.charset
        if not charset.is_unicode:
            help = _("Your terminal is not set to UTF-8, so it cannot show the symbols.")
        elif charset.needs_ascii:
            help = _("On from the start, as the symbols would not fit or show in your terminal.")
        elif is_served():
            help = _("If you see boxes instead of symbols.")
        else:
            help = _("For terminals that show boxes or question marks instead of symbols.")
        return Item(
            _("ASCII only"),
            key="a",
            help=help,
            value=yes_or_no(self.app.settings.ascii),
            step=self._cycle("ascii", (False, True)) if charset.is_unicode else lambda _step: None,
        )

    def _pace_item(self) -> Item:
        pace = self.app.settings.pace
        return Item(
            _("Bots' pace"),
            lambda: self._set_pace(0 if pace >= PACES[-1] else next_pace(pace, 1)),
            key="p",
            help=_("How long a bot lingers over its turn, at the tables that you open."),
            value=pace_label(pace),
            step=lambda step: self._set_pace(next_pace(pace, step)),
        )

    def _set_pace(self, seconds: float) -> None:
        self.app.change_settings(pace=seconds)

    def _cycle(self, setting: str, values: Sequence[Any]) -> Callable[[int], object]:
        now = getattr(self.app.settings, setting)
        return cycle(values, now, lambda value: self.app.change_settings(**{setting: value}))
