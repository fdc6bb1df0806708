"""Tells a terminal without a screen whatever stops play, and when it goes on."""

from collections.abc import Sequence

from ....core import Move
from ....net.machine.status import FINAL, Status
from ....net.protocol.failures import Failure
from ....net.protocol.table import SetAside
from ....net.session import Session
from ...i18n import _
from ...present.words.failures import explain
from ...present.words.table_news import moved_notice, stall_story, stand_in_notice, table_news
from ...present.words.tables import aside_notice
from .. import console


class Reporter:
    """Call it at each change. It says each thing once."""

    def __init__(self, session: Session, *, takes_over: bool, stands_in: bool) -> None:
        self._session = session
        self._takes_over, self._stands_in = takes_over, stands_in
        self._said = ""
        self._was_connected = session.status is Status.CONNECTED
        self._table = session.table
        self._bot_failure: Failure | None = None
        self._events: Sequence[Move] = session.events
        self._asides: Sequence[SetAside] = session.set_aside

    def __call__(self) -> None:
        session = self._session
        if session.status in FINAL:
            return
        self._tell_of_programs()
        connected, trouble = session.status is Status.CONNECTED, self._trouble()
        if connected and not self._was_connected:
            console.say(_("Connected again."))
        elif self._said and not trouble and not session.is_over:
            console.say(_("Play goes on."))
        self._tell_of_moves()
        if trouble and trouble != self._said:
            console.say(trouble)
        self._said, self._was_connected = trouble, connected

    def _tell_of_programs(self) -> None:
        table, failure = self._session.table, self._session.failure
        if failure and failure.bot and failure is not self._bot_failure:
            self._bot_failure = failure
            console.say(_("{term}: {text}").format(term=failure.bot, text=explain(failure)))
        for seat, before in zip(table.seats, self._table.seats, strict=False):
            if seat.program and seat.stand_in and not before.stand_in:
                console.say(stand_in_notice(seat.name, table) + ".")

    def _tell_of_moves(self) -> None:
        session = self._session
        if news := moved_notice(session, self._table, self._events):
            console.say(news)
        asides = session.set_aside
        for aside in asides:
            if aside.branch not in {told.branch for told in self._asides}:
                console.say(aside_notice(aside))
        self._table, self._events, self._asides = session.table, session.events, asides

    def _trouble(self) -> str:
        session, news = self._session, table_news(self._session)
        if session.status is Status.RECONNECTING and not (session.takeover or session.failure):
            return _("The host is not answering; trying again.")
        if session.stalled is not None:
            return stall_story(session.table.seats[session.stalled].name, session.table)
        if news and news.story and (news.stops_play or session.rival or session.save_failure):
            return f"{news.story} {self._advice()}".rstrip()
        if session.failure and not session.failure.bot:
            return explain(session.failure)
        return _("The bots are paused.") if session.table.paused else ""

    def _advice(self) -> str:
        """The flag that would have spared the wait."""
        session, table = self._session, self._session.table
        if session.can_take_over and not self._takes_over:
            return _("“istanbul resume --headless --take-over” would continue it here.")
        waits = not (table.is_complete or table.held or table.halt or table.rival)
        if session.is_host and waits and not self._stands_in:
            return _("To have a bot stand in, resume with --stand-in SECONDS.")
        return ""
