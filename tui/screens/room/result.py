"""Who won and why, where the rubies came from, and what to do next."""

from random import Random

from textual.app import ComposeResult
from textual.containers import Horizontal

from ....core.layouts import random_layout
from ....core.standings import decided_by, rubies_won, standings
from ....net.machine.status import Status
from ....net.session import Session
from ... import routes
from ...device import is_served, is_touch
from ...i18n import N_, _, ngettext
from ...present.drawings.race_chart import race_chart
from ...present.drawings.scores import Outcome, score_table
from ...present.menu import GAP, Item
from ...present.text import Line, centred, paragraph, plain, width_of
from ...present.user_text import safe_text
from ...present.words import names
from ...present.words.tables import seat_names, shown_name
from ...symbols import RUBY, seat_letters
from ...widgets.button_row import Button
from ...widgets.drawing import Drawing
from .base import RoomPage

_VERDICTS = {
    "rubies": N_("Most rubies: {best} to {second}."),
    "lira": N_("Level on rubies, so lira decided: {best} to {second}."),
    "goods": N_("Level on rubies and lira, so goods decided: {best} to {second}."),
    "cards": N_("Level on rubies, lira and goods, so cards in hand decided: {best} to {second}."),
    "shared": N_("Level on rubies, lira, goods and cards."),
}
_TALLEST_LANE = 5
_CHART_FRAME = 2  # rows: its title and its axis
_DEAF = 0.8  # seconds for which Enter does nothing


class ResultScreen(RoomPage):
    """It keeps the game as it ended, since a rematch changes the session under it."""

    DEFAULT_CSS = """
    ResultScreen #body, ResultScreen #help { max-width: 112; max-height: 32; }
    ResultScreen #verdict, ResultScreen #scores { width: 100%; margin-bottom: 1; }
    ResultScreen #columns { height: 1fr; }
    ResultScreen.-tall #verdict, ResultScreen.-tall #scores { margin-bottom: 2; }
    ResultScreen #columns > Menu { width: 32; margin-right: 1; }
    ResultScreen #chart { width: 1fr; height: 100%; }
    ResultScreen.-touch #columns > Menu { width: 42; margin-right: 2; }
    ResultScreen.-narrow #verdict, ResultScreen.-narrow #scores { margin-bottom: 1; }
    ResultScreen.-narrow #columns { layout: vertical; }
    ResultScreen.-narrow #columns > Menu { dock: bottom; width: 100%; margin: 0; }
    ResultScreen.-narrow #chart { height: 1fr; }
    ResultScreen.-upright #body { max-height: 100%; }
    ResultScreen.-sideways #body { padding: 0 1; }
    ResultScreen.-low #verdict, ResultScreen.-low #scores { margin-bottom: 0; }
    ResultScreen.-sideways #help { height: 1; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._table, self._mine, self._record = session.table, session.seats, session.record()
        self._game = self._record.game()
        self._standings, self._decider = standings(self._game), decided_by(self._game)
        self._rubies = rubies_won(self._record)
        self._listening = False
        self._heard = session.said
        self._chart = Drawing(self._race, id="chart")

    def caption(self) -> str:
        rounds = self._game.round
        return ngettext("Result after {count} round", "Result after {count} rounds", rounds).format(
            count=rounds
        )

    def body(self) -> ComposeResult:
        yield Drawing(self._verdict, id="verdict")
        yield Drawing(self._scores, id="scores")
        with Horizontal(id="columns"):
            yield self.menu
            yield self._chart

    def items(self) -> list[Item]:
        review = Item(
            _("Review my game"),
            self.app.poster(routes.ShowReview()),
            "v",
            _("The few turns that cost you most, each with a better one."),
        )
        if is_served():
            replay, leave = _("Step through it from the start."), _("Leave the table")
        else:
            replay = _("Step through it from the start, or export it as text.")
            leave = _("Home screen")
        ways_out = [Item(_("Final board"), self.back, "b"), Item(leave, self.leave, "q")]
        rematch = self._rematch_items()
        return [
            *rematch,
            *([GAP] if rematch and not self.has_class("-small") else []),
            *([review] if self._mine else []),
            Item(
                _("Replay the game"), self.app.poster(routes.ShowReplay(self._record)), "p", replay
            ),
            *([] if is_touch() else ways_out),
        ]

    def buttons(self) -> list[Button]:
        board = [Button("b", _("Final board"), self.back)] if is_touch() else []
        leave = Button("q", _("Leave"), self.leave)
        return [*self.reminders(), *board, *self.chat_buttons(), leave]

    def on_mount(self) -> None:
        # An Enter meant for the game's last turn must not sweep the result away.
        self.menu.show(self.items())
        self.menu.point_at("v" if self._mine else "p")
        self.set_timer(_DEAF, self._listen)

    def press(self, key: str) -> bool:
        return (key == "enter" and not self._listening) or super().press(key)

    def _listen(self) -> None:
        self._listening = True

    def show(self) -> None:
        super().show()
        self.menu.spares = len(self._standings) + _CHART_FRAME if self.has_class("-narrow") else 0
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

    def _reshuffle(self) -> None:
        self.session.controls.rematch()
        self.set_options(layout=random_layout(Random()))
        self.session.controls.start()

    def _verdict(self, width: int) -> list[Line]:
        winners = [seat_names(self._table)[seat] for seat in self._game.winners]
        if len(winners) > 1:
            news = _("{names} share the win!").format(names=names.listed(winners))
        elif self._mine == tuple(self._game.winners):
            news = _("You win, {name}!").format(name=winners[0])
        else:
            news = _("{name} wins!").format(name=winners[0])
        stars, gap = plain(f"{RUBY} {RUBY} {RUBY}", "ruby"), plain("  ")
        best, second = (getattr(each, self._decider, 0) for each in self._standings[:2])
        reason = _(_VERDICTS[self._decider]).format(best=best, second=second)
        headline = plain(news, "bold accent")
        adorned = (
            gap + stars + gap + headline + gap + stars,
            plain(f"{RUBY} ", "ruby") + headline + plain(f" {RUBY}", "ruby"),
        )
        headline = next((line for line in adorned if width_of(line) <= width), headline)
        lines = [*paragraph(headline, width), *paragraph(reason, width)]
        return [centred(line, width) for line in lines]

    def _scores(self, width: int) -> list[Line]:
        outcome = Outcome(self._table, self._standings, self._decider, self._rubies)
        return score_table(outcome, width, signs=self.has_class("-small") or is_touch())

    def _race(self, width: int) -> list[Line]:
        letters = seat_letters([seat.name for seat in self._table.seats])
        lane_rows = (self._chart.size.height - _CHART_FRAME) // len(letters)
        if lane_rows < 1:
            return []
        chart = race_chart(
            self._rubies,
            {standing.seat: letters[standing.seat] for standing in self._standings},
            self._game.round,
            width=width,
            lane_rows=min(lane_rows, _TALLEST_LANE),
            digits=self.app.settings.ascii,
        )
        title = _("The race for rubies, round by round")
        title = title if len(title) <= width else _("The race for rubies")
        return [plain(title, "bold primary"), *chart]
