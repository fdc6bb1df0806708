"""Reads the values of flags. Each reader's error completes the sentence "--flag must be ...".

The rules are imported only for a flag that needs them, as the home screen starts without.
"""

import contextlib
import math
from argparse import ArgumentTypeError
from collections.abc import Callable, Collection
from pathlib import Path

from ..i18n import _


def _refuse(wanted: str, typed: str) -> ArgumentTypeError:
    sentence = _("must be {wanted}, not “{typed}”")
    return ArgumentTypeError(sentence.format(wanted=wanted, typed=typed[:60]))


def whole(lowest: int, highest: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        try:
            if lowest <= int(typed) <= highest:
                return int(typed)
        except ValueError:
            pass
        wanted = _("a whole number from {lowest} to {highest}")
        raise _refuse(wanted.format(lowest=lowest, highest=highest), typed)

    return read


def clock(shortest: int, longest: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        with contextlib.suppress(ValueError):
            if int(typed) == 0 or shortest <= int(typed) <= longest:
                return int(typed)
        wanted = _("a whole number of seconds from {shortest} to {longest}, or 0 for no clock")
        raise _refuse(wanted.format(shortest=shortest, longest=longest), typed)

    return read


def seed(typed: str) -> int:
    try:
        return int(typed)
    except ValueError:
        raise _refuse(_("a whole number"), typed) from None


def seconds(longest: float) -> Callable[[str], float]:
    def read(typed: str) -> float:
        try:
            value = float(typed.replace(",", "."))
        except ValueError:
            value = math.nan
        if not 0 <= value <= longest:
            raise _refuse(_("from 0 to {longest:g} seconds").format(longest=longest), typed)
        return value

    return read


def one_of(words: Collection[str]) -> Callable[[str], str]:
    def read(typed: str) -> str:
        word = typed.strip().lower()
        if word not in words:
            *others, last = words
            wanted = _("{others} or {last}").format(others=", ".join(others), last=last)
            raise _refuse(wanted, typed)
        return word

    return read


def bots(typed: str) -> tuple[str, ...]:
    """Levels, and the user's own as they were typed. Spaces part them too, except in a path."""
    from ...core.bots import LEVELS

    parts = (part.strip() for part in typed.split(","))
    words = [word for p in parts for word in ([p] if ".py:" in p or "@" in p else p.split())]
    for word in words:
        if not (is_own_bot(word) or word.lower() in LEVELS):
            wanted = _("{levels}, or your own module:name").format(levels=", ".join(LEVELS))
            raise _refuse(wanted, word)
    return tuple(word if is_own_bot(word) else word.lower() for word in words)


def is_own_bot(typed: str) -> bool:
    return ":" in typed or "@" in typed


def layout(typed: str) -> str:
    from ...core.layouts import resolve_layout

    try:
        resolve_layout(typed)
    except ValueError:
        wanted = _("short, long, ordered, random, or each number from 1 to 16 once")
        raise _refuse(wanted, typed) from None
    return typed


def path(typed: str) -> Path:
    try:
        return Path(typed).expanduser()
    except RuntimeError:  # "~name" of no user is an ordinary file name
        return Path(typed)
