"""The box shown while reaching a table, and what is offered if the table says no."""

import asyncio
from functools import partial

from ...net.failures import Cause, Failure
from .. import launch
from ..app import IstanbulApp
from ..i18n import _
from ..sessions import open_session
from ..widgets.menu import Item
from ..words.failures import explain
from ..words.people import safe_text
from .dialogs import Question, password_prompt


class Connecting(Question):
    def __init__(self, app: IstanbulApp, start: launch.Join, *, from_command_line: bool) -> None:
        sentence = _("Reaching the table at {address}…")
        address = safe_text(start.address or "", 60)
        super().__init__(_("Connecting"), sentence.format(address=address), [Item(_("Cancel"))])
        self._istanbul, self._wish, self._from_command_line = app, start, from_command_line

    async def connect(self) -> None:
        """Runs as this box's worker, so that closing the box cancels it."""
        app = self._istanbul
        try:
            session = await open_session(self._wish, app.settings)
        except Failure as failure:
            if app.screen is self:
                self.back()
                self._refused(failure)
            return
        if app.screen is self:
            app.sit_down(session)
        else:
            await asyncio.shield(session.close())

    def _refused(self, failure: Failure) -> None:
        app, wish = self._istanbul, self._wish
        mistyped = failure.cause is Cause.WRONG_PASSWORD and not self._from_command_line
        if failure.cause is Cause.PASSWORD_NEEDED or mistyped:
            sentence = (
                explain(failure) if mistyped else _("This table has a password. Ask its host.")
            )
            app.push_screen(
                password_prompt(sentence, lambda word: app.open(wish._replace(password=word)))
            )
        elif self._from_command_line:
            app.exit(explain(failure), return_code=1)
        elif failure.cause is Cause.TABLE_FULL:
            watch = Item(_("Watch the game"), partial(app.open, wish._replace(watch=True)), "w")
            app.push_screen(
                Question(_("Cannot join"), _("Every seat at this table is taken."), [watch])
            )
        else:
            again = Item(_("Try again"), partial(app.open, wish), "t")
            app.push_screen(Question(_("Cannot join"), explain(failure), [again]))
