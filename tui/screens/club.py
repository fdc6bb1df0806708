"""The club book: the records, a table of the players, and the page of the one at the cursor."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from ...net.club import names
from ...net.club.book import Career, Period
from ...net.club.club import Club
from ...net.club.index import Shelf, shelves
from ...net.club.results import Player
from ...net.protocol.failures import Failure
from .. import routes
from ..device import is_touch
from ..i18n import _, ngettext
from ..keymap import no_key, yes_key
from ..present.drawings.club import career_page, league, records
from ..present.menu import Item, cycle
from ..present.text import Line, Text, indented, paragraph, plain
from ..present.words import club as words
from ..present.words.failures import explain
from ..present.words.names import listed
from ..widgets.button_row import Button, ButtonRow
from ..widgets.drawing import Drawing, Scroll
from ..widgets.page import Page

_TURNS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_FIRST_SHOWING = 0.1  # seconds
_LEAGUE, _WIDE_LEAGUE = 45, 68  # cells, as in the stylesheet
_SIGNS, _TILE_EDGE = 5, 1  # cells before a row's label, for the keyboard and for a finger


class ClubScreen(Page):
    DEFAULT_CSS = """
    ClubScreen #body, ClubScreen #help { max-width: 116; }
    ClubScreen #body { max-height: 36; padding: 0 1; }
    ClubScreen.-touch #body { max-height: 100%; }
    ClubScreen #periods { width: 100%; margin: 1 0; background: transparent; }
    ClubScreen #records { width: 100%; margin-bottom: 1; padding-left: 1; }
    ClubScreen #columns { height: 1fr; layout: horizontal; }
    ClubScreen #league { width: 45; height: 100%; }
    ClubScreen.-wide #league { width: 68; }
    ClubScreen #league Menu { height: 1fr; }
    ClubScreen Scroll { width: 1fr; margin-left: 1; }
    ClubScreen.-wide Scroll { margin-left: 3; }
    ClubScreen #help { height: auto; }
    ClubScreen.-narrow #body { padding: 0; }
    ClubScreen.-narrow #columns { layout: vertical; }
    ClubScreen.-narrow #league { width: 100%; height: 1fr; }
    ClubScreen.-narrow Scroll { margin: 1 0 0 1; }
    ClubScreen.-low #periods { margin: 0; }
    ClubScreen.-touch #periods { display: none; }
    ClubScreen.-touch.-narrow #records { margin-top: 1; }
    ClubScreen.-touch.-low #records { margin: 0; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._period = Period.EVER
        self._club: Club | None = None
        self._heading: Line = []
        self._periods = ButtonRow(id="periods")
        self._page = Scroll(self._page_lines)
        self.menu.marks_cursor = True

    def caption(self) -> str:
        parts = [_("Club book")]
        if self._careers and self._club:
            parts.append(words.games_count(len(self._club.book(self._period).results)))
        return " · ".join(parts)

    def body(self) -> ComposeResult:
        yield self._periods
        yield Drawing(self._records, id="records")
        with Container(id="columns"):
            with Container(id="league"):
                yield Drawing(lambda _width: [self._heading])
                yield self.menu
            yield self._page

    def items(self) -> list[Item]:
        self._heading = []
        if not (self._club and self._careers):
            return []
        width = _WIDE_LEAGUE if self.has_class("-wide") else _LEAGUE
        width = self.app.size.width if self.has_class("-narrow") else width
        before = _TILE_EDGE if is_touch() else _SIGNS
        heading, *rows = league(self._club, self._period, width - before - 1 - is_touch())
        self._heading = indented(heading, before)
        return [
            Item(row, self._page.rewind, id=_identity(career))
            for career, row in zip(self._careers, rows, strict=True)
        ]

    def help(self) -> Text:
        if self._club and self._club.shelf.unread:
            return plain(_("Counting the games…"), "bold warning")
        unreadable = len(self._club.shelf.unreadable) if self._club else 0
        return plain(words.unreadable_notice(unreadable), "warning") if unreadable else ""

    def reminders(self) -> list[Button]:
        players = [Button("↑↓", _("Player"))] if self._careers else []
        return [Button("←→", _("Period")), *players]

    def buttons(self) -> list[Button]:
        career, naming = self._career, []
        if self._club and career and not career.player.bot:
            if self._others(career.player):
                naming.append(Button("m", _("Merge"), partial(self._ask_to_merge, career.player)))
            if self._club.merges.others_of(career.player.name):
                naming.append(Button("u", _("Unmerge"), partial(self._ask_to_part, career.player)))
        periods = self._tabs() if is_touch() else self.reminders()
        return [*periods, *naming, Button("q", _("Back"), self.back)]

    def press(self, key: str) -> bool:
        if key in _TURNS:
            cycle(list(Period), self._period, self._turn_to)(_TURNS[key])
            return True
        return (key in ("pageup", "pagedown") and self._page.press(key)) or super().press(key)

    def show(self) -> None:
        super().show()
        self._periods.show(self._tabs())

    def on_mount(self) -> None:
        self.run_worker(self._read())

    def on_resize(self) -> None:
        self.show()

    def on_menu_moved(self) -> None:
        self._page.rewind()
        self._page.refresh()

    @property
    def _careers(self) -> list[Career]:
        return list(self._club.book(self._period).careers) if self._club else []

    @property
    def _career(self) -> Career | None:
        item = self.menu.current
        return next((each for each in self._careers if item and _identity(each) == item.id), None)

    async def _read(self) -> None:
        """With no index, a long shelf is shown as it is read, the latest games first."""
        reading = shelves(_FIRST_SHOWING)
        while not self._club or self._club.shelf.unread:
            shelf = await asyncio.to_thread(next, reading)
            self._club = await asyncio.to_thread(_opened, shelf)
            at_the_top = self.menu.current in (None, *self.menu.items[:1])
            self.show()
            if at_the_top and self.menu.items:
                self.menu.point_at(self.menu.items[0].id)
                self.show_buttons()
        if self._club.merges.broken:
            self.app.tell(words.broken_names_notice(), trouble=True)

    def _tabs(self) -> list[Button]:
        return [
            Button("", words.period_label(each), partial(self._turn_to, each), each is self._period)
            for each in Period
        ]

    def _turn_to(self, period: Period) -> None:
        """Quicker than `show`, as nothing changes its size."""
        self._period = period
        self._page.rewind()
        self.menu.show(self.items())
        self._periods.show(self._tabs())
        self.show_buttons()
        self.query(Drawing).refresh()

    def _records(self, width: int) -> list[Line]:
        """As tall for every period, so that the table keeps still."""
        club = self._club
        if club is None:
            return paragraph(plain(_("Counting the games…"), "muted"), width)
        drawn = {
            period: records(book, width)
            if (book := club.book(period)).results
            else paragraph("" if club.shelf.unread else words.nothing_played(period), width)
            for period in Period
        }
        lines = drawn[self._period]
        return lines + [[]] * (max(map(len, drawn.values())) - len(lines))

    def _page_lines(self, width: int) -> list[Line]:
        career = self._career
        return career_page(self._club, self._period, career, width) if self._club and career else []

    def _others(self, player: Player) -> list[Career]:
        """The people of any period who might be this one."""
        careers = self._club.book(Period.EVER).careers if self._club else ()
        return [each for each in careers if not each.player.bot and each.player != player]

    def _ask_to_merge(self, player: Player) -> None:
        """Those who never sat down with this player come first, as the likeliest."""
        others = sorted(self._others(player), key=lambda other: _met(other, player))
        shown = words.player_names([player, *(other.player for other in others)])
        answers = []
        for other in others:
            note = words.games_count(other.games)
            merge: Callable[[], object]
            merge = partial(self._rename, names.merge, other.player.name, player.name)
            if met := _met(other, player):
                rivals = ngettext("met {count} time", "met {count} times", met).format(count=met)
                note = f"{note}, {rivals}"
                merge = self.app.poster(
                    _doubting(listed([shown[player], shown[other.player]]), merge)
                )
            answers.append(Item(plain(shown[other.player]) + plain(f" · {note}", "muted"), merge))
        sentence = _("Under which other name has {name} played? Those games will count for {name}.")
        self.app.post(
            routes.Ask(_("Merge two names"), sentence.format(name=shown[player]), answers)
        )

    def _ask_to_part(self, player: Player) -> None:
        others = self._club.merges.others_of(player.name) if self._club else []
        answers = [
            Item(shown, partial(self._rename, names.unmerge, other.name))
            for other, shown in words.player_names(list(map(Player, others))).items()
        ]
        self.app.post(
            routes.Ask(_("Unmerge"), _("Which name is to be counted apart again?"), answers)
        )

    def _rename(self, change: Callable[..., None], *given: str) -> None:
        try:
            change(*given)
        except Failure as failure:
            self.app.tell(explain(failure), trouble=True)
        if self._club:
            self._club = _opened(self._club.shelf)
        self.show()


def _opened(shelf: Shelf) -> Club:
    club = Club(shelf, names.load_merges())
    for period in Period:  # so that no key has to wait for one
        club.book(period)
    return club


def _doubting(both: str, merge: Callable[[], object]) -> routes.Ask:
    sentence = _("{names} have played against each other. Are they really one person?")
    answers = [Item(_("Keep them apart"), key=no_key()), Item(_("Merge"), merge, yes_key())]
    return routes.Ask(_("Merge two names"), sentence.format(names=both), answers)


def _identity(career: Career) -> str:
    return f"{career.player.bot}:{career.player.name}"


def _met(career: Career, player: Player) -> int:
    return sum(sum(duel[1:]) for duel in career.duels if duel.other == player)
