"""What does not fit beside the board: all of the help for the focus, and the whole log."""

import copy
from collections.abc import Callable, Iterator, Sequence

from ... import keymap, routes
from ...device import is_served, is_touch
from ...i18n import _
from ...present.drawings.log import Entry, Story, marked
from ...present.drawings.panel import note_lines
from ...present.text import Line, defined, plain, wrap
from ...present.words.manual import CONTROLS, controls, title_of
from ...present.words.previews import Note
from ...widgets.backlog import Backlog
from ...widgets.button_row import Button
from ...widgets.drawing import Scroll
from .reading import Reading

_KEY_COLUMN, _LISTS = 10, 34  # cells


class FocusHelp(Reading):
    def __init__(
        self, notes: Sequence[Note], names: Sequence[str], keys: Sequence[tuple[str, str]] = ()
    ) -> None:
        super().__init__(keymap.HELP.key, Scroll(self.lines))
        self._notes, self._names, self._keys = notes, names, keys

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
        rows = self._keys or controls(served=is_served())
        column = max(_KEY_COLUMN, *(len(term) + 2 for term, _does in rows))
        keys = (defined(plain(term, "bold accent"), does, column, width) for term, does in rows)
        return [
            *(row for rows in notes for row in rows),
            [],
            plain(title_of(CONTROLS), "bold"),
            *(row for rows in keys for row in rows),
        ]


class WholeLog(Reading):
    def __init__(self, story: Callable[[], Story]) -> None:
        super().__init__(keymap.LOG.key, Backlog(lambda: _entries(story()), _rows))

    def caption(self) -> str:
        return _("Log")

    def buttons(self) -> list[Button]:
        ends = [
            Button("", _("First line"), self._text.to_start),
            Button("", _("Last line"), self._text.to_end),
        ]
        return [*(ends if is_touch() else []), *super().buttons()]

    def reminders(self) -> list[Button]:
        return [*super().reminders(), Button(_("Home/End"), _("First/last line"))]


def _entries(story: Story) -> tuple[Iterator[Entry], int]:
    """From the latest back, and about how many: turns, rounds' headings and chat."""
    # They are read long after this, when an undo or a takeover may have cut the history.
    history = copy.copy(story.history)
    history.turns = list(history.turns)
    latest = history.turn_at(story.at)
    expected = latest + 1 - story.first + history.turns[latest].start.round + len(story.chat)
    return story._replace(history=history).entries(headings=True), expected


def _rows(entry: Entry, width: int) -> list[Line]:
    return marked(wrap(entry.line, width - 1, 2), entry.recap)
