"""From a wish, such as joining an address, to a table on the screen or the reason why not."""

import asyncio
from dataclasses import replace
from functools import partial

from ..net.failures import Cause, Failure
from . import launch
from .app import IstanbulApp
from .i18n import _
from .screens.dialogs import Question, password_prompt
from .sessions import TableStart, open_session
from .widgets.menu import Item
from .words.failures import explain
from .words.people import safe_text


class Opening:
    """What the command line asked for and cannot have ends the application; else it is told."""

    def __init__(
        self, app: IstanbulApp, start: launch.Start, *, from_command_line: bool = False
    ) -> None:
        self._app, self._start, self._from_command_line = app, start, from_command_line

    async def run(self) -> None:
        app = self._app
        match start := self._start:
            case launch.Home():
                app.go_home()
            case launch.Replay(record):
                from .screens.table.replay import ReplayScreen

                app.push_screen(ReplayScreen(record))
            case launch.Join(address=None):
                from .screens.finder import FinderScreen

                app.push_screen(FinderScreen(start))
            case launch.Join():
                waiting = _Connecting(start)
                await app.push_screen(waiting)
                waiting.run_worker(self._connect(start, waiting))
            case _:
                await self._sit(start)

    async def _sit(self, start: TableStart) -> None:
        try:
            self._app.sit_down(await open_session(start, self._app.settings))
        except Failure as failure:
            self._fail(failure)

    async def _connect(self, start: launch.Join, waiting: Question) -> None:
        """Runs as the waiting box's worker, so that closing the box cancels it."""
        try:
            session = await open_session(start, self._app.settings)
        except Failure as failure:
            if self._app.screen is waiting:
                waiting.back()
                self._refused(start, failure)
            return
        if self._app.screen is waiting:
            self._app.sit_down(session)
        else:
            await asyncio.shield(session.close())

    def _refused(self, start: launch.Join, failure: Failure) -> None:
        app = self._app
        mistyped = failure.cause is Cause.WRONG_PASSWORD and not self._from_command_line
        if failure.cause is Cause.PASSWORD_NEEDED or mistyped:
            sentence = (
                explain(failure) if mistyped else _("This table has a password. Ask its host.")
            )
            app.push_screen(
                password_prompt(sentence, lambda word: app.open(replace(start, password=word)))
            )
        elif self._from_command_line:
            self._fail(failure)
        elif failure.cause is Cause.TABLE_FULL:
            watch = Item(_("Watch the game"), partial(app.open, replace(start, watch=True)), "w")
            app.push_screen(
                Question(_("Cannot join"), _("Every seat at this table is taken."), [watch])
            )
        else:
            again = Item(_("Try again"), partial(app.open, start), "t")
            app.push_screen(Question(_("Cannot join"), explain(failure), [again]))

    def _fail(self, failure: Failure) -> None:
        if self._from_command_line:
            self._app.exit(explain(failure), return_code=1)
        else:
            self._app.push_screen(Question(_("Cannot open the game"), explain(failure)))


class _Connecting(Question):
    def __init__(self, start: launch.Join) -> None:
        sentence = _("Reaching the table at {address}…")
        address = safe_text(start.address or "", 60)
        super().__init__(_("Connecting"), sentence.format(address=address), [Item(_("Cancel"))])
