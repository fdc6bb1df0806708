"""The rules, the legend and the keys, a page each."""

from functools import partial

from textual.app import ComposeResult

from .. import routes
from ..device import is_served, is_touch
from ..i18n import _
from ..present.lessons import LEARNING
from ..present.menu import cycle
from ..present.text import Line, defined, paragraph, plain, styled, width_of
from ..present.words.manual import TOPICS, Entry, entries_on, title_of
from ..widgets.button_row import Button, ButtonRow
from ..widgets.drawing import Scroll
from ..widgets.page import Page

_TURNS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1, "enter": 1}
_LONG_ENTRY = 3  # lines, from which the entries of a section are set apart


class RulesScreen(Page):
    DEFAULT_CSS = """
    RulesScreen #body, RulesScreen.-low #body { padding: 0; align-horizontal: center; }
    RulesScreen #topics {
        width: 100%;
        max-width: 100;
        margin: 1 0;
        padding-left: 1;
        background: transparent;
    }
    RulesScreen Scroll { width: 100%; max-width: 100; padding-left: 2; }
    RulesScreen.-narrow Scroll { padding-left: 1; }
    RulesScreen.-low #topics { margin: 0; }
    RulesScreen.-touch #topics { display: none; }
    RulesScreen.-touch Scroll { margin: 1 0; }
    RulesScreen.-touch.-low Scroll { margin: 0; }
    RulesScreen #help { display: none; }
    """

    def __init__(self, topic: str) -> None:
        super().__init__()
        self._topic = topic
        self._topics = ButtonRow(id="topics")
        self._text = Scroll(self._lines)

    def caption(self) -> str:
        return f"{_('Rules')} · {title_of(self._topic)}" if is_touch() else _("Rules")

    def body(self) -> ComposeResult:
        yield self._topics
        yield self._text

    def buttons(self) -> list[Button]:
        """The tabs are at the foot for a thumb."""
        lessons = Button("l", _("Lessons"), self.app.poster(routes.ShowLessons()))
        # From within a lesson, the way to the others is its menu.
        is_learning = any(screen.has_class(LEARNING) for screen in self.app.screen_stack)
        others = [] if is_learning else [lessons]
        if is_touch():
            return [*self._tabs(), *others, Button("q", f"← {_('Back')}", self.back)]
        return [*self.reminders(), *others, Button("q", _("Back"), self.back)]

    def reminders(self) -> list[Button]:
        return [Button("←→", _("Topic")), Button("↑↓", _("Scroll"))]

    def press(self, key: str) -> bool:
        if key in _TURNS:
            cycle(TOPICS, self._topic, self._turn_to)(_TURNS[key])
            return True
        return self._text.press(key) or super().press(key)

    def show(self) -> None:
        super().show()
        self._topics.show(self._tabs())

    def _tabs(self) -> list[Button]:
        return [
            Button("", title_of(topic), partial(self._turn_to, topic), chosen=topic == self._topic)
            for topic in TOPICS
        ]

    def _turn_to(self, topic: str) -> None:
        self._topic = topic
        self._text.rewind()
        self.show()

    def _lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for section in _sections(entries_on(self._topic, served=is_served())):
            terms = [width_of(plain(entry.term)) for entry in section if entry.term and entry.text]
            indent = min(max(terms, default=0) + 2, width // 2)
            entries = [(entry, _entry_lines(entry, indent, width)) for entry in section]
            airy = any(entry.term and len(rows) >= _LONG_ENTRY for entry, rows in entries)
            for entry, rows in entries:
                apart = entry.text and (airy or not entry.term)
                lines += [*rows, []] if apart else rows
            if lines[-1]:
                lines.append([])
        return lines[:-1]


def _sections(entries: list[Entry]) -> list[list[Entry]]:
    sections: list[list[Entry]] = []
    for entry in entries:
        if not sections or not entry.text:
            sections.append([])
        sections[-1].append(entry)
    return sections


def _entry_lines(entry: Entry, indent: int, width: int) -> list[Line]:
    if not entry.text:
        return [plain(entry.term, "bold primary")]
    if not entry.term:
        return paragraph(styled(entry.text), width)
    return defined(styled(entry.term, entry.style), styled(entry.text), indent, width)
