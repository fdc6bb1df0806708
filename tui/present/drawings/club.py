"""The club book's records, its table of players, and one player's page."""

from collections.abc import Callable, Iterator, Sequence

from ....net.club.book import Book, Career, Period, winners_of
from ....net.club.club import Club
from ....net.club.results import Player, Result
from ...i18n import _, ngettext, pgettext
from ..namesakes import told_apart
from ..text import Line, fit, hanging, indented, paragraph, plain, unbroken, width_of, wrap
from ..words.club import (
    bot_mark,
    games_count,
    known_as,
    marked_names,
    player_names,
    wins_count,
    wins_figure,
)
from ..words.dates import day_of
from ..words.names import listed
from ..words.tables import NAME_WIDTH

_HOLDERS = 5  # named at most for one record
_GAP = 2  # cells between columns
_NAME_ROOM = 22  # cells that the names keep before a further column is added


def records(book: Book, width: int) -> list[Line]:
    rows = list(_records(book))
    names = marked_names([career.player for career in book.careers])
    indent = max(width_of(plain(term)) for term, _holders, _figure in rows) + _GAP
    lines = []
    for term, holders, figure in rows:
        text = _held([names[player] for player in holders], figure, width - indent)
        lines += hanging(plain(term, "muted"), text, indent, width)
    return lines


def league(club: Club, period: Period, width: int) -> list[Line]:
    """A heading, then a row for each of the book's careers, with as many columns as fit."""
    book = club.book(period)
    columns = _columns(club, period)
    while len(columns) > 3 and width - sum(map(_column_width, columns)) < _NAME_ROOM:
        columns.pop()
    return _table([career.player for career in book.careers], columns, width)


def career_page(club: Club, period: Period, career: Career, width: int) -> list[Line]:
    lines = paragraph(plain(known_as(career.player, club.merges), "bold primary"), width)
    for fact in _facts(club, period, career):
        lines += wrap(plain(fact), width, _GAP)
    return [*lines, [], *_head_to_head(career, width)]


def duel_lines(club: Club, period: Period, width: int) -> list[Line]:
    """Everyone's head to head at once, a paragraph for each person."""
    careers = club.book(period).careers
    names = marked_names([career.player for career in careers])
    lines = []
    for career in careers:
        if not career.player.bot:
            scores = (unbroken(f"{names[d.other]} {d.ahead}–{d.behind}") for d in career.duels)
            lines += paragraph(known_as(career.player, club.merges), width)
            lines += [indented(line, _GAP) for line in paragraph(", ".join(scores), width - _GAP)]
    title = _("Head to head, in games finished ahead and behind")
    return [*paragraph(title, width), *lines] if lines else []


def _head_to_head(career: Career, width: int) -> list[Line]:
    duels = career.duels
    ahead = [plain(str(d.ahead), "bold success" * (d.ahead > d.behind)) for d in duels]
    behind = [plain(str(d.behind), "bold warning" * (d.behind > d.ahead)) for d in duels]
    columns = [
        [plain(pgettext("column", "Ahead"), "muted"), *ahead],
        [plain(pgettext("column", "Behind"), "muted"), *behind],
    ]
    if any(duel.level for duel in duels):
        columns.append([plain("=", "muted"), *(plain(str(duel.level)) for duel in duels)])
    if width - sum(map(_column_width, columns)) < _NAME_ROOM:
        columns[0][0], columns[1][0] = plain("+", "muted"), plain("−", "muted")
    return _table([duel.other for duel in duels], columns, width, _("Head to head"))


def _records(book: Book) -> Iterator[tuple[str, list[Player], str]]:
    """What each is, who holds it, and its figure."""
    best = book.best(lambda career: career.wins)
    yield _("Most wins"), [each.player for each in best], unbroken(wins_count(best[0].wins))
    best = book.best(lambda career: career.games)
    if len(best) < len(book.careers):
        yield _("Most games"), [each.player for each in best], unbroken(games_count(best[0].games))
    best = book.best(lambda career: career.longest_streak)
    if best[0].longest_streak > 1:
        run = _("{count} in a row").format(count=best[0].longest_streak)
        yield _("Best streak"), [each.player for each in best], unbroken(run)
    if quickest := book.quickest:
        yield _("Quickest win"), list(winners_of(quickest)), _feat(quickest)


def _held(names: Sequence[str], figure: str, width: int) -> Line:
    """With as many of the names as fit on a line, or else the first; of two, both."""
    for count in range(min(len(names), _HOLDERS), 0, -1):
        more = len(names) - count
        others = [ngettext("{count} other", "{count} others", more).format(count=more)] * bool(more)
        line = plain(listed([*names[:count], *others]), "bold") + plain(f" · {figure}")
        if width_of(line) <= width or len(names) == 2:
            break
    return line


def _feat(result: Result) -> str:
    return _("{rounds} rounds, {count} players, {date}").format(
        rounds=result.rounds, count=len(result.players), date=unbroken(day_of(result.when))
    )


def _facts(club: Club, period: Period, career: Career) -> Iterator[str]:
    player = career.player
    yield _("{wins} in {games} ({percent}%)").format(
        wins=wins_count(career.wins), games=games_count(career.games), percent=_share(career)
    )
    if rating := club.ratings.of(player):
        sentence = (
            _("Provisional rating: {points}") if rating.is_provisional else _("Rating: {points}")
        )
        change = _change(club, period, player)
        yield sentence.format(points=rating.points) + (f" ({change})" if change else "")
    else:
        yield _("No rated game yet")
    if career.streak > 1:
        yield _("Has won the last {count} games").format(count=career.streak)
    if career.longest_streak > max(career.streak, 1):
        yield _("Best streak: {count} in a row").format(count=career.longest_streak)
    if career.quickest:
        yield _("Quickest win: {feat}").format(feat=_feat(career.quickest))


def _columns(club: Club, period: Period) -> list[list[Line]]:
    """The most wanted first."""
    careers = club.book(period).careers

    def column(title: str, cell: Callable[[Career], str], style: str = "") -> list[Line]:
        return [plain(title, "muted"), *(plain(cell(career), style) for career in careers)]

    def points(career: Career) -> str:
        rating = club.ratings.of(career.player)
        return f"{rating.points}{'?' if rating.is_provisional else ' '}" if rating else "· "

    change = column("+/−", lambda career: _change(club, period, career.player))
    return [
        column(pgettext("column", "Wins"), lambda career: wins_figure(career.wins), "bold"),
        column(pgettext("column", "Games"), lambda career: str(career.games)),
        column(pgettext("column", "Rating"), points),
        *([] if period is Period.EVER else [change]),
        column("%", lambda career: str(_share(career))),
        column(pgettext("column", "Streak"), lambda career: str(career.streak or "·")),
    ]


def _share(career: Career) -> int:
    return round(100 * career.wins / career.games)


def _change(club: Club, period: Period, player: Player) -> str:
    change = 0 if period is Period.EVER else club.ratings.change(player, club.book(period).results)
    return f"{change:+}".replace("-", "−") if change else ""


def _column_width(column: Sequence[Line]) -> int:
    return max(map(width_of, column)) + _GAP


def _table(
    players: Sequence[Player], columns: Sequence[Sequence[Line]], width: int, corner: str = ""
) -> list[Line]:
    widths = list(map(_column_width, columns))
    room = max(width - sum(widths), 1)
    names = player_names(players, min(room, NAME_WIDTH))
    labels = [plain(corner, "bold"), *(_label(each, names[each], room) for each in players)]
    return [
        fit(label, room)
        + [
            run
            for cell, cells in zip(row, widths, strict=True)
            for run in indented(cell, cells - width_of(cell))
        ]
        for label, *row in zip(labels, *columns, strict=True)
    ]


def _label(player: Player, name: str, width: int) -> Line:
    """A bot's mark shrinks to its level before its name is cut."""
    if not player.bot:
        return plain(name)
    mark = plain(f" ({bot_mark(player)})", "muted")
    if width_of(plain(name) + mark) > width:
        mark = plain(f" ({bot_mark(player, brief=True)})", "muted")
    return plain(told_apart([player.name], max(width - width_of(mark), 2))[0]) + mark
