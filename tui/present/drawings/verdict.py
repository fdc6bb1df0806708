"""Who has won and why, and how the evening stands."""

from collections.abc import Sequence

from ....net.protocol.table import Table
from ...i18n import N_, _
from ...symbols import RUBY, seat_letters, seat_role
from ..text import Line, centred, joined, paragraph, plain, width_of
from ..words.club import wins_figure
from ..words.names import listed
from ..words.tables import seat_names
from .scores import Outcome

_REASONS = {
    "rubies": N_("Most rubies: {best} to {second}."),
    "lira": N_("Level on rubies, so lira decided: {best} to {second}."),
    "goods": N_("Level on rubies and lira, so goods decided: {best} to {second}."),
    "cards": N_("Level on rubies, lira and goods, so cards in hand decided: {best} to {second}."),
    "shared": N_("Level on rubies, lira, goods and cards."),
}
_SHORT_NAME = 10  # cells


def verdict(
    outcome: Outcome, mine: Sequence[int], width: int, advice: str = "", *, low: bool
) -> list[Line]:
    """With `low`, the reason stands beside the headline, and the advice beside the score."""
    seats = sorted(each.seat for each in outcome.standings if each.rank == 1)
    names, mark = seat_names(outcome.table), f" ({_('program')})"
    winners = [names[seat] + mark * outcome.table.seats[seat].program for seat in seats]
    if len(winners) > 1:
        news = _("{names} share the win!").format(names=listed(winners))
    elif list(mine) == seats:
        news = _("You win, {name}!").format(name=winners[0])
    else:
        news = _("{name} wins!").format(name=winners[0])
    stars, gap = plain(f"{RUBY} {RUBY} {RUBY}", "ruby"), plain("  ")
    best, second = (getattr(each, outcome.decider, 0) for each in outcome.standings[:2])
    reason = plain(_(_REASONS[outcome.decider]).format(best=best, second=second))
    headline = plain(news, "bold accent")
    adorned = (
        gap + stars + gap + headline + gap + stars,
        plain(f"{RUBY} ", "ruby") + headline + plain(f" {RUBY}", "ruby"),
    )
    below = evening_score(outcome.table, seats, width)
    if advice:
        tip = plain(advice, "primary")
        if low and len(below) == 1 and width_of(below[0] + gap + tip) <= width:
            below = [below[0] + gap + tip]
        else:
            below += paragraph(tip, width)
    if low and below and width_of(both := adorned[1] + gap + reason) <= width:
        lines = [both]
    else:
        headline = next((line for line in adorned if width_of(line) <= width), headline)
        lines = [*paragraph(headline, width), *paragraph(reason, width)]
    return [centred(line, width) for line in (*lines, *below)]


def evening_score(table: Table, winners: Sequence[int], width: int) -> list[Line]:
    """The wins at this table, this game's included. Nothing until there has been a rematch."""
    if not any(seat.wins for seat in table.seats):
        return []
    wins = [seat.wins + (n in winners) / len(winners) for n, seat in enumerate(table.seats)]
    everyone = sorted(range(len(wins)), key=lambda seat: -wins[seat])
    scorers = [seat for seat in everyone if wins[seat]]

    def score(seats: Sequence[int], names: Sequence[str]) -> Line:
        figures = (
            plain(f"{names[seat]}\xa0", seat_role(seat)) + plain(wins_figure(wins[seat]), "bold")
            for seat in seats
        )
        return plain(_("The evening's score:") + " ") + joined(figures, ", ")

    whole, short = seat_names(table), seat_names(table, _SHORT_NAME)
    letters = seat_letters([seat.name for seat in table.seats])
    ways = (score(everyone, whole), score(scorers, whole), score(scorers, short))
    fitting = (way for way in ways if width_of(way) <= width)
    return paragraph(next(fitting, score(scorers, letters)), width)
