"""Finds pastes in what a terminal sends, where it does not mark them: by their speed."""

import re

from textual.events import Paste

_BURST = 8  # characters in one read, which no hand types
_LONGEST = 1 << 16  # characters kept
_EDITING = re.compile("[\x00-\x08\x0e-\x1f\x7f]")  # keys, which no text has
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


class UnmarkedPaste(Paste):
    """Text that came too fast to have been typed."""


UnmarkedPaste.handler_name = Paste.handler_name


class Burst:
    """A driver offers it all that it reads, and ends it at a pause or at what it does not take."""

    def __init__(self) -> None:
        self._text = ""

    @property
    def is_under_way(self) -> bool:
        return bool(self._text)

    def takes(self, text: str) -> bool:
        text = _COLOURS.sub("", text)
        # A key held down on a slow link also comes many times at once.
        begins = len(text) >= _BURST and len(set(text)) > 2
        if _EDITING.search(text) or not (begins or self._text):
            return False
        self._text = (self._text + text)[:_LONGEST]
        return True

    def end(self) -> list[Paste]:
        text, self._text = self._text, ""
        return [UnmarkedPaste(text)] if text else []
