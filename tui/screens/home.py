"""The first screen: the ways to start a game, beside the games already saved."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual import on
from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from ...net import starts
from .. import routes
from ..i18n import LANGUAGES, _, language
from ..present.drawings.skyline import skyline
from ..present.menu import GAP, Item, heading
from ..present.text import Line, Text, hanging, paragraph, plain, width_of
from ..present.user_text import unnamed_player
from ..symbols import RUBY
from ..widgets.button_row import Button
from ..widgets.drawing import Drawing
from ..widgets.menu import Menu
from ..widgets.page import Page

if TYPE_CHECKING:
    from pathlib import Path

    from ...net.club.book import Book, Period
    from ...net.storage.saves import SaveInfo
    from .saved_games import SavedGames

# Seconds of reading before the list is first shown, between later showings, and between looks at
# the saves that are open elsewhere.
_FIRST_BATCH, _BATCH, _WATCH = 0.02, 0.25, 1
_LABEL = 31  # cells for a row of the menu
_TIGHT = (24, 25)  # heights at which the skyline leaves the menu no row to spare


class HomeScreen(Page):
    DEFAULT_CSS = """
    HomeScreen #title, HomeScreen.-low #skyline { display: none; }
    HomeScreen #body { max-height: 25; }
    HomeScreen.-tight #body { padding: 0 1; }
    HomeScreen #help { content-align-vertical: bottom; text-align: center; }
    HomeScreen.-tall #help { height: 3; padding-top: 1; content-align-vertical: top; }
    HomeScreen #skyline { width: 100%; margin-bottom: 1; }
    HomeScreen #columns { height: 14; max-height: 100%; align-horizontal: center; }
    HomeScreen.-tight #columns { height: 13; }
    HomeScreen.-tall #skyline { margin-bottom: 3; }
    HomeScreen #columns > Menu { width: 37; }
    HomeScreen #side { width: 41; padding-left: 1; }
    HomeScreen.-wide #side { width: 48; padding-left: 6; }
    HomeScreen.-narrow #side, HomeScreen.-narrow.-at-saves #columns > Menu { display: none; }
    HomeScreen.-narrow.-at-saves #side { display: block; }
    HomeScreen.-upright #help { height: 5; padding-top: 1; content-align-vertical: top; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._saved = Menu(id="saved")
        self._saved.active = False
        self._welcome = Drawing(_welcome, id="welcome")
        self._saves: dict[Path, SaveInfo] = {}
        self._games: SavedGames | None = None
        self._leaders: tuple[Period, Book] | None = None
        self._untouched = True

    def body(self) -> ComposeResult:
        self.set_class(self._is_tight, "-tight", update=False)
        yield Drawing(lambda width: skyline(width, ascii=self.app.settings.ascii), id="skyline")
        with Horizontal(id="columns"):
            yield self.menu
            with Container(id="side"):
                yield self._welcome
                yield self._saved

    def items(self) -> list[Item]:
        posts = self.app.poster
        solo = posts(starts.Play(lobby=True))
        shared = posts(starts.Play(bots=(), others=(unnamed_player(2),), lobby=True))
        join, watch = posts(starts.Join()), posts(starts.Join(watch=True))
        return [
            heading(_("On this terminal")),
            Item(
                _("Play against bots"),
                solo,
                "p",
                _("Choose your rivals and a layout, or just press Enter twice."),
            ),
            Item(
                _("Guided first game"),
                posts(routes.ShowGuide()),
                "g",
                _("New to Istanbul? Learn it by playing, in about five minutes."),
            ),
            Item(
                _("Short lessons"),
                posts(routes.ShowLessons()),
                "l",
                _("Every Place, tile and card, and the main routes to five rubies."),
            ),
            Item(
                _("Take turns at one keyboard"),
                shared,
                "t",
                _("Two to five people. Hands are hidden as you pass the keyboard."),
            ),
            *([] if self.has_class("-tight") else [GAP]),
            heading(_("With friends on your network")),
            Item(
                _("Host a table"),
                posts(routes.ShowHosting()),
                "h",
                _("One of you hosts, and the others join from their own machines."),
            ),
            Item(
                _("Join a table"), join, "j", _("Find a friend's table, or get back to your seat.")
            ),
            Item(
                _("Watch a game"), watch, "w", _("Follow a game and chat, without taking a seat.")
            ),
            Item(""),  # unlike a GAP it stays on a low screen, as no heading follows
            self._club_item(),
            Item(
                _("Rules"),
                posts(routes.ShowRules()),
                "r",
                _("The rules, the Places, the cards and what each symbol means."),
            ),
            Item(
                _("Settings"),
                posts(routes.ShowSettings()),
                "s",
                _("Your name, the language, the theme and the bots' pace."),
            ),
        ]

    def _club_item(self) -> Item:
        label, help = (
            plain(_("Club book")),
            _("Who has played and won most: tonight, this year or ever."),
        )
        if self._leaders:
            from ..present.words.club import teaser

            brief, help = teaser(*self._leaders, _LABEL - width_of(label) - len(" · "))
            label += plain(f" · {brief}", "muted")
        return Item(label, self.app.poster(routes.ShowClubBook()), "b", help)

    def help(self) -> Text:
        item = self._active.current
        if item and self._games and self._saved.active:
            return self._games.help(item)
        return item.help if item else ""

    def buttons(self) -> list[Button]:
        other = next(code for code in LANGUAGES if code != language())
        saves = [Button("→", _("Your games"), partial(self._activate, self._saved))]
        if self._saved.active:
            games, item = self._games, self._saved.current
            back = Button("←", _("Menu"), self.escape)
            saves = [back] if self.has_class("-narrow") else []
            if games and item and games.can_delete(item):
                saves.append(Button("x", _("Delete"), partial(games.ask_to_delete, item)))
        return [
            *self.reminders(),
            *(saves if self._games else []),
            Button(other[0], LANGUAGES[other], partial(self.app.change_settings, language=other)),
            Button("q", _("Quit"), self.app.exit),
        ]

    def press(self, key: str) -> bool:
        self._untouched = False
        if key in ("left", "right", "tab"):
            self._activate(self.menu if self._saved.active else self._saved)
            return True
        if key in ("question_mark", "f1"):
            self.app.post(routes.ShowRules())
            return True
        return self._active.press(key) or self._saved.press_letter(key) or super().press(key)

    def escape(self) -> None:
        self._activate(self.menu)

    def on_resize(self) -> None:
        if self._is_tight != self.has_class("-tight"):
            self.show()

    def show(self) -> None:
        self.set_class(self._is_tight, "-tight")
        super().show()
        self._show_saves()
        if self.app.screen is self:
            self.call_after_refresh(self.run_worker, self._follow_saves, exclusive=True)

    @on(Menu.Moved)
    def _follow_cursor(self, moved: Menu.Moved) -> None:
        self._untouched = False
        self._activate(moved.menu)

    @property
    def _is_tight(self) -> bool:
        return self.app.size.height in _TIGHT

    @property
    def _active(self) -> Menu:
        return self._saved if self._saved.active else self.menu

    def _activate(self, menu: Menu) -> None:
        self._saved.active = menu is self._saved and bool(self._games)
        self.menu.active = not self._saved.active
        self.set_class(self._saved.active, "-at-saves")
        for widget in (self.menu, self._saved, self._help):
            widget.refresh()
        self.show_buttons()

    async def _follow_saves(self) -> None:
        """Lists them, and again whenever another terminal lets go of one."""
        while self.app.screen is self:
            await self._load_saves()
            await self._load_leaders()
            held = [save.path for save in self._saves.values() if save.in_use]
            if not held:
                return
            while self.app.screen is self and await asyncio.to_thread(_all_in_use, held):
                await asyncio.sleep(_WATCH)

    async def _load_saves(self) -> None:
        saves, seconds, more = _all_saves(), _FIRST_BATCH, True
        found: dict[Path, SaveInfo] = {}
        while more and self.app.screen is self:
            batch, more = await asyncio.to_thread(_read_for, seconds, saves)
            found.update((save.path, save) for save in batch)
            # Rows from the last listing stay until this one is whole, and the cursor with them.
            self._saves, seconds = self._saves | found if more else found, _BATCH
            self._show_saves()
            if self._untouched and self._games and (awaited := self._games.awaited):
                self._saved.point_at(awaited)
                self._activate(self._saved)

    async def _load_leaders(self) -> None:
        if self.app.screen is self and (self._saves or self._leaders):
            self._leaders = await asyncio.to_thread(_leaders)
            self.menu.show(self.items())
            self._help.refresh()

    def _show_saves(self) -> None:
        if self._saves or self._games:
            from .saved_games import SavedGames

            self._games = SavedGames(self.app, self._saves.values())
            self._saved.show(self._games.items())
        self._welcome.display, self._saved.display = not self._games, bool(self._games)
        self._activate(self._active)


def _all_saves() -> Iterator[SaveInfo]:
    """As a generator, it leaves even the import to the thread."""
    from ...net.storage.saves import all_saves

    yield from all_saves()


def _read_for(seconds: float, saves: Iterator[SaveInfo]) -> tuple[list[SaveInfo], bool]:
    """The first save and those that follow within this time, and whether more may be left."""
    batch, deadline = [], 0.0
    for save in saves:
        batch.append(save)
        deadline = deadline or time.monotonic() + seconds
        if time.monotonic() > deadline:
            return batch, True
    return batch, False


def _leaders() -> tuple[Period, Book] | None:
    """Tonight's book, or else that of all time, if any game has been finished."""
    from ...net.club.book import Period, book_of, identified, within
    from ...net.club.index import read_shelf
    from ...net.club.names import load_merges

    results = identified(read_shelf().results, load_merges())
    if tonight := within(results, Period.TONIGHT, time.time()):
        return Period.TONIGHT, book_of(tonight)
    return (Period.EVER, book_of(results)) if results else None


def _all_in_use(paths: list[Path]) -> bool:
    from ...net.storage.saves import is_in_use

    return all(map(is_in_use, paths))


def _welcome(width: int) -> list[Line]:
    points = (
        _("Lead your merchant through the bazaar, leaving an assistant at each stop."),
        _("Load your wheelbarrow, sell at the markets, and turn it all into rubies."),
        _("Five rubies end the race; six, with two players."),
    )
    bullet = plain(RUBY, "ruby")
    return [
        plain(_("Welcome to the bazaar"), "bold primary"),
        *(line for point in points for line in hanging(bullet, point, 2, width)),
        [],
        *paragraph(plain(_("First time? Press g for a guide."), "bold"), width),
    ]
