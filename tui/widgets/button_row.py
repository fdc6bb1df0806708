"""One line of things to click, each with the key that does the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.widget import Widget

from .drawing import plain


@dataclass(frozen=True)
class Button:
    """With no `run` it only reminds the player of a key."""

    key: str
    label: str
    run: Callable[[], object] | None = None
    chosen: bool = False


class ButtonRow(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._buttons: Sequence[Button] = ()

    def show(self, buttons: Sequence[Button]) -> None:
        self._buttons = buttons
        self.refresh()

    def press(self, key: str) -> bool:
        for button in self._buttons:
            if button.key == key and button.run:
                button.run()
                return True
        return False

    def on_click(self, event: events.Click) -> None:
        x = event.get_content_offset_capture(self).x
        for button in self._shown():
            x -= self._face(button).cell_length
            if x < 0:
                if button.run and self.app.screen is self.screen:
                    button.run()
                return

    def render(self) -> Content:
        return Content().join(map(self._face, self._shown())).truncate(self.size.width)

    def _shown(self) -> Sequence[Button]:
        """Where room is short the reminders give way."""
        if sum(self._face(button).cell_length for button in self._buttons) <= self.size.width:
            return self._buttons
        return [button for button in self._buttons if button.run]

    def _face(self, button: Button) -> Content:
        key = plain(f" {button.key}", "bold $accent") if button.key else Content()
        return plain(key + f" {button.label} ", "bold reverse $primary" if button.chosen else "")
