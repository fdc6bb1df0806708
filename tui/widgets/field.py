"""A line of text to type or paste into."""

import re
from itertools import accumulate

from textual import events, getters
from textual.binding import Binding
from textual.widgets import Input

from ...net.protocol.text import clean, cut, graphemes, without_controls
from ..base_app import BaseApp
from ..i18n import _
from ..pastes import UnmarkedPaste
from .page import Page

# Colours, links and titles, as in text that was copied from a program's output.
_ESCAPES = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()][0-B]"
)
_LINE_BREAKS = "\r\n"
_EDITS = {
    binding.key: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    if binding.action != "copy"  # Ctrl+C leaves
}


class Field(Input):
    """Its page is offered each key that is not text, Enter among them."""

    app = getters.app(BaseApp)

    def __init__(self, value: str = "", *, longest: int, secret: bool = False) -> None:
        super().__init__(value, password=secret, max_length=longest)
        self._longest = longest
        self.cursor_blink = False

    def fill(self, text: str) -> None:
        """Replaces it all with what a browser's own field holds, which may be half typed."""
        self._put(without_controls(_ESCAPES.sub("", text)), 0, len(self.value))

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        line = event.text.rstrip(_LINE_BREAKS)
        text = line if self.password else self._cleaned(event.text)
        if not text:
            return
        is_whole = self._put(text, *sorted(self.selection))
        # One line and Enter may as well have been typed, on a link that held the keys up.
        entered = line != event.text and len(line.splitlines()) == 1
        if isinstance(event, UnmarkedPaste) and entered and is_whole:
            self._page_takes("enter")

    async def on_key(self, event: events.Key) -> None:
        """Acts at once: a key left to bubble is overtaken by the letters that arrived with it."""
        if event.is_printable:
            return
        # Textual takes only what Python can print: no Persian half-space, and no new emoji.
        if (character := event.character or "") >= "\xa0":
            if text := character if self.password else without_controls(character):
                self.replace(text, *self.selection)
        elif not self._page_takes(event.key):
            if event.key not in _EDITS:
                return
            await self.run_action(_EDITS[event.key])
        event.stop()
        event.prevent_default()

    def action_cursor_left(self, select: bool = False) -> None:
        super().action_cursor_left(select)
        self._move_to(max(at for at in self._stops() if at <= self.cursor_position), select)

    def action_cursor_right(self, select: bool = False) -> None:
        super().action_cursor_right(select)
        self._move_to(min(at for at in self._stops() if at >= self.cursor_position), select)

    def action_delete_left(self) -> None:
        """A letter loses its marks one by one, as they were typed, but an emoji goes whole."""
        *_before, last = ["", *graphemes(self.value[: self.cursor_position])]
        if self.selection.is_empty and not (self.password or last[:1].isalpha()):
            self.delete(self.cursor_position - len(last), self.cursor_position)
        else:
            super().action_delete_left()

    def action_delete_right(self) -> None:
        if self.selection.is_empty:
            self.action_cursor_right(select=True)
        super().action_delete_right()

    def _page_takes(self, key: str) -> bool:
        return isinstance(self.screen, Page) and self.screen.takes(key)

    def _stops(self) -> list[int]:
        """Where the cursor may stand."""
        return [0, *accumulate(map(len, self.value if self.password else graphemes(self.value)))]

    def _move_to(self, at: int, select: bool) -> None:
        self.selection = self.selection._replace(
            start=self.selection.start if select else at, end=at
        )

    def _cleaned(self, pasted: str) -> str:
        """One line, with a space at either end only where it parts two words."""
        pasted = _ESCAPES.sub("", pasted)
        # Twice what fits, so that a text that is too long is still seen to be.
        text = clean(pasted, 2 * self._longest)
        start, end = sorted(self.selection)
        if pasted[:1].isspace() and self.value[start - 1 : start].strip():
            text = f" {text}"
        parts_words = pasted[-1:].isspace() and self.value[end : end + 1].strip()
        invites_more = pasted.endswith(" ") and len(self.value + text) < self._longest
        return f"{text} " if text.strip() and (parts_words or invites_more) else text

    def _put(self, text: str, start: int, end: int) -> bool:
        """As much as fits. Returns whether that is all of it."""
        fitting = cut(text, self._longest - len(self.value) + end - start)
        self.replace(fitting, start, end)
        if fitting != text:
            notice = _("The text was cut: there is room for {count} characters.")
            self.app.tell(notice.format(count=self._longest), trouble=True)
        return fitting == text
