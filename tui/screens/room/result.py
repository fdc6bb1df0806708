"""Who won and why, where the rubies came from, and what to do next."""

from functools import partial
from random import Random
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal

from ....core.layouts import random_layout
from ....core.record import Record
from ....core.standings import decided_by, rubies_won, standings
from ....net.club.ladder import fitting_level, fitting_level_by_the_book
from ....net.loop import in_thread
from ....net.machine.status import Status
from ....net.protocol.limits import MAX_SEATS
from ....net.protocol.log import record_of
from ....net.protocol.table import Deed, Table
from ....net.session import Session
from ....net.storage.journal import Saved
from ... import routes
from ...device import is_served, is_touch
from ...i18n import _, ngettext
from ...present.drawings.race_chart import race_chart
from ...present.drawings.scores import Outcome, score_table
from ...present.drawings.verdict import verdict
from ...present.menu import GAP, Item
from ...present.text import Line, plain
from ...present.user_text import safe_text
from ...present.words.levels import level_name, suggestion
from ...present.words.tables import shown_name
from ...symbols import seat_letters
from ...widgets.button_row import Button
from ...widgets.drawing import Drawing
from ...widgets.page import Page
from .base import RoomPage

_TALLEST_LANE = 5
_CHART_FRAME = 2  # rows: its title and its axis
_DEAF = 0.8  # seconds for which Enter does nothing


class Ending(NamedTuple):
    table: Table
    record: Record
    mine: tuple[int, ...]  # seats
    millis: tuple[int, ...]


class ResultPage(Page):
    """All of a result that needs no table."""

    DEFAULT_CSS = """
    ResultPage #body, ResultPage #help { max-width: 112; max-height: 32; }
    ResultPage #verdict, ResultPage #scores { width: 100%; margin-bottom: 1; }
    ResultPage #columns { height: 1fr; }
    ResultPage.-tall #verdict, ResultPage.-tall #scores { margin-bottom: 2; }
    ResultPage #columns > Menu { width: 32; margin-right: 1; }
    ResultPage #chart { width: 1fr; height: 100%; }
    ResultPage.-touch #columns > Menu { width: 42; margin-right: 2; }
    ResultPage.-narrow #verdict, ResultPage.-narrow #scores { margin-bottom: 1; }
    ResultPage.-narrow #columns { layout: vertical; }
    ResultPage.-narrow #columns > Menu { dock: bottom; width: 100%; margin: 0; }
    ResultPage.-narrow #chart { height: 1fr; }
    ResultPage.-narrow.-crowded #verdict { margin-bottom: 0; }
    ResultPage.-narrow.-crowded #body { padding: 0 1; }
    ResultPage.-upright #body { max-height: 100%; }
    ResultPage.-sideways #body { padding: 0 1; }
    ResultPage.-low #verdict, ResultPage.-low #scores { margin-bottom: 0; }
    ResultPage.-sideways #help { height: 1; }
    """

    def __init__(self, ending: Ending, *for_other_bases: Session) -> None:
        super().__init__(*for_other_bases)
        self._table, self._record, self._mine, millis = ending
        game, rubies = self._record.game(), rubies_won(self._record)
        self._rounds = game.round
        self._outcome = Outcome(self._table, standings(game), decided_by(game), rubies, millis)
        self._chart = Drawing(self._race, id="chart")
        self.set_class(len(self._table.seats) == MAX_SEATS, "-crowded")

    def caption(self) -> str:
        caption = ngettext(
            "Result after {count} round", "Result after {count} rounds", self._rounds
        )
        return caption.format(count=self._rounds)

    def body(self) -> ComposeResult:
        yield Drawing(self._verdict, id="verdict")
        yield Drawing(lambda width: score_table(self._outcome, width), id="scores")
        with Horizontal(id="columns"):
            yield self.menu
            yield self._chart

    def show(self) -> None:
        super().show()
        self.menu.spares = len(self._table.seats) + _CHART_FRAME if self.has_class("-narrow") else 0

    def _looking_back(self) -> list[Item]:
        analysis = _("Everyone's chances turn by turn, luck and skill, and better turns.")
        if is_served():
            replay = _("Step through it from the start.")
        else:
            replay = _("Step through it from the start, or export it as text.")
        post = self.app.poster
        return [
            Item(
                _("Analyse the game"),
                post(routes.ShowAnalysis(self._record, self._mine)),
                "v",
                analysis,
            ),
            Item(_("Replay the game"), post(routes.ShowReplay(self._record)), "p", replay),
        ]

    def _verdict(self, width: int) -> list[Line]:
        return verdict(self._outcome, self._mine, width, self._advice(), low=self.has_class("-low"))

    def _advice(self) -> str:
        return ""

    def _race(self, width: int) -> list[Line]:
        letters = seat_letters([seat.name for seat in self._table.seats])
        lane_rows = (self._chart.size.height - _CHART_FRAME) // len(letters)
        if lane_rows < 1:
            return []
        chart = race_chart(
            self._outcome.rubies,
            {standing.seat: letters[standing.seat] for standing in self._outcome.standings},
            self._rounds,
            width=width,
            lane_rows=min(lane_rows, _TALLEST_LANE),
            digits=self.app.settings.ascii,
        )
        title = _("The race for rubies, round by round")
        title = title if len(title) <= width else _("Rubies, round by round")
        return [plain(title, "bold primary"), *chart]


class SavedResultScreen(ResultPage):
    def __init__(self, saved: Saved) -> None:
        table, log = saved.table, saved.log
        mine, millis = table.seats_of(saved.role.key), log.timesheet.millis if log else ()
        super().__init__(Ending(table, record_of(table, log), mine, millis))

    def items(self) -> list[Item]:
        at_the_end = routes.ShowReplay(self._record, len(self._record.events))
        return [
            *self._looking_back(),
            Item(_("Final board"), self.app.poster(at_the_end), "b"),
        ]


class ResultScreen(ResultPage, RoomPage):
    """It keeps the game as it ended, since a rematch changes the session under it."""

    def __init__(self, session: Session) -> None:
        ending = Ending(session.table, session.record(), session.seats, session.timesheet.millis)
        super().__init__(ending, session)
        self._listening = False
        self._heard = session.said
        self._levels = [seat.level for seat in self._table.seats if seat.level]
        # Several people at one keyboard have no level in common.
        is_telling = len(self._mine) == 1 and not self._leant_on_hints()
        self._result = session.result() if is_telling else None
        self._fitting = self._result and fitting_level(self._result, self._mine[0])

    def _leant_on_hints(self) -> bool:
        """In half the rounds, so that the game says more of the coach than of the player."""
        remarks = self._table.remarks
        hinted = {each.at for each in remarks if each.deed == Deed.HINT and each.seat in self._mine}
        return 2 * len(hinted) >= self._rounds

    def items(self) -> list[Item]:
        leave = _("Leave the table") if is_served() else _("Home screen")
        ways_out = [Item(_("Final board"), self.back, "b"), Item(leave, self.leave, "q")]
        book = self.app.poster(routes.ShowClubBook())
        about = _("Who has played and won most: tonight, this year or ever.")
        rematch = self._rematch_items()
        return [
            *rematch,
            *(
                [GAP]
                if rematch and self.has_class("-tall") and not self.has_class("-small")
                else []
            ),
            *self._looking_back(),
            *(
                [Item(_("Club book"), book, "k", about)]
                if self._mine and not self._is_low_touch
                else []
            ),
            *([] if is_touch() else ways_out),
        ]

    def buttons(self) -> list[Button]:
        board = [Button("b", _("Final board"), self.back)] if is_touch() else []
        if self._mine and self._is_low_touch:
            board.append(Button("k", _("Club book"), self.app.poster(routes.ShowClubBook())))
        leave = Button("q", _("Leave"), self.leave)
        return [*self.reminders(), *board, *self.chat_buttons(), leave]

    @property
    def _is_low_touch(self) -> bool:
        """There is room for another button, but not for another tile."""
        return is_touch() and self.has_class("-sideways")

    def on_mount(self) -> None:
        # An Enter meant for the game's last turn must not sweep the result away.
        self.menu.show(self.items())
        self.menu.point_at("v")
        if self._fitting:
            self.run_worker(self._consult_the_book())
        self.set_timer(_DEAF, self._listen)

    def press(self, key: str) -> bool:
        return (key == "enter" and not self._listening) or super().press(key)

    async def _consult_the_book(self) -> None:
        assert self._result
        level = await in_thread(partial(fitting_level_by_the_book, self._result, self._mine[0]))
        if level != self._fitting:
            self._fitting = level
            self.show()

    def _advice(self) -> str:
        return suggestion(self._fitting, self._levels) if self._fitting else ""

    def _listen(self) -> None:
        self._listening = True

    def show(self) -> None:
        super().show()
        if self.app.screen is self:
            for said in self.session.said_since(self._heard)[-3:]:
                name, text = shown_name(said.name, self._table), safe_text(said.text, 100)
                self.app.tell(_("{term}: {text}").format(term=name, text=text))
        self._heard = self.session.said

    def _rematch_items(self) -> list[Item]:
        session = self.session
        if session.is_host:
            return [
                Item(
                    _("Rematch"),
                    self.command(session.controls.rematch, at_once=True),
                    "r",
                    _("The same players and layout, at once."),
                ),
                *self._level_items(),
                Item(
                    _("Rematch, new layout"),
                    self.command(self._reshuffle),
                    "n",
                    _("The same players in a shuffled bazaar, at once."),
                ),
                Item(
                    _("Back to the lobby"),
                    self.command(session.controls.rematch),
                    "l",
                    _("Change the players or the options, then play again."),
                ),
            ]
        if self._mine and session.status is Status.CONNECTED:
            ask = self.command(session.say, _("Rematch?"))
            return [
                Item(
                    _("Ask for a rematch"),
                    ask,
                    "r",
                    _("Stay here: you keep your seat if the host starts one."),
                ),
            ]
        return []

    def _level_items(self) -> list[Item]:
        level = self._fitting
        if not level or set(self._levels) == {level}:
            return []
        label = _("Rematch, level {level}").format(level=level_name(level))
        sentence = _("The same table at once, with every bot at that level.")
        return [Item(label, self.command(self._change_level, level), "t", sentence)]

    def _change_level(self, level: str) -> None:
        controls = self.session.controls
        controls.rematch()
        for number, seat in enumerate(self.session.table.seats):
            if seat.level:
                controls.set_bot(number, level)
        self.start_game()

    def _reshuffle(self) -> None:
        self.session.controls.rematch()
        self.set_options(layout=random_layout(Random()))
        self.session.controls.start()
