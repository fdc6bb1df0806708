"""One line of things to click, each with the key that does the same."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content

from ..present.text import Line, Run, target_at, under, width_of
from .drawing import LinesWidget
from .ink import content_of


class Button(NamedTuple):
    """With no `run` it only reminds the player of a key."""

    key: str
    label: str
    run: Callable[[], object] | None = None
    chosen: bool = False


class ButtonRow(LinesWidget):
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
        button = target_at(self._line(), event.get_content_offset_capture(self).x)
        if isinstance(button, Button) and button.run and self.app.screen is self.screen:
            button.run()

    def render(self) -> Content:
        return content_of([self._line()], self.app.settings.theme).truncate(self.size.width)

    def _line(self) -> Line:
        """Where room is short the reminders give way."""
        line = _faces(self._buttons)
        if width_of(line) <= self.size.width:
            return line
        return _faces([button for button in self._buttons if button.run])


def _faces(buttons: Sequence[Button]) -> Line:
    line: Line = []
    for button in buttons:
        key = [Run(f" {button.key}", "bold accent")] if button.key else []
        style = "bold reverse primary" if button.chosen else ""
        line += under([*key, Run(f" {button.label} ")], style, button)
    return line
