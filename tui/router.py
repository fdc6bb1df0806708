"""Opens what each route asks for.

It alone imports the screens, each when first needed, to keep the start quick.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from ..net import starts
from . import routes
from .base_app import BaseApp
from .i18n import _

if TYPE_CHECKING:
    from ..net.session import Session
    from .following import TableFollower
    from .present.study import Study
    from .remote.server import GuestServer


class Router:
    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self.follower: TableFollower | None = None
        self._study: Study | None = None  # the latest, so that it is made only once

    async def begin(self, opening: routes.Opening) -> None:
        """What the command line asked for and cannot have ends the application."""
        if isinstance(opening, starts.Start):
            await self._open_table(opening, from_command_line=True)
        else:
            self.handle(opening)

    async def end(self) -> str:
        """Leaves the table. Returns what the player should know, if anything."""
        return await self.follower.quit() if self.follower else ""

    def handle(self, route: routes.Route) -> None:
        app = self._app
        match route:
            case routes.ShowHome() | routes.ShowWelcome():
                self._stand_up()
                self._show_alone(_screen_for(route))
            case routes.SitDown(session):
                self._sit_down(session)
            case routes.ShowLobby() | routes.ShowGame():
                # Someone in the middle of a sentence must not go on typing into the game.
                unsent = getattr(app.screen, "unsent", None)
                self._show_alone(_screen_for(route))
                if unsent is not None:
                    self.handle(routes.ShowChat(route.session, unsent))
            case routes.SetPace(seconds):
                if self.follower:
                    self.follower.set_pace(seconds)
            case routes.ShowAnalysis():
                self._show_analysis(route)
            case starts.PlayOn():
                self._play_on(route)
            case routes.ShowGuide():
                self._later(partial(self._open_guide, route))
            case routes.ShowRules(instead=True):
                app.switch_screen(_screen_for(route))
            case _ if isinstance(route, starts.Start):
                self._later(partial(self._open_table, route, from_command_line=False))
            case _:
                app.push_screen(_screen_for(route))

    def _later(self, opening: Callable[[], Awaitable[None]]) -> None:
        async def once(asker: Screen[Any]) -> None:
            if self._app.screen is asker:  # a key pressed twice asks twice
                await opening()

        self._app.call_later(once, self._app.screen)

    async def _open_table(self, start: starts.Start, *, from_command_line: bool) -> None:
        app = self._app
        has_lobby = isinstance(start, starts.Host) or getattr(start, "lobby", False)
        if isinstance(start, starts.Play | starts.Host) and has_lobby and not from_command_line:
            from .habits import recalled

            start = recalled(start, app.settings.lobby)
        if isinstance(start, starts.Join) and start.address is None:
            from .screens.finder import FinderScreen

            app.push_screen(FinderScreen(start))
        elif isinstance(start, starts.Join):
            from .screens.connecting import Connecting

            waiting = Connecting(app, start, from_command_line=from_command_line)
            await app.push_screen(waiting)
            waiting.run_worker(waiting.connect())
        elif problem := await self._open_here(start):
            if from_command_line:
                app.exit(problem, return_code=1)
            else:
                self.handle(routes.Ask(_("Cannot open the game"), problem))

    async def _open_here(self, start: starts.Start) -> str:
        """Returns why not, if it cannot."""
        from ..net.connect import open_session
        from ..net.protocol.failures import Failure
        from .present.words.failures import explain

        settings = self._app.settings
        try:
            session = await open_session(start, settings.name, settings.pace)
        except Failure as failure:
            return explain(failure)
        server = None
        if isinstance(start, starts.Listening) and not session.is_local:
            from .remote.server import CannotServe, GuestServer

            server = GuestServer(session)
            try:
                await server.open_for(start, by_habit=settings.invite)
            except CannotServe as error:
                await session.close()
                return str(error)
        self._sit_down(session, server)
        return ""

    async def _open_guide(self, route: routes.ShowGuide) -> None:
        from .screens.board.guide import open_chapter

        screen = await open_chapter(route, self._app.settings)
        if isinstance(self._app.screen, type(screen)):
            self._app.switch_screen(screen)
        else:
            self._app.push_screen(screen)

    def _sit_down(self, session: Session, server: GuestServer | None = None) -> None:
        from .following import TableFollower

        self._stand_up()
        self._app.clear_notifications()
        self._app.server = server
        self.follower = TableFollower(self._app, session)
        self.follower.follow()

    def _stand_up(self) -> None:
        follower, self.follower = self.follower, None
        if follower:
            follower.stop()
            self._app.call_later(follower.leave)

    def _show_analysis(self, route: routes.ShowAnalysis) -> None:
        from .present.study import Study, open_to
        from .screens.board.analysis import AnalysisScreen

        record, seats = route.record, route.seats
        if self.follower:
            session = self.follower.session
            record, seats = self.follower.with_hands(record), seats or session.seats
            if not (session.is_over or session.table.options.hints):
                self._app.tell(_("This table plays without hints."), trouble=True)
                return
        record = open_to(record, seats)
        if not (self._study and self._study.record == record):
            self._study = Study(record)
        self._app.push_screen(AnalysisScreen(self._study, seats, route.at))

    def _play_on(self, start: starts.PlayOn) -> None:
        begin = partial(self._later, partial(self._open_table, start, from_command_line=False))
        if cost := self.follower and self.follower.cost_of_leaving():
            from .present.menu import Item

            answers = [Item(_("Stay"), key="s"), Item(_("Leave"), begin, "l")]
            self.handle(routes.Ask(_("Leave the table?"), cost, answers))
        else:
            begin()

    def _show_alone(self, screen: Screen[None]) -> None:
        app = self._app
        while len(app.screen_stack) > 1:
            app.pop_screen()
        app.set_terminal_title()
        app.push_screen(screen)


def _screen_for(route: routes.Route) -> Screen[None]:
    match route:
        case routes.ShowHome():
            from .screens.home import HomeScreen

            return HomeScreen()
        case routes.ShowWelcome(visit):
            from .screens.welcome import WelcomeScreen

            return WelcomeScreen(visit)
        case routes.ShowSettings():
            from .screens.settings import SettingsDialog

            return SettingsDialog()
        case routes.ShowHosting():
            from .screens.hosting import HostingDialog

            return HostingDialog()
        case routes.ShowLessons():
            from .screens.lessons import LessonsScreen

            return LessonsScreen()
        case routes.ShowRules(topic):
            from .screens.rules import RulesScreen

            return RulesScreen(topic)
        case routes.ShowGame(session):
            from .screens.board.game import GameScreen

            return GameScreen(session)
        case routes.ShowReplay(record, at):
            from .screens.board.replay import ReplayScreen

            return ReplayScreen(record, at)
        case routes.ShowSummary(study):
            from .screens.board.summary import SummaryPage

            return SummaryPage(study)
        case routes.ShowTrial():
            from .screens.board.trial import TrialScreen

            return TrialScreen(*route)
        case routes.ShowPuzzles(study, puzzles):
            from .screens.board.puzzles import PuzzleScreen

            return PuzzleScreen(study, puzzles)
        case routes.ShowHelp(notes, names, keys):
            from .screens.board.pages import FocusHelp

            return FocusHelp(notes, names, keys)
        case routes.ShowLog(story):
            from .screens.board.pages import WholeLog

            return WholeLog(story)
        case routes.ShowLobby(session):
            from .screens.room.lobby import LobbyScreen

            return LobbyScreen(session)
        case routes.ShowChat(session, unsent):
            from .screens.room.chat import ChatScreen

            return ChatScreen(session, unsent)
        case routes.ShowTableMenu(session):
            from .screens.room.menu import TableMenu

            return TableMenu(session)
        case routes.ShowTableOptions(session):
            from .screens.room.options import OptionsDialog

            return OptionsDialog(session)
        case routes.ShowTakeBack(session, asking):
            from .screens.room.take_back import AnswerDialog, AskingDialog

            return AnswerDialog(session, asking) if asking else AskingDialog(session)
        case routes.ShowInvitation(session):
            from .screens.room.invitation import InvitationScreen

            return InvitationScreen(session)
        case routes.ShowSeat(session, name):
            from .screens.room.seat import SeatDialog

            return SeatDialog(session, name)
        case routes.ShowResult(session):
            from .screens.room.result import ResultScreen

            return ResultScreen(session)
        case routes.ShowClubBook():
            from .screens.club import ClubScreen

            return ClubScreen()
        case routes.ShowSavedResult(saved):
            from .screens.room.result import SavedResultScreen

            return SavedResultScreen(saved)
        case routes.Ask(caption, sentence, answers):
            from .widgets.dialogs import Question

            return Question(caption, sentence, answers)
        case routes.AskText():
            from .widgets.dialogs import TextQuestion

            return TextQuestion(route)
    raise TypeError(f"{route!r} has no screen of its own")
