"""The few turns at which a player lost most, each beside a better one."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from ....core.bots.analysis.advice import Lapse
from ....core.record import Record
from ....net.protocol.table import Table
from ... import routes
from ...i18n import _, ngettext
from ...present.drawings.people import seat_label
from ...present.menu import Item
from ...present.review import Review
from ...present.text import (
    Line,
    fit,
    hanging,
    paragraph,
    plain,
    styled,
    width_of,
)
from ...present.words.advice import aim_sentence
from ...present.words.labels import describe_turn
from ...present.words.previews import Note, Tone
from ...widgets.drawing import Drawing, Scroll
from ...widgets.page import Page

_BAR = 30  # cells
_NOTICEABLE = 0.005  # of the chance of winning


class ReviewScreen(Page):
    DEFAULT_CSS = """
    ReviewScreen #body, ReviewScreen #help { max-width: 100; max-height: 24; }
    ReviewScreen #status, ReviewScreen Scroll { padding: 0 1 1 1; }
    ReviewScreen Menu { max-height: 40%; margin-bottom: 1; }
    """

    def __init__(self, review: Review, table: Table) -> None:
        super().__init__()
        self._review, self._table = review, table
        self._status = Drawing(self._status_lines, id="status")
        self._detail = Scroll(self._detail_lines)

    def caption(self) -> str:
        return _("Review")

    def body(self) -> ComposeResult:
        yield self._status
        yield self.menu
        yield self._detail

    def items(self) -> list[Item]:
        return [
            Item(
                fit(seat_label(self._table, seat, 12), 18)
                + fit(plain(_("round {round}").format(round=lapse.round)), 12)
                + plain(_cost(lapse), "warning"),
                partial(self._replay, lapse),
                help=_("Enter opens the replay at this turn."),
                id=str(lapse.index),
            )
            for seat, lapse in self._review.lapses or ()
        ]

    def on_mount(self) -> None:
        self.run_worker(self._wait_for_review())

    def on_menu_moved(self) -> None:
        self._detail.refresh()

    async def _wait_for_review(self) -> None:
        ticker = self.set_interval(0.1, self._status.refresh)
        await self._review.finish()
        ticker.stop()
        self.show()

    def _status_lines(self, width: int) -> list[Line]:
        if self._review.lapses is None:
            done = round(self._review.progress * _BAR)
            bar = plain("█" * done, "primary") + plain("░" * (_BAR - done), "line")
            return [*paragraph(_("The hard bot is going over your turns…"), width), bar]
        if not self._review.possible:
            sentence = _(
                "This game changed hosts, and the cards that you held were lost on the way, so it "
                "cannot be reviewed."
            )
            return paragraph(sentence, width)
        if not self._review.lapses:
            return paragraph(_("No turn of yours lost much. Well played!"), width)
        sentence = _("The turns that cost most, judged only on what you could see at the time.")
        return paragraph(sentence, width)

    def _detail_lines(self, width: int) -> list[Line]:
        item = self.menu.current
        lapses = {str(lapse.index): lapse for _seat, lapse in self._review.lapses or ()}
        if item is None:
            return []
        verdict = _verdict(self._review.record, lapses[item.id])
        styles = ("bold warning", "bold success", "bold")
        rows = [
            (plain(term, style), text) for (term, text), style in zip(verdict, styles, strict=True)
        ]
        indent = max(width_of(term) for term, _text in rows) + 2
        return [
            line
            for term, text in rows
            for line in (*hanging(term, styled(text), indent, width), [])
        ]

    def _replay(self, lapse: Lapse) -> None:
        record, line = self._review.record, _("{term}: {text}")
        advice = [
            Note(line.format(term=term, text=text), Tone.ADVICE)
            for term, text in _verdict(record, lapse)
        ]
        self.app.post(routes.ShowReplay(record, lapse.index, advice))


def _verdict(record: Record, lapse: Lapse) -> list[tuple[str, str]]:
    """What was played, what was better, and why."""
    game = replace(record, events=record.events[: lapse.index]).game()
    why = aim_sentence(lapse.better.aim)
    if turns := round(lapse.turns):
        sooner = ngettext(
            "In all, you would reach your last ruby about {count} turn sooner.",
            "In all, you would reach your last ruby about {count} turns sooner.",
            turns,
        )
        why += " " + sooner.format(count=turns)
    return [
        (_("You played"), describe_turn(game, lapse.played)),
        (_("Better"), describe_turn(game, lapse.better.moves)),
        (_("Why"), why),
    ]


def _cost(lapse: Lapse) -> str:
    if lapse.loss < _NOTICEABLE:
        return _("slowed you down")
    return _("cost about {percent}% of winning chances").format(percent=round(100 * lapse.loss))
