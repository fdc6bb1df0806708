"""What does not fit beside the board: all of the help for the focus, and the whole log."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from ... import keymap, routes
from ...i18n import _
from ...keymap import help_rows
from ...present.drawings.log import Story, marked
from ...present.drawings.panel import note_lines
from ...present.memo import Memo
from ...present.text import Line, hanging, plain, wrap
from ...present.words.previews import Note
from ...widgets.button_row import Button
from ...widgets.drawing import Scroll
from ...widgets.page import Page

_KEY_COLUMN, _LISTS = 10, 34  # cells


class _Reading(Page):
    """One long text. The key that opened it closes it, and so does Enter."""

    DEFAULT_CSS = "_Reading #help { display: none; }"

    def __init__(self, key: str, *, from_end: bool = False) -> None:
        super().__init__()
        self._key = key
        self._text = Scroll(self.lines, from_end=from_end)

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self._text

    def reminders(self) -> list[Button]:
        return [Button("↑↓", _("Scroll"))]

    def press(self, key: str) -> bool:
        if key in (self._key, "enter"):
            self.back()
            return True
        return self._text.press(key) or super().press(key)


class FocusHelp(_Reading):
    def __init__(self, notes: Sequence[Note], names: Sequence[str]) -> None:
        super().__init__(keymap.HELP.key)
        self._notes, self._names = notes, names

    def caption(self) -> str:
        return _("Help")

    def buttons(self) -> list[Button]:
        legend = self.app.poster(routes.ShowRules("legend", instead=True))
        return [Button(keymap.RULES.key, _("Rules and legend"), legend), *super().buttons()]

    def lines(self, width: int) -> list[Line]:
        notes = (
            note_lines(note, self._names, min(width, _LISTS) if note.aside else width)
            for note in self._notes
        )
        keys = (
            hanging(plain(key, "bold accent"), does, _KEY_COLUMN, width)
            for key, does in help_rows()
        )
        return [
            *(row for rows in notes for row in rows),
            [],
            plain(_("Keys"), "bold"),
            *(row for rows in keys for row in rows),
        ]


class WholeLog(_Reading):
    def __init__(self, story: Callable[[], Story]) -> None:
        super().__init__(keymap.LOG.key, from_end=True)
        self._story = story
        self._drawn = Memo[list[Line]]()

    def caption(self) -> str:
        return _("Log")

    def lines(self, width: int) -> list[Line]:
        story, settings = self._story(), self.app.settings
        return self._drawn.get((story, width, settings), lambda: _told(story, width))


def _told(story: Story, width: int) -> list[Line]:
    entries = reversed(list(story.entries(headings=True)))
    return [row for entry in entries for row in marked(wrap(entry.line, width - 1, 2), entry.recap)]
