"""Cuts a terminal's bytes into text, whole sequences and pastes, and drops whatever is broken.

It works on bytes because an old mouse report is not text in any encoding.
"""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST_PASTE = 1 << 16  # bytes; the rest is dropped
PASTE_PATIENCE = 1.0  # seconds without more of a paste, after which its end is taken as lost

_LONGEST_SEQUENCE = 32  # bytes; no key or report is longer
_FEW_KEYS = 8  # bytes at once that a person may be typing, which keep no paste going
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"

_WHOLE = re.compile(
    rb"""\x1b(?:
        \[M[^\x1b]{3}                          # an X10 mouse report
      | \[\[[A-E]                              # a function key of the Linux console
      | \[(?![M[])[ -?]*[@-~]
      | O[0-9;]*[@-~]
      | [\]P_^X][^\x00-\x1f]*(?:\x07|\x1b\\)   # a string
      | (?![\[O\]P_^X])[ -\x7f]                # a key with Alt
    )""",
    re.VERBOSE,
)
_BEGUN = re.compile(
    rb"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[ -?]*|O[0-9;]*|[\]P_^X][^\x00-\x1f]*(?:\x1b\Z)?)?"
)
_REPORT = re.compile(rb"\x1b\[(?:\d+;\d+R|<[\d;]+[Mm]|\?[\d;]+\$y)")
_REPORT_BEGUN = re.compile(rb"\x1b\[[<?]?[\d;]*\$?\Z")
_POSITION = re.compile(rb"\x1b\[\d+;(\d+)R")


class Typed(NamedTuple):
    text: str


class Sequence(NamedTuple):
    text: str  # a lone escape is the key of that name


class Pasted(NamedTuple):
    text: str


class CursorAt(NamedTuple):
    column: int  # from 0


Token = Typed | Sequence | Pasted | CursorAt


class Scanner:
    def __init__(self, encoding: str) -> None:
        # A terminal whose locale says nothing but ASCII is most likely sending UTF-8.
        self._encoding = "utf-8" if encoding == "ascii" else encoding
        self._decoder = codecs.getincrementaldecoder(self._encoding)("ignore")
        self._begun = b""
        self._torn = b""  # what a pause cut short, in case it was a report on a slow link
        self._paste: bytearray | None = None
        self._pasted_at = 0.0
        self._button = 0

    @property
    def is_waiting(self) -> bool:
        """For the rest of something, or else a `pause`."""
        return bool(self._begun) or self._paste is not None

    def feed(self, data: bytes, now: float) -> list[Token]:
        tokens = self._overdue_paste(now)
        if len(data) > _FEW_KEYS or self._paste is None:
            self._pasted_at = now
        mended = self._torn + data
        if _REPORT.match(mended) or (len(self._torn) > 1 and _REPORT_BEGUN.match(mended)):
            data = mended
        data, self._begun, self._torn = self._begun + data, b"", b""
        return [*tokens, *self._scan(data)]

    def pause(self, now: float) -> list[Token]:
        """Only a pause tells the Escape key from the start of a sequence."""
        if self._paste is not None:
            return self._overdue_paste(now)
        self._torn, self._begun = self._begun, b""
        return [Sequence("\x1b")] if self._torn == b"\x1b" else []

    def _scan(self, data: bytes) -> Iterator[Token]:
        at = 0
        while at < len(data):
            if self._paste is not None:
                end = data.find(_PASTE_END, at)
                if end < 0:
                    self._keep_pasting(data[at:])
                    return
                self._paste += data[at:end]
                yield self._end_paste()
                at = end + len(_PASTE_END)
            elif not (begun := _BEGUN.match(data, at)):
                end = data.find(b"\x1b", at) % (len(data) + 1)
                if text := self._decoder.decode(data[at:end]):
                    yield Typed(text)
                at = end
            elif whole := _WHOLE.match(data, at):
                self._decoder.reset()
                yield from self._meaning(whole[0])
                at = whole.end()
            elif begun.end() == len(data):
                self._begun = _abridged(begun[0])
                return
            else:
                if begun[0] == b"\x1b":
                    yield Sequence("\x1b")
                at = begun.end()

    def _meaning(self, sequence: bytes) -> Iterator[Token]:
        if sequence == _PASTE_START:
            self._paste = bytearray()
        elif sequence.startswith(b"\x1b[M"):
            yield Sequence(self._modern_mouse(*(byte - 32 for byte in sequence[3:])))
        elif len(sequence) > _LONGEST_SEQUENCE or sequence[1] in b"]P_^X":
            return
        elif position := _POSITION.fullmatch(sequence):
            yield CursorAt(int(position[1]) - 1)
        else:
            yield Sequence(sequence.decode("ascii"))

    def _modern_mouse(self, button: int, column: int, row: int) -> str:
        """X10 does not say which button is let go."""
        if button & 0b1100011 == 3:
            return f"\x1b[<{self._button};{column};{row}m"
        if 0 <= button < 32:
            self._button = button
        return f"\x1b[<{max(button, 0)};{column};{row}M"

    def _keep_pasting(self, data: bytes) -> None:
        assert self._paste is not None
        text, escape, rest = data.rpartition(b"\x1b")
        if escape and _PASTE_END.startswith(escape + rest):
            data, self._begun = text, escape + rest
        self._paste += data
        del self._paste[LONGEST_PASTE:]

    def _overdue_paste(self, now: float) -> list[Token]:
        if self._paste is None or now - self._pasted_at < PASTE_PATIENCE:
            return []
        self._begun = b""
        return [self._end_paste()]

    def _end_paste(self) -> Pasted:
        paste, self._paste = self._paste or b"", None
        return Pasted(paste[:LONGEST_PASTE].decode(self._encoding, "ignore").replace("\0", ""))


def _abridged(begun: bytes) -> bytes:
    """One that is already too long needs only to stay so, and to be known by its two ends."""
    return begun[:_LONGEST_SEQUENCE] + begun[_LONGEST_SEQUENCE:][-1:]
