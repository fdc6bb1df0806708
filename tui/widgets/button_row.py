"""Things to click, each with the key that does the same; or for a finger, tiles without keys."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size

from ..device import is_touch
from ..present.drawings.tiles import Face, button_tiles
from ..present.text import Line, Run, under, width_of
from .drawing import LinesWidget

_ROOMY = 30  # rows of screen, from which a tile is three rows tall


class Button(NamedTuple):
    """With no `run` it only reminds the player of a key."""

    key: str
    label: str
    run: Callable[[], object] | None = None
    chosen: bool = False
    main: bool = False  # it stands out to a finger, which has no Enter


class ButtonRow(LinesWidget):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._buttons: Sequence[Button] = ()

    def show(self, buttons: Sequence[Button]) -> None:
        self._buttons = buttons
        self.refresh(layout=len(self.lines()) != self.size.height)

    def press(self, key: str) -> bool:
        for button in self._buttons:
            if button.key == key and button.run:
                button.run()
                return True
        return False

    def on_click(self, event: events.Click) -> None:
        button = self.clicked(event, self.lines())
        if isinstance(button, Button) and button.run:
            button.run()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._drawn(width))

    def render(self) -> Content:
        return self.content(self.lines())

    def lines(self) -> list[Line]:
        return self._drawn(self.size.width)

    def _drawn(self, width: int) -> list[Line]:
        """Where room is short the reminders give way, and then the rest take more lines."""
        working = [button for button in self._buttons if button.run]
        if is_touch():
            faces = [Face(each.label, each, each.chosen or each.main) for each in working]
            return button_tiles(faces, width, roomy=self.app.size.height >= _ROOMY)
        whole = [run for button in self._buttons for run in _face(button)]
        if width_of(whole) <= width:
            return [whole]
        lines: list[Line] = [[]]
        for face in map(_face, working):
            if lines[-1] and width_of(lines[-1] + face) > width:
                lines.append([])
            lines[-1] += face
        return lines


def _face(button: Button) -> Line:
    key = [Run(f" {button.key}", "bold accent")] if button.key else []
    style = "bold reverse primary" if button.chosen else ""
    return under([*key, Run(f" {button.label} ")], style, button)
