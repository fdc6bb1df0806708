"""Words for the club book."""

from collections.abc import Sequence

from ....net.club.book import Book, Period
from ....net.club.names import Merges, names_path
from ....net.club.results import PROGRAM, Player
from ....net.storage.files import shown
from ...device import is_served
from ...i18n import N_, _, ngettext
from ..namesakes import told_apart
from ..text import plain, width_of
from .labels import tenths
from .levels import bot_label, level_name
from .names import listed
from .tables import NAME_WIDTH

_PERIODS = {
    Period.TONIGHT: (N_("Tonight"), N_("No game has been finished tonight.")),
    Period.YEAR: (N_("This year"), N_("No game has been finished this year.")),
    Period.EVER: (N_("Ever"), N_("No game has been finished yet. The book fills as you play.")),
}
_TEASED = 4  # players


def period_label(period: Period) -> str:
    return _(_PERIODS[period][0])


def nothing_played(period: Period) -> str:
    return _(_PERIODS[period][1])


def games_count(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)


def wins_figure(wins: float) -> str:
    """A shared win leaves a fraction."""
    return tenths(wins) if round(10 * wins) % 10 else str(round(wins))


def wins_count(wins: float) -> str:
    # One and a half is plural in English and singular in French, as is none.
    count = 0 if wins < 2 and wins != 1 else int(wins)
    return ngettext("{count} win", "{count} wins", count).format(count=wins_figure(wins))


def bot_mark(player: Player, *, brief: bool = False) -> str:
    if player.bot == PROGRAM:
        return _("bot") if brief else _("program")
    return level_name(player.bot) if brief else bot_label(player.bot)


def player_names(players: Sequence[Player], width: int = NAME_WIDTH) -> dict[Player, str]:
    """No two people's read the same. A bot's mark sets it apart."""
    names = list(dict.fromkeys(player.name for player in players if not player.bot))
    people = dict(zip(names, told_apart(names, width), strict=True))
    return {
        each: told_apart([each.name], width)[0] if each.bot else people[each.name]
        for each in players
    }


def marked_names(players: Sequence[Player], width: int = NAME_WIDTH) -> dict[Player, str]:
    return {
        player: f"{name} ({bot_mark(player)})" if player.bot else name
        for player, name in player_names(players, width).items()
    }


def known_as(player: Player, merges: Merges) -> str:
    """With any other names that count under this one."""
    [name] = marked_names([player]).values()
    others = () if player.bot else told_apart(merges.others_of(player.name), NAME_WIDTH)
    return _("{name}, also {others}").format(name=name, others=listed(others)) if others else name


def teaser(period: Period, book: Book, width: int) -> tuple[str, str]:
    """Who leads, in `width` cells, and then a line about the first few."""
    players = [career.player for career in book.careers]
    names, best = marked_names(players, 12), book.best(lambda career: career.wins)
    short = [
        f"{name} ({_('bot')})" if player.bot else name
        for player, name in player_names(players, 12).items()
    ]
    lead = ngettext("{names} leads", "{names} lead", len(best))
    brief = lead.format(names=listed(short[: len(best)]))
    if width_of(plain(brief)) > width:
        brief = games_count(len(book.results))
    scores = (f"{names[each.player]} {wins_figure(each.wins)}" for each in book.careers[:_TEASED])
    sentence = _("Wins tonight: {scores}") if period is Period.TONIGHT else _("Wins: {scores}")
    return brief, sentence.format(scores=" · ".join(scores))


def unreadable_notice(count: int) -> str:
    return ngettext(
        "{count} save cannot be read, and is not counted.",
        "{count} saves cannot be read, and are not counted.",
        count,
    ).format(count=count)


def broken_names_notice() -> str:
    if is_served():
        return _("Some names may need merging again.")
    notice = _("{file} is damaged, so some names may need merging again. The file is kept.")
    return notice.format(file=shown(names_path()))
