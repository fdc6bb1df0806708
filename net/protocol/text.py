"""Makes other people's text safe to show: one line, no control of the terminal, a bounded size.

What is invisible stays only where it is part of the spelling. A character that this Python does not
know is taken for a new letter or emoji.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterable

# In code points, as the first release counts them, so that it never has to cut what this one sends.
MAX_NAME = 20
MAX_CHAT = 300

_MAX_ACCENTS = 2  # on one letter; more would spill over other rows
_MAX_MARKS = 6  # on one letter of a script that stacks them, as Tibetan does
_MAX_JOINED = 4  # pictures in one emoji, as in a family

_ZWNJ, _ZWJ = "\u200c", "\u200d"
_MONGOLIAN_SEPARATOR = "\u180e"
_TAGS = "\U000e0020-\U000e007f"
_SKIN_TONES = "\U0001f3fb-\U0001f3ff"

_SPACES = re.compile(r"\r\n|[\s\u2800]")  # a Braille blank looks like one
_NEVER_SPELLING = re.compile(
    "["
    "\x00-\x1f\x7f-\x9f"  # controls
    "\u061c\u200e\u200f\u202a-\u202e"  # of direction
    "\xad\u200b\u2060-\u206f\ufeff\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\u115f\u1160\u17b4\u17b5\u3164\uffa0\U0001d159"  # letters and signs that draw nothing
    "\ud800-\uf8ff\U000f0000-\U0010ffff"  # surrogates and private use
    "\ufdd0-\ufdef\ufffe\uffff\U00013430-\U0001343f\U000e0000-\U000e001f"
    "\U000e0080-\U000e00ff\U000e01f0-\U000effff"
    "]+"
)
_TAG = re.compile(f"[{_TAGS}]")
# Scotland's flag is a black one, then "gbsct" in tags. Anywhere else, tags are hidden text.
_FLAG_OR_TAGS = re.compile(
    f"(\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{{3,6}}\U000e007f)|[{_TAGS}]+"
)
_SELECTOR = re.compile("[\u180b-\u180d\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Hebrew and Arabic to the scripts of India and South-East Asia, Mongolian, and their kin.
_SHAPED = re.compile(
    "[\u0590-\u109f\u1700-\u1cff\u2d30-\u2d7f\ua800-\uabff\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010000-\U0001cfff\U0001e000-\U0001efff]"
)
_PICTURE = re.compile("[\u2194-\u2bff\U0001f300-\U0001f3fa\U0001f400-\U0001faff]")
_FLAG_LETTER = re.compile("[\U0001f1e6-\U0001f1ff]")
# Besides marks: Thai and Lao "am", Korean vowels and finals, and half-width Japanese voicing.
_DEPENDENT = re.compile(
    f"[{_ZWNJ}{_ZWJ}{_TAGS}{_SKIN_TONES}\u0e33\u0eb3\u1161-\u11ff\u180e\u180f\uff9e\uff9f]"
)
_VIRAMA = 9  # its combining class
_UNSEEN = re.compile(f"[{_ZWNJ}{_ZWJ}{_MONGOLIAN_SEPARATOR}{_TAGS}\u034f]|{_SELECTOR.pattern}")
# Cyrillic and Greek letters that pass for Latin ones, in either case.
_LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")


def clean(text: str, limit: int = MAX_CHAT) -> str:
    """Returns at most `limit` characters to show. Markup stays, as the plain text that it is."""
    if not (text.isascii() and text.isprintable()):
        text = " ".join(_FLAG_OR_TAGS.sub(r"\1", without_controls(text)).split())
        text = _spelling(text[: limit * 8])
    return cut(" ".join(text.split()), limit).rstrip()


def without_controls(text: str) -> str:
    """The part of `clean` that suits half a word: it judges each character alone."""
    return _NEVER_SPELLING.sub("", _SPACES.sub(" ", text))


def clean_name(name: str) -> str:
    """A name is never empty."""
    return clean(unicodedata.normalize("NFC", clean(name)), MAX_NAME) or "?"


def name_key(name: str) -> str:
    """The same for names that read the same, and for a name as the first release passes it on."""
    seen = unicodedata.normalize("NFKD", _UNSEEN.sub("", name))
    return seen.casefold().translate(_LOOKALIKES)


def unique_name(name: str, taken: Iterable[str]) -> str:
    """Clean, and with a number if it would read as one of those taken."""
    used = set(map(name_key, taken))
    name = clean_name(name)
    numbered = (f"{cut(name, MAX_NAME - 4).rstrip() or '?'} {n}" for n in itertools.count(2))
    return next(free for free in itertools.chain([name], numbered) if name_key(free) not in used)


def cut(text: str, limit: int) -> str:
    """At most `limit` characters, ending on a whole grapheme."""
    if len(text) <= limit:
        return text
    return "".join(graphemes(text[: limit + 1])[:-1])


def graphemes(text: str) -> list[str]:
    """What a reader takes for single characters: a letter and its marks, a conjunct, an emoji."""
    if text.isascii():
        return list(text)
    found: list[str] = []
    for character in text:
        if found and _continues(found[-1], character):
            found[-1] += character
        else:
            found.append(character)
    return found


def _continues(grapheme: str, character: str) -> bool:
    if character < "\u0300":
        return False
    if _is_mark(character) or _DEPENDENT.match(character):
        return True
    if _FLAG_LETTER.match(character):
        return bool(_FLAG_LETTER.fullmatch(grapheme))
    last = grapheme[-1]
    if character.isalpha():
        return last == _ZWJ or unicodedata.combining(last) == _VIRAMA
    return last == _ZWJ and bool(_PICTURE.match(character))


def _spelling(text: str) -> str:
    """Without the marks, joiners and selectors that have nothing to act on, or are too many."""
    kept = [" "]
    base, marks, joined = " ", 0, 1
    for at, character in enumerate(text):
        last = kept[-1]
        if character in (_ZWNJ, _ZWJ, _MONGOLIAN_SEPARATOR):
            if _SHAPED.match(base):
                # Arabic has a use for two different joiners in a row, and no script for more.
                wanted = last != character and not {*kept[-2:]} <= {_ZWNJ, _ZWJ, character}
            else:
                between = _PICTURE.match(base) and _PICTURE.match(text, at + 1)
                wanted = character == _ZWJ and bool(between) and joined < _MAX_JOINED
        elif _SELECTOR.match(character):
            is_keycap = base in "#*0123456789" and text.startswith("\ufe0f\u20e3", at)
            wanted = last == base and (is_keycap or not base.isascii())
        elif _is_mark(character) or "\U0001f3fb" <= character <= "\U0001f3ff":
            marks += 1
            wanted = base != " " and marks <= (_MAX_MARKS if _SHAPED.match(base) else _MAX_ACCENTS)
        else:
            wanted = True
            if not _TAG.match(character):
                base, marks, joined = character, 0, joined + 1 if last == _ZWJ else 1
        if wanted:
            kept.append(character)
    return "".join(kept)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"
