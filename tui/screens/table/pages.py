"""What does not fit on the table: all of the help for the focus, and the whole log."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.content import Content

from ...i18n import _
from ...memo import Memo
from ...widgets.button_row import Button
from ...widgets.drawing import Scroll, Text, hanging, plain
from ...widgets.table.canvas import content_of
from ...widgets.table.lines import wrap
from ...widgets.table.log import Story, marked
from ...widgets.table.panel import note_lines
from ...words.keys import table_keys
from ...words.previews import Note
from ..page import Page

_KEY_COLUMN, _LISTS = 10, 34  # cells


class _Reading(Page):
    """One long text. The key that opened it closes it, and so does Enter."""

    DEFAULT_CSS = "_Reading #help { display: none; }"

    def __init__(self, key: str, *, from_end: bool = False) -> None:
        super().__init__()
        self._key = key
        self._text = Scroll(self.lines, from_end=from_end)

    def lines(self, width: int) -> Sequence[Text]:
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
        super().__init__("h")
        self._notes, self._names = notes, names

    def caption(self) -> str:
        return _("Help")

    def buttons(self) -> list[Button]:
        return [Button("r", _("Rules and legend"), self._open_rules), *super().buttons()]

    def lines(self, width: int) -> list[Text]:
        theme = self.app.settings.theme
        notes = (
            note_lines(note, self._names, min(width, _LISTS) if note.aside else width)
            for note in self._notes
        )
        keys = (
            hanging(plain(key, "bold $accent"), does, _KEY_COLUMN, width)
            for key, does in table_keys()
        )
        return [
            *(content_of(row, theme) for rows in notes for row in rows),
            "",
            plain(_("Keys"), "bold"),
            *(row for rows in keys for row in rows),
        ]

    def _open_rules(self) -> None:
        from ..rules import RulesScreen

        self.app.switch_screen(RulesScreen("legend"))


class WholeLog(_Reading):
    def __init__(self, story: Callable[[], Story]) -> None:
        super().__init__("l", from_end=True)
        self._story = story
        self._drawn = Memo[list[Content]]()

    def caption(self) -> str:
        return _("Log")

    def lines(self, width: int) -> list[Content]:
        story, settings = self._story(), self.app.settings
        return self._drawn.get(
            (story, width, settings), lambda: _told(story, width, settings.theme)
        )


def _told(story: Story, width: int, theme: str) -> list[Content]:
    entries = reversed(list(story.entries(headings=True)))
    rows = (row for entry in entries for row in marked(wrap(entry.line, width - 1, 2), entry.recap))
    return [content_of(row, theme) for row in rows]
