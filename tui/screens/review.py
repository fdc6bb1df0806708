"""The few turns at which a player lost most, each beside a better one."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from threading import Event

from textual.app import ComposeResult
from textual.content import Content

from ...core.bots.advice import Lapse, review
from ...core.record import Record
from ...net.table import Table
from ..i18n import _
from ..widgets.drawing import Drawing, Scroll, fitted, hanging, plain, tinted, wrapped
from ..widgets.menu import Item
from ..widgets.people import seat_label
from ..words.advice import aim_sentence
from ..words.labels import describe_turn
from .page import Page
from .replay import ReplayScreen

_BAR = 30  # cells
_NOTICEABLE = 0.005  # of the chance of winning


class ReviewScreen(Page):
    DEFAULT_CSS = """
    ReviewScreen #body, ReviewScreen #help { max-width: 100; max-height: 24; }
    ReviewScreen #status, ReviewScreen Scroll { padding: 0 1 1 1; }
    ReviewScreen Menu { max-height: 40%; margin-bottom: 1; }
    """

    def __init__(self, record: Record, table: Table, seats: Sequence[int]) -> None:
        super().__init__()
        self._record, self._table, self._seats = record, table, seats
        self._lapses: list[tuple[int, Lapse]] | None = None  # with their seats, once found
        self._progress = 0.0
        self._stop = Event()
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
            for seat, lapse in self._lapses or ()
        ]

    def on_mount(self) -> None:
        self.run_worker(self._study())

    def on_unmount(self) -> None:
        self._stop.set()

    def on_menu_moved(self) -> None:
        self._detail.refresh()

    async def _study(self) -> None:
        ticker = self.set_interval(0.1, self._status.refresh)
        self._lapses = await asyncio.to_thread(self._find_lapses)
        ticker.stop()
        self.show()

    def _find_lapses(self) -> list[tuple[int, Lapse]]:
        found = []
        for number, seat in enumerate(self._seats):
            progress = partial(self._note_progress, number)
            lapses = review(self._record, seat, progress=progress, stop=self._stop)
            found += [(seat, lapse) for lapse in lapses]
        return found

    def _note_progress(self, seats_done: int, done: int, total: int) -> None:
        self._progress = (seats_done + done / max(total, 1)) / len(self._seats)

    def _status_lines(self, width: int) -> list[Content]:
        if self._lapses is None:
            done = round(self._progress * _BAR)
            bar = plain("█" * done, "$primary") + plain("░" * (_BAR - done), "$line")
            return [*wrapped(_("The hard bot is going over your turns…"), width), bar]
        if not self._lapses:
            return wrapped(_("No turn of yours lost much. Well played!"), width)
        sentence = _("The turns that cost most, judged only on what you could see at the time.")
        return wrapped(sentence, width)

    def _detail_lines(self, width: int) -> list[Content]:
        item = self.menu.current
        chosen = (
            lapse for _seat, lapse in self._lapses or () if item and item.id == str(lapse.index)
        )
        if (lapse := next(chosen, None)) is None:
            return []
        game = replace(self._record, events=self._record.events[: lapse.index]).game()
        rows = (
            (plain(_("You played"), "bold $warning"), describe_turn(game, lapse.played)),
            (plain(_("Better"), "bold $success"), describe_turn(game, lapse.better.moves)),
            (plain(_("Why"), "bold"), aim_sentence(lapse.better.aim)),
        )
        indent = max(term.cell_length for term, _text in rows) + 2
        return [
            line
            for term, text in rows
            for line in (*hanging(term, tinted(text), indent, width), Content())
        ]

    def _replay(self, lapse: Lapse) -> None:
        self.app.push_screen(ReplayScreen(self._record, at=lapse.index))


def _cost(lapse: Lapse) -> str:
    if lapse.loss < _NOTICEABLE:
        return _("slowed you down")
    return _("cost {percent}% of winning chances").format(percent=round(100 * lapse.loss))
