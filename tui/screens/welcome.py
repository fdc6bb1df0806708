"""A served guest's first page: whose table this is, their name, and whether to play or watch."""

from functools import partial

from textual.app import ComposeResult

from ...net.machine.lobby import has_seat_to_give
from ...net.protocol.failures import Failure
from ...net.protocol.table import Presence
from ...net.protocol.text import MAX_NAME, clean, clean_name
from .. import routes
from ..device import is_touch
from ..i18n import LANGUAGES, _, language, ngettext
from ..present.drawings.skyline import skyline
from ..present.menu import Item, cycle
from ..present.text import Line, paragraph, plain
from ..present.words.failures import explain
from ..present.words.names import listed
from ..present.words.tables import seat_names, shown_name
from ..remote.visit import Visit
from ..remote.wire import YOUR_CODE
from ..widgets.button_row import Button
from ..widgets.drawing import Drawing
from ..widgets.field import Field
from ..widgets.page import Page


class WelcomeScreen(Page):
    DEFAULT_CSS = """
    WelcomeScreen #body, WelcomeScreen #help { max-width: 72; }
    WelcomeScreen #body { height: auto; max-height: 1fr; }
    WelcomeScreen #city, WelcomeScreen #company, WelcomeScreen #question { width: 100%; }
    WelcomeScreen #company { margin-bottom: 1; }
    WelcomeScreen #company, WelcomeScreen #question { padding: 0 1; }
    """

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._field = Field(longest=MAX_NAME)
        self._problem = ""
        self._joining = False

    def caption(self) -> str:
        table = self._visit.table
        return _("{host}'s table").format(host=shown_name(table.host_name, table))

    def body(self) -> ComposeResult:
        yield Drawing(self._city, id="city")
        yield Drawing(self._company, id="company")
        yield Drawing(self._question, id="question")
        yield self._field
        yield self.menu

    def items(self) -> list[Item]:
        watch = _("You see no cards, and can chat.")
        return [
            *self._seat_items(),
            Item(_("Watch the game"), partial(self._enter, watch=True), help=watch, id="watch"),
            Item(
                _("Lessons"),
                self.app.poster(routes.ShowLessons()),
                help=_("Learn by playing, a minute or two at a time."),
                id="lessons",
            ),
            Item(
                _("Language"),
                help=_("Each player at a table reads the game in their own language."),
                value=LANGUAGES[language()],
                step=cycle(list(LANGUAGES), language(), self._speak),
                id="language",
            ),
        ]

    def buttons(self) -> list[Button]:
        if is_touch():
            return [Button("", _("Rules"), self.app.poster(routes.ShowRules()))]
        leave = [] if self._visit.arrival.browser else [Button("Ctrl+C", _("Leave"), self.app.exit)]
        return [Button("↑↓", _("Browse")), Button(_("Enter"), _("Choose")), *leave]

    def back(self) -> None:
        """There is nothing behind it."""

    def on_mount(self) -> None:
        visit = self._visit
        self._field.value = visit.arrival.login if visit.is_first else self.app.settings.name
        if visit.was_at_table:
            self._join(self.app.settings.name, watch=visit.was_watching)

    def on_screen_resume(self) -> None:
        self.menu.point_at("sit")

    def on_resize(self) -> None:
        self.show()

    def _seat_items(self) -> list[Item]:
        table = self._visit.table
        if self._visit.has_seat:
            return [Item(plain(_("Back to your seat"), "bold accent"), self._enter, id="sit")]
        if table.free_seats:
            return [Item(plain(_("Take a seat"), "bold accent"), self._enter, id="sit")]
        if not has_seat_to_give(table):
            return []
        advice = _("The host is asked, and you watch meanwhile.")
        absent = [seat.name for seat in table.seats if seat.presence is not Presence.HERE]
        claims = [
            Item(
                _("I am {name}").format(name=shown_name(name, table)),
                partial(self._claim, name),
                help=advice,
                id=name,
            )
            for name in (absent if table.started else ())
        ]
        return [Item(_("Ask for a seat"), self._enter, help=advice, id="sit"), *claims]

    def _city(self, width: int) -> list[Line]:
        lines = [*skyline(width, ascii=self.app.settings.ascii), []]
        rows = len(self.menu.items) * (3 if is_touch() else 1)
        return lines if self.app.size.height >= len(lines) + rows + 14 else []

    def _company(self, width: int) -> list[Line]:
        table = self._visit.table
        names = listed(seat_names(table, 12))
        if table.started:
            news = _("{names} are playing.").format(names=names)
            news += "" if self._seat_items() else " " + _("Every seat at this table is taken.")
        else:
            free = table.free_seats
            news = ngettext("{count} seat is free.", "{count} seats are free.", free)
            news = news.format(count=free) if free else _("Every seat at this table is taken.")
            news = f"{_('At the table: {names}.').format(names=names)} {news}" if names else news
        code = self._visit.arrival.code
        return paragraph(f"{news}\n{_(YOUR_CODE).format(code=code)}" if code else news, width)

    def _question(self, width: int) -> list[Line]:
        if self._joining:
            return paragraph(plain(_("Reaching the table…"), "bold accent"), width)
        if self._problem:
            return paragraph(plain(self._problem, "bold error"), width)
        return paragraph(plain(_("Your name"), "bold accent"), width)

    def _speak(self, code: str) -> None:
        self.app.change_settings(language=code)

    def _claim(self, name: str) -> None:
        self._field.value = name
        self._enter()

    def _enter(self, *, watch: bool = False) -> None:
        if not clean(self._field.value):
            self._problem = _("First, your name:")
            self.show()
            return
        visit = self._visit
        # In a browser the bell is a vibration or a soft chime, which a phone in a pocket needs.
        bell = {"bell": True} if visit.is_first and visit.arrival.browser else {}
        self.app.change_settings(name=clean_name(self._field.value), **bell)
        self._join(self.app.settings.name, watch=watch)

    def _join(self, name: str, *, watch: bool) -> None:
        if not self._joining:
            self._joining = True
            self.show()
            self.run_worker(self._sit_down(name, watch))

    async def _sit_down(self, name: str, watch: bool) -> None:
        try:
            session = await self._visit.sit_down(name, watch=watch)
        except Failure as failure:
            self._joining, self._problem = False, explain(failure)
            self.show()
        else:
            self.app.post(routes.SitDown(session))
