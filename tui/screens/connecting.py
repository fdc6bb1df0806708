"""The box shown while reaching a table, and what is offered if the table says no."""

import asyncio
import time
from dataclasses import replace

from ...net import starts
from ...net.connect import open_session
from ...net.protocol.failures import Cause, Failure
from .. import routes
from ..base_app import BaseApp
from ..i18n import _
from ..present.menu import Item
from ..present.user_text import safe_text
from ..present.words.failures import explain
from ..widgets.dialogs import Question
from .questions import password_question

_SLOW = 4  # seconds


class Connecting(Question):
    def __init__(self, app: BaseApp, start: starts.Join, *, from_command_line: bool) -> None:
        sentence = _("Reaching the table at {address}…")
        address = safe_text(start.address or "", 60)
        super().__init__(_("Connecting"), sentence.format(address=address), [Item(_("Cancel"))])
        self._address = address
        self._istanbul, self._start, self._from_command_line = app, start, from_command_line

    async def connect(self) -> None:
        """Runs as this box's worker, so that closing the box cancels it."""
        app = self._istanbul
        self._began = time.monotonic()
        self.set_interval(1, self._keep_trying)
        try:
            session = await open_session(replace(self._start, patience=None), app.settings.name)
        except Failure as failure:
            if app.screen is self:
                self.back()
                self._refused(failure)
            return
        if app.screen is self:
            app.post(routes.SitDown(session))
        else:
            await asyncio.shield(session.close())

    def _keep_trying(self) -> None:
        seconds = round(time.monotonic() - self._began)
        if seconds >= _SLOW:
            sentence = _(
                "No answer from {address} after {seconds} s; still trying. Weak Wi-Fi can be this "
                "slow. If it lasts, check the address, and the host's firewall."
            )
            self.reword(sentence.format(address=self._address, seconds=seconds))

    def _refused(self, failure: Failure) -> None:
        app, start = self._istanbul, self._start
        mistyped = failure.cause is Cause.WRONG_PASSWORD and not self._from_command_line
        if failure.cause is Cause.PASSWORD_NEEDED or mistyped:
            sentence = (
                explain(failure) if mistyped else _("This table has a password. Ask its host.")
            )
            app.post(
                password_question(sentence, lambda word: app.post(replace(start, password=word)))
            )
        elif self._from_command_line:
            app.exit(explain(failure), return_code=1)
        elif failure.cause is Cause.TABLE_FULL:
            watch = Item(_("Watch the game"), app.poster(replace(start, watch=True)), "w")
            app.post(routes.Ask(_("Cannot join"), _("Every seat at this table is taken."), [watch]))
        else:
            again = Item(_("Try again"), app.poster(start), "t")
            app.post(routes.Ask(_("Cannot join"), explain(failure), [again]))
