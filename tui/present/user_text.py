"""People's own text, kept apart from the game's so that it cannot restyle or misalign it.

A sentence never contains a name. It holds a `mention`, which whoever shows it replaces.
"""

import unicodedata

from rich.cells import cell_len, set_cell_size

from ..i18n import _

MENTIONS = "\ue000\ue001\ue002\ue003\ue004"  # private-use characters, one for each seat

_LEFT_TO_RIGHT_MARK = "\u200e"
_EMOJI_SELECTORS = "\ufe0e\ufe0f"


def mention(seat: int) -> str:
    return MENTIONS[seat]


def unnamed_player(number: int) -> str:
    """What to call the first, second... person, until they say."""
    return _("Player {number}").format(number=number)


def safe_text(text: str, width: int) -> str:
    """At most `width` cells of printable text, on whose width terminals agree."""
    # The slice bounds the work, with room left for accents that take no cell.
    kept = "".join(c for c in text[: 4 * width] if c.isprintable() and c not in _EMOJI_SELECTORS)
    while kept and not cell_len(kept[0]):
        kept = kept[1:]
    if cell_len(kept) > width:
        kept = set_cell_size(kept, width - 1).rstrip() + "…"
    # Unmarked, a terminal that reorders would pull the figures that follow into the name.
    reversing = any(unicodedata.bidirectional(c) in ("R", "AL") for c in kept)
    return kept + _LEFT_TO_RIGHT_MARK if reversing else kept
