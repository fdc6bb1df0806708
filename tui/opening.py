"""From a wish, such as joining an address, to a table on the screen or the reason why not."""

import asyncio
from dataclasses import replace
from functools import partial
from random import Random

from ..core.layouts import resolve_layout
from ..net.address import parse_address
from ..net.failures import Cause, Failure
from ..net.io import openers
from ..net.io.session import Session
from ..net.table import Options
from . import launch
from .app import IstanbulApp
from .failures import explain
from .i18n import _
from .screens.dialogs import Question, password_prompt
from .settings import Settings
from .widgets.menu import Item
from .words.people import safe_text

TableStart = launch.Play | launch.Host | launch.Join | launch.Resume | launch.Demo


def guest_name(number: int) -> str:
    """What to call the second, third... person at one keyboard, until they say."""
    return _("Player {number}").format(number=number)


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
                from .screens.replay import ReplayScreen

                app.push_screen(ReplayScreen(record))
            case launch.Join(address=None):
                from .screens.finder import FinderScreen

                app.push_screen(FinderScreen(start))
            case launch.Join():
                waiting = _Connecting(start)
                await app.push_screen(waiting)
                waiting.run_worker(self._connect(start, waiting))
            case _ if app.sitting is None:  # a key pressed twice asks twice
                await self._sit(start)

    async def _sit(self, start: TableStart) -> None:
        try:
            self._app.sit_down(await _open(start, self._app.settings))
        except Failure as failure:
            self._fail(failure)

    async def _connect(self, start: launch.Join, waiting: Question) -> None:
        """Runs as the waiting box's worker, so that closing the box cancels it."""
        try:
            session = await _open(start, self._app.settings)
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


async def _open(start: TableStart, settings: Settings) -> Session:
    match start:
        case launch.Play():
            names = [settings.name, *map(guest_name, range(2, start.humans + 1))][: start.humans]
            options = _options(start, start.humans + len(start.bots), settings)
            return await openers.open_local(
                names, start.bots, options, start=not start.lobby, seed=start.seed
            )
        case launch.Host():
            return await openers.open_host(
                settings.name,
                _options(start, start.seats, settings),
                bots=start.bots,
                port=start.port,
                bind=start.bind,
                password=start.password or "",
                seed=start.seed,
                save=start.save or True,
            )
        case launch.Join():
            enter = openers.watch if start.watch else openers.join
            address = parse_address(start.address or "")
            return await enter(address, settings.name, password=start.password or "")
        case launch.Resume():
            return await openers.resume(
                start.file,
                port=start.port,
                bind=start.bind,
                password=start.password,
                pace=settings.pace,
            )
        case launch.Demo():
            options = _options(start, len(start.bots), settings)
            return await openers.open_demo(start.bots, options, seed=start.seed)


def _options(
    start: launch.Play | launch.Host | launch.Demo, seats: int, settings: Settings
) -> Options:
    layout = tuple(resolve_layout(start.layout, Random(start.seed)))
    return Options(seats, layout, start.encounters, pace=settings.pace)
