"""A page of one long text, over a board."""

from textual.app import ComposeResult

from ...i18n import _
from ...widgets.button_row import Button
from ...widgets.drawing import Scroll
from ...widgets.page import Page


class Reading(Page):
    """The key that opened it closes it, and so does Enter."""

    DEFAULT_CSS = "Reading #help { display: none; }"

    def __init__(self, key: str, text: Scroll) -> None:
        super().__init__()
        self._key, self._text = key, text

    def body(self) -> ComposeResult:
        yield self._text

    def reminders(self) -> list[Button]:
        return [Button("↑↓", _("Scroll"))]

    def press(self, key: str) -> bool:
        if key in (self._key, "enter"):
            self.back()
        elif key == "home":
            self._text.to_start()
        elif key == "end":
            self._text.to_end()
        else:
            return self._text.press(key) or super().press(key)
        return True
