"""The few turns at which a player lost most, each beside a better one."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from ...core.bots.advice import Lapse
from ...core.record import Record
from ...net.table import Table
from ..i18n import _, ngettext
from ..model.study import Study
from ..widgets.drawing import Drawing, Scroll, fitted, hanging, plain, tinted, wrapped
from ..widgets.menu import Item
from ..widgets.people import seat_label
from ..words.advice import aim_sentence
from ..words.labels import describe_turn
from ..words.previews import Note, Tone
from .page import Page
from .table.replay import ReplayScreen

_BAR = 30  # cells
_NOTICEABLE = 0.005  # of the chance of winning


class ReviewScreen(Page):
    DEFAULT_CSS = """
    ReviewScreen #body, ReviewScreen #help { max-width: 100; max-height: 24; }
    ReviewScreen #status, ReviewScreen Scroll { padding: 0 1 1 1; }
    ReviewScreen Menu { max-height: 40%; margin-bottom: 1; }
    """

    def __init__(self, study: Study, table: Table) -> None:
        super().__init__()
        self._study, self._table = study, table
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
                fitted(seat_label(self._table, seat, 12), 18)
                + fitted(_("round {round}").format(round=lapse.round), 12)
                + plain(_cost(lapse), "$warning"),
                partial(self._replay, lapse),
                help=_("Enter opens the replay at this turn."),
                id=str(lapse.index),
            )
            for seat, lapse in self._study.lapses or ()
        ]

    def on_mount(self) -> None:
        self.run_worker(self._wait_for_study())

    def on_menu_moved(self) -> None:
        self._detail.refresh()

    async def _wait_for_study(self) -> None:
        ticker = self.set_interval(0.1, self._status.refresh)
        await self._study.finish()
        ticker.stop()
        self.show()

    def _status_lines(self, width: int) -> list[Content]:
        if self._study.lapses is None:
            done = round(self._study.progress * _BAR)
            bar = plain("█" * done, "$primary") + plain("░" * (_BAR - done), "$line")
            return [*wrapped(_("The hard bot is going over your turns…"), width), bar]
        if not self._study.possible:
            sentence = _(
                "This game changed hosts, and the cards that you held were lost on the way, so it "
                "cannot be reviewed."
            )
            return wrapped(sentence, width)
        if not self._study.lapses:
            return wrapped(_("No turn of yours lost much. Well played!"), width)
        sentence = _("The turns that cost most, judged only on what you could see at the time.")
        return wrapped(sentence, width)

    def _detail_lines(self, width: int) -> list[Content]:
        item = self.menu.current
        lapses = {str(lapse.index): lapse for _seat, lapse in self._study.lapses or ()}
        if item is None:
            return []
        verdict = _verdict(self._study.record, lapses[item.id])
        styles = ("bold $warning", "bold $success", "bold")
        rows = [
            (plain(term, style), text) for (term, text), style in zip(verdict, styles, strict=True)
        ]
        indent = max(term.cell_length for term, _text in rows) + 2
        return [
            line
            for term, text in rows
            for line in (*hanging(term, tinted(text), indent, width), Content())
        ]

    def _replay(self, lapse: Lapse) -> None:
        self.app.push_screen(_AdvisedReplay(self._study.record, lapse))


class _AdvisedReplay(ReplayScreen):
    def __init__(self, record: Record, lapse: Lapse) -> None:
        self._lapse, self._advice = lapse, _verdict(record, lapse)
        super().__init__(record, at=lapse.index)

    def notes(self) -> list[Note]:
        if self.scrubber.at != self._lapse.index:
            return super().notes()
        line = _("{term}: {text}")
        return [Note(line.format(term=term, text=text), Tone.ADVICE) for term, text in self._advice]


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
