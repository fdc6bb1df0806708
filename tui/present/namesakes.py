"""Names cut to a width, in such a way that no two people read the same."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from ...net.protocol.limits import MAX_SEATS
from ...net.protocol.text import MAX_NAME, graphemes, name_key
from ..cells import head, reach, tail
from ..symbols import seat_letters, simplifier
from .user_text import isolated, legible, shortened

SHORTEST_NAME = 8  # cells that a name keeps, whatever is to be said beside it

_NUMBERED = re.compile(r"(.+)( \d{1,3})")  # as a host tells namesakes apart


def told_apart(names: Sequence[str], width: int) -> tuple[str, ...]:
    """Each name, safe to show in `width` cells. A table's seats must come first, in order."""
    return _told_apart(tuple(names), width, simplifier())


def alike(names: Sequence[str], width: int) -> set[int]:
    """Which of them begin as another does, for all of `width` cells."""
    return _clashing([head(_whole(name), width).rstrip() for name in names])


@lru_cache(maxsize=64)
def _told_apart(names: tuple[str, ...], width: int, _simplifier: object) -> tuple[str, ...]:
    whole = list(map(_whole, names))
    shown = [_start(name, width) for name in whole]
    # Cut short, a name could also pass for one that is whole: "Alexandr…" beside "Alexandr".
    stems = [name.removesuffix("…") for name in shown]
    ways: tuple[Callable[[int, Sequence[str]], str], ...] = (
        lambda n, _others: _both_ends(whole[n], width),
        lambda n, others: _from_the_difference(whole[n], others, width),
    )
    for stem in {name_key(stems[n]) for n in _clashing(stems)}:
        group = [n for n in range(len(names)) if name_key(stems[n]) == stem]
        for way in ways:
            tried = [way(n, [whole[other] for other in group if other != n]) for n in group]
            if not _clashing(tried):
                break
        for n, name in zip(group, tried, strict=True):
            shown[n] = name
    while clashing := _clashing(shown):
        tags = [*seat_letters(names[:MAX_SEATS]), *map(str, range(MAX_SEATS + 1, len(names) + 1))]
        for n in clashing:
            shown[n] = _ending_in(whole[n], f"#{tags[n]}", width)
    return tuple(map(isolated, shown))


def _whole(name: str) -> str:
    return legible(name, MAX_NAME) or "?"


def _clashing(names: Sequence[str]) -> set[int]:
    keys = list(map(name_key, names))
    counts = Counter(keys)
    return {n for n, key in enumerate(keys) if counts[key] > 1}


def _start(name: str, width: int) -> str:
    """A namesake keeps their number, whoever else is in view."""
    numbered = _NUMBERED.fullmatch(name)
    if numbered and reach(name) > width > len(numbered[2]) + 1:
        return _ending_in(numbered[1], numbered[2], width)
    return shortened(name, width)


def _ending_in(name: str, ending: str, width: int) -> str:
    room = width - reach(ending)
    return (shortened(name, room) if room > 0 else "") + ending


def _both_ends(name: str, width: int) -> str:
    """With its last word whole, if that leaves room for some of the first."""
    if reach(name) <= width:
        return name
    word = name.rpartition(" ")[2]
    ending = word if reach(word) <= width - 4 else tail(name, (width - 1) // 2).lstrip()
    return head(name, width - 1 - reach(ending)).rstrip() + "…" + ending


def _from_the_difference(name: str, others: Sequence[str], width: int) -> str:
    if reach(name) <= width:
        return name
    rest = "".join(graphemes(name)[max(_shared(name, other) for other in others) :]).lstrip()
    return _ending_in(name, shortened(rest, max(width * 2 // 3, 2)), width)


def _shared(name: str, other: str) -> int:
    """How many graphemes they have in common at their start."""
    pairs = list(zip(graphemes(name), graphemes(other), strict=False))
    return next((n for n, (a, b) in enumerate(pairs) if name_key(a) != name_key(b)), len(pairs))
