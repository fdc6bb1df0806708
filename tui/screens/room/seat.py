"""What the host may do about one seat in the lobby."""

from collections.abc import Callable
from functools import partial

from ....net.session import Session
from ...i18n import _
from ...present.menu import Item
from ...present.words.levels import bot_description, bot_label, rung
from ...present.words.tables import shown_name
from ...routes import Ask
from ...widgets.page import Dialog
from ..questions import name_question
from .base import RoomPage


class SeatDialog(Dialog, RoomPage):
    """It knows the seat by name, since people come and go while it is open."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self._player = name

    def caption(self) -> str:
        return shown_name(self._player, self.session.table)

    def items(self) -> list[Item]:
        number, session = self._number(), self.session
        if number is None:
            return [Item(_("Close"), self.back)]
        items = []
        if bot := session.table.seats[number].level:
            step, value = self.level_step(number), f"{bot_label(bot)} {rung(bot)}"
            items.append(Item(_("Level"), self._ask_level, "v", bot_description(bot), value, step))
        items.append(Item(_("Rename"), self._ask_name, "n"))
        sentence = _("Moving a player sets the seat order to “as listed”.")
        if number > 0:
            items.append(Item(_("Play earlier"), self._deed(self._move, -1), "e", sentence))
        if number < len(session.table.seats) - 1:
            items.append(Item(_("Play later"), self._deed(self._move, 1), "l", sentence))
        if session.seats != (number,):
            items.append(Item(_("Remove from the table"), self._deed(session.controls.remove), "r"))
        return items

    def press(self, key: str) -> bool:
        number = self._number()
        return (number is not None and self.takes_level(number, key)) or super().press(key)

    def _number(self) -> int | None:
        names = [seat.name for seat in self.session.table.seats]
        return names.index(self._player) if self._player in names else None

    def _deed(self, command: Callable[..., object], *arguments: object) -> Callable[..., None]:
        return partial(self._close_and, command, *arguments)

    def _close_and(self, command: Callable[..., object], *arguments: object) -> None:
        """Gives the command the seat's present number, before its other arguments."""
        self.back()
        if (number := self._number()) is not None:
            self.command(command, number, *arguments)()

    def _move(self, number: int, step: int) -> None:
        self.session.controls.move_seat(number, number + step)
        self.set_options(shuffle=False)

    def _ask_level(self) -> None:
        answers = self.level_answers(self._deed(self.session.controls.set_bot))
        self.app.post(Ask(_("Level"), _("The weakest comes first."), answers))

    def _ask_name(self) -> None:
        rename = self._deed(self.session.controls.rename)
        self.app.post(name_question(_("What to call this player."), self._player, rename))
