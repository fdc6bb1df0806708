"""What the host can still change once the game has begun."""

from ...i18n import _
from ...present.menu import Item
from ...widgets.page import Dialog
from .base import RoomPage


class OptionsDialog(Dialog, RoomPage):
    def caption(self) -> str:
        return _("Table options")

    def items(self) -> list[Item]:
        return self.manner_items()
