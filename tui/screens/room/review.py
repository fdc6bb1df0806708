"""The few turns at which a player lost most, each beside a better one."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from ....core.bots.analysis.advice import Lapse
from ....core.record import Record
from ....net.protocol.table import Table
from ... import routes
from ...device import is_touch
from ...i18n import _, ngettext
from ...present.drawings.people import seat_label
from ...present.menu import Item
from ...present.review import Review
from ...present.text import (
    Line,
    defined,
    fit,
    paragraph,
    plain,
    styled,
    width_of,
)
from ...present.words.advice import aim_sentence
from ...present.words.labels import describe_turn
from ...present.words.previews import Note, Tone
from ...widgets.button_row import Button
from ...widgets.drawing import Drawing, Scroll
from ...widgets.page import Page

_BAR = 30  # cells
_NOTICEABLE = 0.005  # of the chance of winning


class ReviewScreen(Page):
    DEFAULT_CSS = """
    ReviewScreen #body, ReviewScreen #help { max-width: 100; max-height: 24; }
    ReviewScreen #status, ReviewScreen Scroll { padding: 0 1 1 1; }
    ReviewScreen Menu { max-height: 40%; margin-bottom: 1; }
    ReviewScreen #turns { height: 1fr; }
    ReviewScreen.-upright #body, ReviewScreen.-touch #body { max-height: 100%; }
    ReviewScreen.-touch Menu { max-height: 50%; }
    ReviewScreen.-small Scroll { padding: 0 0 0 1; }
    ReviewScreen.-sideways #turns { layout: horizontal; }
    ReviewScreen.-sideways Menu { width: 42; max-height: 100%; margin: 0 1 0 0; }
    ReviewScreen.-sideways Scroll { width: 1fr; }
    """

    def __init__(self, review: Review, table: Table) -> None:
        super().__init__()
        self._review, self._table = review, table
        self._status = Drawing(self._status_lines, id="status")
        self._detail = Scroll(self._detail_lines)
        self.menu.marks_cursor = True

    def caption(self) -> str:
        return _("Review")

    def body(self) -> ComposeResult:
        yield self._status
        with Container(id="turns"):
            yield self.menu
            yield self._detail

    def items(self) -> list[Item]:
        return [
            Item(
                self._label(seat, lapse),
                # A finger cannot hover, so its tap only shows the turn.
                self.show if is_touch() else partial(self._replay, lapse),
                help="" if is_touch() else _("Enter opens the replay at this turn."),
                id=str(lapse.index),
            )
            for seat, lapse in self._review.lapses or ()
        ]

    def buttons(self) -> list[Button]:
        if is_touch() and (lapse := self._lapse()):
            replay = Button("", _("Replay this turn"), partial(self._replay, lapse), main=True)
            return [replay, *super().buttons()]
        return super().buttons()

    def press(self, key: str) -> bool:
        return (key in ("pageup", "pagedown") and self._detail.press(key)) or super().press(key)

    def on_mount(self) -> None:
        self.run_worker(self._wait_for_review())

    def on_menu_moved(self) -> None:
        self._detail.rewind()
        self._detail.refresh()

    def _label(self, seat: int, lapse: Lapse) -> Line:
        who = seat_label(self._table, seat, 12)
        when = plain(_("round {round}").format(round=lapse.round))
        if not self.has_class("-small"):
            return fit(who, 18) + fit(when, 12) + plain(_cost(lapse), "warning")
        loss = _("−{percent}%").format(percent=round(100 * lapse.loss))
        return fit(who, 17) + fit(when, 11) + plain(loss * (lapse.loss >= _NOTICEABLE), "warning")

    def _lapse(self) -> Lapse | None:
        item = self.menu.current
        lapses = {str(lapse.index): lapse for _seat, lapse in self._review.lapses or ()}
        return lapses[item.id] if item else None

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
        lapse = self._lapse()
        if lapse is None:
            return []
        verdict = _verdict(self._review.record, lapse)
        styles = ("bold warning", "bold success", "bold")
        rows = [
            (plain(term, style), text) for (term, text), style in zip(verdict, styles, strict=True)
        ]
        indent = max(width_of(term) for term, _text in rows) + 2
        cost = _("This turn {cost}.").format(cost=_cost(lapse))
        entries = [
            *([paragraph(plain(cost, "warning"), width)] if self.has_class("-small") else []),
            *(defined(term, styled(text), indent, width) for term, text in rows),
        ]
        gap: list[Line] = [] if self.has_class("-low") else [[]]
        return [line for entry in entries for line in (*gap, *entry)][len(gap) :]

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
