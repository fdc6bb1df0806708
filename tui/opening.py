"""From a wish, such as playing two bots, to a table on the screen or the reason why not.

What the command line asked for and cannot have ends the application; anything else is told.
"""

from ..net.failures import Failure
from . import launch
from .app import IstanbulApp
from .i18n import _
from .sessions import open_session
from .words.failures import explain


async def open_start(app: IstanbulApp, start: launch.Start, *, from_command_line: bool) -> None:
    match start:
        case launch.Home():
            app.go_home()
        case launch.Replay(record):
            from .screens.table.replay import ReplayScreen

            app.push_screen(ReplayScreen(record))
        case launch.Join(address=None):
            from .screens.finder import FinderScreen

            app.push_screen(FinderScreen(start))
        case launch.Join():
            from .screens.connecting import Connecting

            waiting = Connecting(app, start, from_command_line=from_command_line)
            await app.push_screen(waiting)
            waiting.run_worker(waiting.connect())
        case _:
            try:
                app.sit_down(await open_session(start, app.settings))
            except Failure as failure:
                _fail(app, failure, from_command_line)


def _fail(app: IstanbulApp, failure: Failure, from_command_line: bool) -> None:
    if from_command_line:
        app.exit(explain(failure), return_code=1)
    else:
        from .screens.dialogs import Question

        app.push_screen(Question(_("Cannot open the game"), explain(failure)))
