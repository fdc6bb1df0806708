"""The little that must be settled before a table opens. The lobby has the rest."""

from ...net import starts
from ...net.protocol.limits import MAX_SEATS
from ..i18n import _
from ..present.menu import GAP, Item
from ..widgets.page import Dialog
from .questions import name_item, password_question


class HostingDialog(Dialog):
    def __init__(self) -> None:
        super().__init__()
        self._password = ""

    def caption(self) -> str:
        return _("Host a table")

    def items(self) -> list[Item]:
        # Every seat, so that nobody is turned away: a game starts with those who came.
        start = starts.Host(seats=MAX_SEATS, password=self._password)
        sentence = _("Without a password, anyone on your network can join or watch.")
        return [
            Item(
                _("Open the table"),
                self.app.poster(start),
                "o",
                _("Friends will see it under “Join a table”. If a firewall asks, allow Istanbul."),
            ),
            GAP,
            name_item(self.app),
            Item(
                _("Password"),
                self.app.poster(password_question(sentence, self._set_password)),
                "p",
                sentence,
                "••••••" if self._password else _("none"),
            ),
        ]

    def _set_password(self, password: str) -> None:
        self._password = password
