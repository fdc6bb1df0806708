"""The little that must be settled before a table opens. The lobby has the rest."""

from .. import launch
from ..i18n import _
from ..widgets.menu import GAP, Item
from .dialogs import password_prompt
from .page import Dialog
from .settings import name_item

_SEATS = 5  # so that nobody is turned away: a game starts with those who came


class HostingDialog(Dialog):
    def __init__(self) -> None:
        super().__init__()
        self._password = ""

    def caption(self) -> str:
        return _("Host a table")

    def items(self) -> list[Item]:
        start = launch.Host(seats=_SEATS, password=self._password)
        sentence = _("Without a password, anyone on your network can join or watch.")
        return [
            Item(
                _("Open the table"),
                lambda: self.app.open(start),
                "o",
                _("Friends will see it under “Join a table”. If a firewall asks, allow Istanbul."),
            ),
            GAP,
            name_item(self.app),
            Item(
                _("Password"),
                lambda: self.app.push_screen(password_prompt(sentence, self._set_password)),
                "p",
                sentence,
                "••••••" if self._password else _("none"),
            ),
        ]

    def _set_password(self, password: str) -> None:
        self._password = password
