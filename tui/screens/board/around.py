"""What a game's screen offers around the turns: take-backs, nudges and coming back."""

import contextlib
from collections.abc import Callable
from functools import partial

from ....net.protocol.failures import Failure
from ....net.session import Session
from ... import routes
from ...i18n import _
from ...keymap import yes_key
from ...present.menu import Item
from ...present.table_status import is_asked
from ...present.user_text import mention
from ...present.words.tables import shown_name
from .base import BoardScreen

Commander = Callable[[Callable[[], object]], None]  # runs a session's command, and tells a refusal


class AroundTheTurns:
    def __init__(self, screen: BoardScreen, session: Session, command: Commander) -> None:
        self._screen, self._session, self._command = screen, session, command
        self._put = self._heralded = ""  # the last request to take back that was shown; was told of

    @property
    def can_take_back(self) -> bool:
        """Roughly, and quickly. The box that it opens knows why not."""
        session = self._session
        if not session.table.options.take_backs or session.is_over:
            return False
        turns = reversed(self._screen.history.turns[1:])
        played = any(turn.events and turn.start.seat in session.seats for turn in turns)
        return is_asked(session) or (played and session.manners.are_known)

    def open_take_back(self) -> None:
        """The request that is open, or else the way to make one."""
        session = self._session
        asking = session.table.asking if is_asked(session) else None
        self._screen.app.post(routes.ShowTakeBack(session, asking))

    def put_question(self) -> None:
        """Not over another page, where the keys that answer it may be meant for something else."""
        app, session, asking = self._screen.app, self._session, self._session.table.asking
        if not (asking and is_asked(session)) or asking.id == self._put:
            return
        is_news = asking.id != self._heralded and asking.seat not in session.seats
        self._heralded = asking.id
        if is_news and app.settings.bell:
            app.bell()
        if app.screen is self._screen:
            self._put = asking.id
            self.open_take_back()
        elif is_news:
            name = shown_name(session.table.seats[asking.seat].name, session.table)
            app.tell(_("{name} asks to take back").format(name=name), trouble=True)

    def rows(self) -> list[Item]:
        """For while this terminal has nothing to decide."""
        session, rows = self._session, []
        if is_asked(session):
            rows.append(Item(_("See the request"), self.open_take_back))
        if any(session.table.seats[seat].stand_in for seat in session.seats):
            rows.append(Item(_("I am back"), partial(self._command, session.reclaim), yes_key()))
        if (slow := session.manners.nudgeable) is not None:
            label = _("Nudge {name}").format(name=mention(slow))
            advice = _("Rings their terminal, once they have had a moment.")
            rows.append(
                Item(label, partial(self._command, partial(self._nudge, slow)), "n", advice)
            )
        return rows

    def admit_hint(self) -> None:
        session = self._session
        if session.is_local and len(session.seats) == 1:
            return
        with contextlib.suppress(Failure):
            if session.manners.are_known:
                session.manners.admit_hint()
            else:
                session.say(_("I took a hint."))

    def _nudge(self, seat: int) -> None:
        session = self._session
        if session.manners.are_known:
            session.manners.nudge()
        else:
            session.say(_("Your turn, {name}!").format(name=session.table.seats[seat].name))
