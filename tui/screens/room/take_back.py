"""The boxes of a take-back: one to ask for it, and one to answer."""

import time
from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from ....net.protocol.failures import Failure
from ....net.protocol.table import Asking
from ....net.session import Session
from ...i18n import _
from ...keymap import no_key, yes_key
from ...present.drawings.scene import people_named
from ...present.history import History
from ...present.menu import Item
from ...present.text import Line, paragraph, plain, styled
from ...present.words.failures import explain
from ...present.words.manners import what_goes
from ...present.words.names import listed
from ...present.words.tables import seat_names
from ...widgets.button_row import Button
from ...widgets.drawing import Drawing
from ...widgets.page import Dialog
from .base import RoomPage

_DEAF = 0.5  # seconds in which a key or a tap was meant for the game that the question interrupts


class _TakeBackDialog(Dialog, RoomPage):
    DEFAULT_CSS = "_TakeBackDialog #help { display: none; }"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._history = History(session.record().start())

    def body(self) -> ComposeResult:
        yield Drawing(self._sentence, id="sentence")
        yield self.menu

    def buttons(self) -> list[Button]:
        return self.reminders()

    def _sentence(self, width: int) -> list[Line]:
        raise NotImplementedError

    def _undone(self, at: int, width: int) -> list[Line]:
        session = self.session
        self._history.follow(session.events)
        viewer = session.seats[0] if len(session.seats) == 1 else None
        told, warnings = what_goes(self._history.position(at), session.events[at:], viewer)
        people = people_named(tuple(seat.name for seat in session.table.seats))
        names = [person.name for person in people]
        learnt = " ".join(warnings) or _("No die was rolled, and no card seen.")
        return [
            *paragraph(
                styled(_("This would be undone: {moves}").format(moves=told), "", names), width
            ),
            *paragraph(styled(learnt, "warning" if warnings else "muted", names), width),
        ]


class AskingDialog(_TakeBackDialog):
    """It follows the game, which goes on meanwhile, but closes rather than offer another turn."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._offers: Sequence[Asking] = ()
        self._why_not = ""
        self._whole = False  # the turn, rather than what follows its last roll or draw

    def caption(self) -> str:
        return _("Take back?")

    def show(self) -> None:
        shown = {offer.at for offer in self._offers}
        try:
            self._offers, self._why_not = self.session.manners.take_backs(), ""
        except Failure as failure:
            self._offers, self._why_not = (), explain(failure)
        if shown and self._offers and self._offers[0].at not in shown:
            self.back()
        else:
            super().show()

    def items(self) -> list[Item]:
        # First, so that one Enter too many takes nothing back.
        items = [Item(_("Play on"), self.back, no_key())]
        if len(self._offers) > 1:
            reach = _("the whole turn") if self._whole else _("the last moves")
            items.append(Item(_("How far"), key="f", value=reach, step=self._reach))
        if offer := self._offer:
            label = _("Ask the others") if offer.awaited else _("Take it back")
            items.append(Item(label, partial(self._ask, offer), yes_key()))
        return items

    @property
    def _offer(self) -> Asking | None:
        return self._offers[-self._whole] if self._offers else None

    def _sentence(self, width: int) -> list[Line]:
        offer = self._offer
        return self._undone(offer.at, width) if offer else paragraph(plain(self._why_not), width)

    def _reach(self, _step: int) -> None:
        self._whole = not self._whole
        self.show()

    def _ask(self, offer: Asking) -> None:
        self.back()
        self.command(self.session.manners.take_back, offer.seat, offer.at)()


class AnswerDialog(_TakeBackDialog):
    """For whoever must agree, and for whoever waits for them. It closes with the request."""

    def __init__(self, session: Session, asking: Asking) -> None:
        super().__init__(session)
        self._asking, self._is_own = asking, asking.seat in session.seats
        self._opened = time.monotonic()

    def caption(self) -> str:
        names = seat_names(self.session.table)
        if self._is_own:
            awaited = listed(names[seat] for seat in self._asking.awaited)
            return _("Waiting for an answer from {names}").format(names=awaited)
        return _("{name} asks to take back").format(name=names[self._asking.seat])

    def show(self) -> None:
        asking = self.session.table.asking
        if asking and asking.id == self._asking.id:
            self._asking = asking
            super().show()
        else:
            self.back()

    def items(self) -> list[Item]:
        look = Item(_("Look at the board first"), self.back, "b")
        if self._is_own:
            return [
                Item(_("Look at the board"), self.back, "b"),
                Item(_("Never mind"), partial(self._answer, False), no_key()),
            ]
        return [
            look,
            Item(_("Agree"), partial(self._answer, True), yes_key()),
            Item(_("Refuse"), partial(self._answer, False), no_key()),
        ]

    def press(self, key: str) -> bool:
        return self._is_new or super().press(key)

    @property
    def _is_new(self) -> bool:
        return time.monotonic() < self._opened + _DEAF

    def _sentence(self, width: int) -> list[Line]:
        is_open = self.session.table.asking == self._asking
        return self._undone(self._asking.at, width) if is_open else []

    def _answer(self, agrees: bool) -> None:
        if not self._is_new:
            self.back()
            self.command(self.session.manners.answer, agrees)()
