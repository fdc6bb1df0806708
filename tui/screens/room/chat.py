"""Everything said at the table, and a line to add to it."""

from textual.app import ComposeResult

from ....net.protocol.text import MAX_CHAT
from ....net.session import Session
from ...device import is_touch
from ...i18n import _
from ...present.drawings.people import chat_lines
from ...present.text import Line, paragraph, plain
from ...widgets.button_row import Button
from ...widgets.drawing import Scroll
from ...widgets.field import Field
from ...widgets.page import Dialog
from .base import RoomPage

_HISTORY = 100  # lines said


class ChatScreen(Dialog, RoomPage):
    DEFAULT_CSS = """
    ChatScreen Scroll { height: 45vh; padding-left: 1; }
    ChatScreen.-low Scroll { height: 50vh; }
    ChatScreen #help { display: none; }
    """

    def __init__(self, session: Session, unsent: str = "") -> None:
        super().__init__(session)
        self._said = Scroll(self._lines, from_end=True)
        self._field = Field(unsent, longest=MAX_CHAT)
        self._field.select_on_focus = False

    @property
    def unsent(self) -> str:
        return self._field.value

    def caption(self) -> str:
        return _("Chat")

    def body(self) -> ComposeResult:
        yield self._said
        yield self._field

    def buttons(self) -> list[Button]:
        if self._field.value.strip() or is_touch():
            return [
                Button(_("Enter"), _("Send"), self._send, main=True),
                Button(_("Esc"), _("Back"), self.back),
            ]
        return [Button("↑↓", _("Scroll")), Button(_("Enter or Esc"), _("Back"), self.back)]

    def press(self, key: str) -> bool:
        if key != "enter":
            return self._said.press(key)
        if self._field.value.strip() or is_touch():
            self._send()
        else:
            self.back()
        return True

    def on_input_changed(self) -> None:
        self.show_buttons()

    def _send(self) -> None:
        if self._field.value.strip():
            self.command(self._say)()

    def _say(self) -> None:
        self.session.say(self._field.value)
        self._field.clear()  # not before: a line that could not be sent is kept
        self._said.rewind()

    def _lines(self, width: int) -> list[Line]:
        lines = chat_lines(self.session.chat[-_HISTORY:], self.session.table, width)
        advice = plain(_("Players and spectators all read this."), "muted")
        lines = lines or paragraph(advice, width)
        # Next to the field, since a phone's keyboard pushes the top out of sight.
        above: list[Line] = [[]] * (self._said.size.height - len(lines)) if is_touch() else []
        return above + lines
