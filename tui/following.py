"""Follows the table at which this terminal sits: asks for its lobby or its game, and tells news."""

import contextlib

from ..core.record import Record
from ..net.machine.status import FINAL
from ..net.protocol.failures import Failure
from ..net.protocol.table import Deed, Remark, SetAside
from ..net.session import Session
from ..net.storage.saves import read_record
from .base_app import BaseApp
from .device import is_served
from .i18n import _
from .present.menu import Item
from .present.words.failures import explain
from .present.words.manners import remark_sentence
from .present.words.table_news import (
    closing_notice,
    moved_notice,
    own_aside_notice,
    saved_notice,
    stranded_notice,
)
from .present.words.tables import shown_name
from .routes import Ask, ShowGame, ShowHome, ShowInvitation, ShowLobby

_FOR_ITS_SEAT = (Deed.REFUSED, Deed.LAPSED, Deed.TIMED_OUT)
_FOR_THE_OTHERS = (Deed.TOOK_BACK,)
_REMARKS_TOLD = 3  # of those that come at once, as after an absence


class TableFollower:
    def __init__(self, app: BaseApp, session: Session) -> None:
        self._app = app
        self.session = session
        self._shown: tuple[int, bool] | None = None  # which game, and whether it had started
        self._table, self._told = session.table, ""
        self._events = session.events
        self._given_up: SetAside | None = None
        self._subscriptions = (session.subscribe(self.follow), session.on_refusal(self._tell))

    def follow(self) -> None:
        app, session = self._app, self.session
        if not app.is_running:
            return
        if session.status in FINAL and session.table.adjourned and is_served():
            return  # this screen is about to be closed, with those words, and keeps its seat
        if session.status in FINAL and not session.is_over:
            caption = _("Adjourned") if session.table.adjourned else _("You have left the table")
            app.post(ShowHome())
            app.post(Ask(caption, closing_notice(session)))
            return
        self._announce()
        stage = (session.table.game, session.table.started)
        if stage != self._shown:
            self._shown = stage
            app.post(ShowGame(session) if session.table.started else ShowLobby(session))
        app.table_changed.publish(None)

    def set_pace(self, seconds: float) -> None:
        try:
            if self.session.is_host:
                self.session.controls.set_pace(seconds)
        except Failure as failure:
            self._tell(failure)

    def with_hands(self, record: Record) -> Record:
        """Once this table's game is over, its host's save has the cards that nobody saw."""
        session = self.session
        if session.is_over and session.is_host and session.save_path and record == session.record():
            with contextlib.suppress(Failure):
                saved = read_record(session.save_path)
                return saved if len(saved.events) == len(record.events) else record
        return record

    def cost_of_leaving(self) -> str:
        """Once the game is over. Empty if nobody else is at the table."""
        server = self._app.server
        if server and server.is_open and server.has_guests:
            return _("Friends in a browser or over ssh lose their screens when you leave.")
        return "" if self.session.is_local else _("A new game takes you away from this table.")

    def stop(self) -> None:
        for unsubscribe in self._subscriptions:
            unsubscribe()

    async def leave(self) -> None:
        """For another screen."""
        await self.session.close()
        notice = saved_notice(self.session, _("Press c to continue it."))
        if (
            notice
            and self._app.is_running
            and not (self.session.table.adjourned and self.session.host_left)
        ):
            self._app.tell(notice)
        self._app.table_changed.publish(None)

    async def quit(self) -> str:
        """With the application. Returns what to print once the terminal is restored."""
        self.stop()
        await self.session.close()
        return saved_notice(self.session, _("“istanbul resume” continues it."))

    def _announce(self) -> None:
        """Tells of whatever has befallen the table since the last look."""
        session, before, table = self.session, self._table, self.session.table
        if table.game != before.game and not session.is_host:
            setting_up = _("The host is setting up another game.")
            self._app.tell(_("The host has called a rematch.") if table.started else setting_up)
        if news := moved_notice(session, before, self._events):
            self._app.tell(news, trouble=True)
        told = before.remarks[-1].number if before.remarks and before.game == table.game else 0
        for remark in table.remarks[-_REMARKS_TOLD:]:
            if remark.number > told:
                self._pass_on(remark)
        if session.is_host and (stranded := stranded_notice(before, table)):
            invite = Item(_("Invite friends"), self._app.poster(ShowInvitation(session)), "f")
            answers = [invite, Item(_("Back to the game"), key="m")]
            self._app.post(Ask(_("Invite friends"), stranded, answers))
        if session.given_up and session.given_up is not self._given_up and not is_served():
            self._app.tell(own_aside_notice(session.given_up), trouble=True)
        trouble = str(session.failure or "")
        if session.failure and trouble != self._told:
            self._tell(session.failure)
        self._table, self._told = table, trouble
        self._events, self._given_up = session.events, session.given_up

    def _pass_on(self, remark: Remark) -> None:
        """The log has them all. These must not be missed."""
        app, session = self._app, self.session
        is_mine = remark.seat in session.seats
        sentence = remark_sentence(remark, [seat.name for seat in session.table.seats])
        if remark.deed == Deed.NUDGED and is_mine:
            app.bell()
            name = shown_name(remark.by, session.table)
            app.tell(_("{name} nudges you: it is your turn.").format(name=name))
        elif remark.deed in _FOR_ITS_SEAT if is_mine else remark.deed in _FOR_THE_OTHERS:
            app.tell(sentence)

    def _tell(self, failure: Failure) -> None:
        self._app.tell(explain(failure), trouble=True)
