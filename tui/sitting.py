"""This terminal's stay at one table: shows the lobby or the game, as the table goes."""

from ..net.failures import Failure
from ..net.io.session import Session
from ..net.table import Status
from .app import IstanbulApp
from .failures import explain
from .i18n import _
from .screens.dialogs import Question


class Sitting:
    def __init__(self, app: IstanbulApp, session: Session) -> None:
        self._app = app
        self.session = session
        self._shown: tuple[int, bool] | None = None  # which game, and whether it had started
        self._told = ""
        self._subscriptions = (session.subscribe(self.follow), session.on_refusal(self._tell))

    def set_pace(self, seconds: float) -> None:
        try:
            if self.session.is_host:
                self.session.set_pace(seconds)
        except Failure as failure:
            self._tell(failure)

    def follow(self) -> None:
        app, session = self._app, self.session
        if app.sitting is not self or not app.is_running:
            return
        if session.status in (Status.REFUSED, Status.CLOSED) and not session.is_over:
            reason = (
                explain(session.failure) if session.failure else _("The host closed the table.")
            )
            app.go_home()
            app.push_screen(Question(_("You have left the table"), reason))
            return
        stage = (session.table.game, session.table.started)
        if stage != self._shown:
            if self._shown and self._shown[0] != session.table.game and not session.is_host:
                app.tell(_("The host has called a rematch."))
            self._shown = stage
            self._change_screen()
        trouble = str(session.failure or "")
        if session.failure and trouble != self._told:
            self._tell(session.failure)
        self._told = trouble
        app.table_changed.publish(None)

    async def leave(self) -> None:
        for unsubscribe in self._subscriptions:
            unsubscribe()
        await self.session.close()
        self._app.table_changed.publish(None)

    def _change_screen(self) -> None:
        self._app.close_screens()
        if self.session.table.started:
            from .screens.game import GameScreen

            self._app.push_screen(GameScreen(self.session))
        else:
            from .screens.lobby import LobbyScreen

            self._app.push_screen(LobbyScreen(self.session))

    def _tell(self, failure: Failure) -> None:
        self._app.tell(explain(failure), trouble=True)
