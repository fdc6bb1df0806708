"""A finished game's scores and times, and where each player's rubies came from."""

from collections.abc import Sequence
from typing import NamedTuple

from ....core.standings import Ruby, Standing
from ....net.protocol.table import Table
from ...i18n import pgettext
from ...symbols import CARD, GOOD_GLYPHS, LIRA, RUBY
from ..text import Line, Run, fit, indented, plain, styled, width_of
from ..words.dates import duration
from .people import marked_seat

_SCORES = ("rubies", "lira", "goods", "cards")
_SIGNS = (RUBY, LIRA, GOOD_GLYPHS["any"], CARD)
_SOURCES = ("deliver", "buy", "mosque", "extend")  # in the order of their columns
# In cells.
_SCORE = 4
_RANK, _BADGE = 2, 4
_SHORTEST, _LONGEST = 16, 28  # a rank, a badge and a name
_GAP = 2


class Outcome(NamedTuple):
    table: Table
    standings: Sequence[Standing]
    decider: str
    rubies: Sequence[Ruby]
    millis: Sequence[int] = ()  # that each seat took, if they were counted


def score_table(outcome: Outcome, width: int) -> list[Line]:
    """The sources stand beside the scores, or where that would not fit, beneath them.

    Headings shrink before a name is cut.
    """
    words, signs = _scores(outcome, words=True), _scores(outcome, words=False)
    sources, brief = _sources(outcome, brief=False), _sources(outcome, brief=True)
    times = _times(outcome)
    longest = max(width_of(marked_seat(outcome.table, each.seat)) for each in outcome.standings)

    def first_to_fit(*ways: list[Line]) -> list[Line] | None:
        return next((rows for rows in ways if _RANK + longest + width_of(rows[0]) <= width), None)

    tightest = _beside(signs, times, brief)
    if width >= _SHORTEST + width_of(tightest[0]):
        rows = first_to_fit(_beside(words, times, sources), _beside(signs, times, sources))
        return _named(outcome, rows or tightest, width)
    if upper := first_to_fit(_beside(words, times), _beside(signs, times)):
        lower = first_to_fit(sources) or brief
    else:
        upper, lower = signs, _beside(brief, times)
    return [*_named(outcome, upper, width), [], *_named(outcome, lower, width, corner=RUBY)]


def _beside(*blocks: list[Line]) -> list[Line]:
    return [
        [run for part in parts for run in part] for parts in zip(*filter(None, blocks), strict=True)
    ]


def _named(outcome: Outcome, rows: list[Line], width: int, corner: str = "") -> list[Line]:
    """A heading and a row for each player, centred, with their names before them."""
    spare = width - width_of(rows[0])
    column = min(spare, _LONGEST)
    room = column - _RANK - _BADGE
    names = [styled(corner)]
    for each in outcome.standings:
        label = marked_seat(outcome.table, each.seat, max(room, 1))
        # A letter or two of a name say less than the badge alone.
        names.append(plain(f"{each.rank} ") + (label if room > _BADGE else label[:1]))
    margin = (spare - column) // 2
    return [
        indented(fit(name, column) + row, margin) for name, row in zip(names, rows, strict=True)
    ]


def _scores(outcome: Outcome, *, words: bool) -> list[Line]:
    titles = (
        pgettext("column", "Rubies"),
        pgettext("column", "Lira"),
        pgettext("column", "Goods"),
        pgettext("column", "Cards"),
    )
    rows = [[styled(title, "muted") for title in (titles if words else _SIGNS)]]
    for standing in outcome.standings:
        decider = outcome.decider if standing.rank == 1 else ""
        rows.append(
            [
                plain(str(getattr(standing, score)), "bold underline accent" * (score == decider))
                for score in _SCORES
            ]
        )
    return _right_aligned(rows, 1, _SCORE)


def _times(outcome: Outcome) -> list[Line]:
    if not any(outcome.millis):
        return []
    times = ([plain(duration(outcome.millis[each.seat]))] for each in outcome.standings)
    return _right_aligned([[plain(pgettext("column", "Time"), "muted")], *times], _GAP)


def _right_aligned(rows: Sequence[Sequence[Line]], gap: int, least: int = 0) -> list[Line]:
    widths = [max(max(map(width_of, column)) + gap, least) for column in zip(*rows, strict=True)]
    return [
        [
            run
            for cell, width in zip(row, widths, strict=True)
            for run in indented(cell, width - width_of(cell))
        ]
        for row in rows
    ]


def _sources(outcome: Outcome, *, brief: bool) -> list[Line]:
    titles = [
        pgettext("column", "Sultan"),
        pgettext("column", "Dealer"),
        pgettext("column", "Mosques"),
        pgettext("column", "Wainwright"),
    ]
    if brief:
        titles = [f"{title[:4]}." for title in titles]
    rows = [[Run(f" {title}", "muted") for title in titles]]
    for standing in outcome.standings:
        won = [ruby.source for ruby in outcome.rubies if ruby.seat == standing.seat]
        rows.append([])
        for source, title in zip(_SOURCES, titles, strict=True):
            count = won.count(source)
            stars = RUBY * count if count <= len(title) else f"{count}{RUBY}"
            cell = plain(stars, "ruby") if count else plain("·", "line")
            rows[-1] += indented(fit(cell, len(title)), 1)
    return [indented(row, 1) for row in rows]
