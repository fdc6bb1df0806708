"""People's own text, kept apart from the game's so that it cannot restyle or misalign it.

A sentence never contains a name. It holds a `mention`, which whoever shows it replaces.
"""

import re
import unicodedata

from ...net.protocol.text import clean, graphemes
from ..cells import head, reach
from ..i18n import _
from ..symbols import Simplifier, simplifier

MENTIONS = "\ue000\ue001\ue002\ue003\ue004"  # private-use characters, one for each seat

_LEFT_TO_RIGHT_MARK = "\u200e"
# Rich counts no cell for whatever follows a joiner, so one that ends a word is given a blank.
_LOOSE_JOINER = re.compile("\u200d(?![^\\x00-\u02ff…])")


def mention(seat: int) -> str:
    return MENTIONS[seat]


def unnamed_player(number: int) -> str:
    """What to call the first, second... person, until they say."""
    return _("Player {number}").format(number=number)


def safe_text(text: str, width: int) -> str:
    """At most `width` cells of clean text."""
    return isolated(shortened(legible(text, width), width))


def legible(text: str, width: int) -> str:
    """Clean, in letters that this terminal has, and enough of it to overflow `width` cells."""
    text = clean(text, 16 * (width + 1))
    simplify = simplifier()
    return _romanised(text, simplify) if simplify and not text.isascii() else text


def shortened(text: str, width: int) -> str:
    return text if reach(text) <= width else head(text, width - 1).rstrip() + "…"


def isolated(text: str) -> str:
    """So that it has no effect on what stands after it."""
    if text.isascii():
        return text
    text = _LOOSE_JOINER.sub("\u200d\u200b", text)
    # Unmarked, a terminal that reorders would pull the figures that follow into the name.
    reversing = any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)
    return text + _LEFT_TO_RIGHT_MARK if reversing else text


def _romanised(text: str, simplify: Simplifier) -> str:
    """Spells out what would be lost: "Иван" is "Ivan", where it would be "????"."""
    from anyascii import anyascii

    # Joiners have no letter of their own, and the first picture of an emoji says enough.
    pieces = (each.replace("\u200c", "").partition("\u200d") for each in graphemes(text))
    parts = (start + rest * start[:1].isalpha() for start, _joiner, rest in pieces)
    letters = (each if simplify(each) == each else anyascii(each) for each in parts)
    return " ".join("".join(letters).split()) or "?"
