"""A finished game's scores, and where each player's rubies came from."""

from collections.abc import Sequence
from typing import NamedTuple

from ....core.standings import Ruby, Standing
from ....net.protocol.table import Table
from ...i18n import pgettext
from ...symbols import CARD, GOOD_GLYPHS, LIRA, RUBY
from ..text import Line, Run, fit, indented, plain, styled, width_of
from .people import seat_label

_SCORES = ("rubies", "lira", "goods", "cards")
_SIGNS = (RUBY, LIRA, GOOD_GLYPHS["any"], CARD)
_SOURCES = ("deliver", "buy", "mosque", "extend")  # in the order of their columns
# In cells.
_WORD_COLUMN, _SIGN_COLUMN = 7, 4
_RANK, _BADGE = 2, 4
_SHORTEST, _LONGEST = 12, 28  # a rank, a badge and a name
_GAP = 3


class Outcome(NamedTuple):
    table: Table
    standings: Sequence[Standing]
    decider: str
    rubies: Sequence[Ruby]


def score_table(outcome: Outcome, width: int, *, signs: bool) -> list[Line]:
    """The sources stand beside the scores, or where that would not fit, beneath them.

    With `signs`, those head the scores if words would cut a name.
    """
    scores, sources = _scores(outcome, words=True), _sources(outcome)
    beside = _GAP + width_of(sources[0])
    stacked = width < _SHORTEST + width_of(scores[0]) + beside
    room = width if stacked else width - beside
    longest = max(width_of(seat_label(outcome.table, each.seat)) for each in outcome.standings)
    if signs and _RANK + longest + width_of(scores[0]) > room:
        scores = _scores(outcome, words=False)
    if stacked:
        sources = _named(outcome, sources, width, corner=RUBY)
        return [*_named(outcome, scores, width), [], *sources]
    rows = [score + indented(source, _GAP) for score, source in zip(scores, sources, strict=True)]
    return _named(outcome, rows, width)


def _named(outcome: Outcome, rows: list[Line], width: int, corner: str = "") -> list[Line]:
    """A heading and a row for each player, centred, with their names before them."""
    spare = width - width_of(rows[0])
    column = min(spare, _LONGEST)
    room = column - _RANK - _BADGE
    names = [styled(corner)]
    for each in outcome.standings:
        label = seat_label(outcome.table, each.seat, max(room, 1))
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
    column = _WORD_COLUMN if words else _SIGN_COLUMN
    return [
        [run for cell in row for run in indented(cell, column - width_of(cell))] for row in rows
    ]


def _sources(outcome: Outcome) -> list[Line]:
    titles = (
        pgettext("column", "Sultan"),
        pgettext("column", "Dealer"),
        pgettext("column", "Mosques"),
        pgettext("column", "Wainwright"),
    )
    rows = [[Run(f"{title} ", "muted") for title in titles]]
    for standing in outcome.standings:
        won = [ruby.source for ruby in outcome.rubies if ruby.seat == standing.seat]
        rows.append([])
        for source, title in zip(_SOURCES, titles, strict=True):
            count = won.count(source)
            stars = RUBY * count if count <= len(title) else f"{count}{RUBY}"
            rows[-1] += fit(plain(stars, "ruby") if count else plain("·", "line"), len(title) + 1)
    return rows
