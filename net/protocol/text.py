"""Makes other people's text safe to show: one line, no control of the terminal, a bounded size."""

import unicodedata

MAX_NAME = 20  # characters
MAX_CHAT = 300
MAX_MARKS = 2  # accents stacked on one letter; more would spill over other rows

# Controls (escape and C1 among them), format characters (bidi overrides, zero widths),
# surrogates and private use.
_INVISIBLE = frozenset({"Cc", "Cf", "Cs", "Co"})


def clean(text: str, limit: int = MAX_CHAT) -> str:
    """Returns at most `limit` printable characters. Markup stays, as the plain text that it is."""
    kept = []
    marks = MAX_MARKS
    for character in " ".join(text[: limit * 8].split()):
        category = unicodedata.category(character)
        if category in _INVISIBLE:
            continue
        if category in ("Mn", "Me"):
            marks += 1
            if marks > MAX_MARKS:
                continue
        else:
            marks = MAX_MARKS if character == " " else 0
        kept.append(character)
    return " ".join("".join(kept).split())[:limit].rstrip()


def clean_name(name: str) -> str:
    """A name is never empty."""
    return clean(unicodedata.normalize("NFC", name[: MAX_NAME * 8]), MAX_NAME) or "?"
