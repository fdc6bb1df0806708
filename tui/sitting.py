"""This terminal's stay at one table: shows the lobby or the game, as the table goes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..net.failures import Failure
from ..net.io.session import Session
from ..net.table import Status
from .app import IstanbulApp
from .i18n import _
from .words.failures import explain
from .words.tables import shown_name

if TYPE_CHECKING:
    from .model.study import Study


class Sitting:
    def __init__(self, app: IstanbulApp, session: Session) -> None:
        self._app = app
        self.session = session
        self._shown: tuple[int, bool] | None = None  # which game, and whether it had started
        self._table, self._told = session.table, ""
        self._study: Study | None = None
        self._subscriptions = (session.subscribe(self.follow), session.on_refusal(self._tell))

    def set_pace(self, seconds: float) -> None:
        try:
            if self.session.is_host:
                self.session.set_pace(seconds)
        except Failure as failure:
            self._tell(failure)

    def study(self) -> Study:
        """Of the game that has just ended."""
        from .model.study import Study

        self._study = self._study or Study(self.session.record(), self.session.seats)
        return self._study

    def follow(self) -> None:
        app, session = self._app, self.session
        if app.sitting is not self or not app.is_running:
            return
        if session.status in (Status.REFUSED, Status.CLOSED) and not session.is_over:
            from .screens.dialogs import Question

            reason = (
                explain(session.failure) if session.failure else _("The host closed the table.")
            )
            app.go_home()
            app.push_screen(Question(_("You have left the table"), reason))
            return
        self._announce()
        stage = (session.table.game, session.table.started)
        if stage != self._shown:
            self._shown, self._study = stage, None
            self._change_screen()
        app.table_changed.publish(None)

    def saved_notice(self, way_back: str) -> str:
        """What a player who leaves now should know; empty if there is no game to come back to."""
        session = self.session
        playing = session.table.started and session.seats and not session.is_over
        if not playing or not session.save_path or session.status is Status.REFUSED:
            return ""
        return _("The game is saved.") + f" {way_back}"

    async def leave(self) -> None:
        for unsubscribe in self._subscriptions:
            unsubscribe()
        notice = self.saved_notice(_("Press c to continue it."))
        if notice and self._app.is_running:
            self._app.tell(notice)
        await self.session.close()
        self._app.table_changed.publish(None)

    def _announce(self) -> None:
        """Tells of whatever has befallen the table since the last look."""
        session, before, table = self.session, self._table, self.session.table
        if table.game != before.game and not session.is_host:
            self._app.tell(_("The host has called a rematch."))
        if table.host_key != before.host_key:
            news = _(
                "The game goes on, on {name}'s machine. Hands that only the old host knew were "
                "dealt again."
            )
            self._app.tell(news.format(name=shown_name(table.host_name)), trouble=True)
        trouble = str(session.failure or "")
        if session.failure and trouble != self._told:
            self._tell(session.failure)
        self._table, self._told = table, trouble

    def _change_screen(self) -> None:
        app, session = self._app, self.session
        # Someone in the middle of a sentence must not go on typing into the game.
        unsent = getattr(app.screen, "unsent", None)
        app.close_screens()
        if session.table.started:
            from .screens.table.game import GameScreen

            app.push_screen(GameScreen(session))
        else:
            from .screens.lobby import LobbyScreen

            app.push_screen(LobbyScreen(session))
        if unsent is not None:
            from .screens.chat import ChatScreen

            app.push_screen(ChatScreen(session, unsent))

    def _tell(self, failure: Failure) -> None:
        self._app.tell(explain(failure), trouble=True)
