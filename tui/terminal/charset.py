"""Which characters a terminal shows in the cells that the screen counts on, and how to ask it."""

import unicodedata
from typing import NamedTuple

from rich.cells import cell_len

from ..symbols import to_ascii, unjoined
from .environment import Traits

# The first has one width everywhere. The rest are of "ambiguous" width, and terminals differ on
# symbols, lines and letters apart. No byte of them begins a sequence, if taken for Latin-1.
_SAMPLES = "ç●─é"
QUESTION = "\x1b[H" + "".join(f"{sample}\x1b[6n\r" for sample in _SAMPLES) + "\x1b[2K"
ANSWERS = len(_SAMPLES)

_EAST_ASIAN = ("ja", "ko", "zh")


class Charset(NamedTuple):
    encoding: str = "utf-8"
    few_glyphs: bool = False
    wide_symbols: bool = False
    wide_letters: bool = False  # such as é and Ж

    @classmethod
    def guessed(cls, traits: Traits) -> "Charset":
        wide = traits.language in _EAST_ASIAN
        return cls(traits.encoding, traits.few_glyphs, wide, wide)

    def measured(self, widths: list[int]) -> "Charset":
        """`widths` are the cells by which each sample of QUESTION moved the cursor."""
        sure, symbol, line, letter = widths
        if sure != 1:
            return self._replace(encoding="ascii")
        return self._replace(wide_symbols=(symbol, line) != (1, 1), wide_letters=letter != 1)

    @property
    def is_unicode(self) -> bool:
        return self.encoding == "utf-8"

    @property
    def needs_ascii(self) -> bool:
        return not self.is_unicode or self.few_glyphs or self.wide_symbols or self.wide_letters

    def simplified(self, text: str) -> str:
        """As `to_ascii`, but sparing the letters of names and chat that it would make "?"."""
        return text if text.isascii() else "".join(map(self._stand_in, unjoined(text)))

    def _stand_in(self, character: str) -> str:
        plain = to_ascii(character)
        return character if not plain.strip("?") and self._shows(character) else plain

    def _shows(self, character: str) -> bool:
        width = unicodedata.east_asian_width(character)
        if unicodedata.category(character)[0] not in "LM" and width not in "WF":
            return False
        if self.is_unicode:
            return not (self.wide_letters and width == "A")
        # Such terminals give a cell to each byte.
        return 0 < len(character.encode(self.encoding, "ignore")) == cell_len(character)


ASCII = Charset("ascii")
