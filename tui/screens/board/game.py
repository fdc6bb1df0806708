"""A real game: with the bot's hints, the table's menu, and the result at its end."""

from ....net.protocol.address import is_loopback
from ....net.session import Session
from ... import routes
from ...i18n import _
from ...present.drawings.poster import Poster
from ...present.drawings.scene import Scene
from ...present.menu import Item, Prompt
from ...present.pace import PACES
from .live_chances import LiveChances
from .playing import PlayingScreen

_LAST_LOOK = 1.5  # seconds at most that the final board stays before the result covers it


class GameScreen(PlayingScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._result_due = True
        self._posted: Poster | None = None
        self._chances = LiveChances(self, session)

    def on_mount(self) -> None:
        self.app.table_changed.subscribe(self, self._follow_invitation)

    def _follow_invitation(self, _news: None) -> None:
        if (poster := self.poster()) != self._posted:
            self._posted = poster
            self.paint()

    def poster(self) -> Poster | None:
        session, server = self.session, self.app.server
        if session.seats:
            return None
        addresses = [each for each in session.addresses[:1] if not is_loopback(each.host)]
        join = f"istanbul join {addresses[0]}" if addresses else ""
        # Only the machine that serves guests knows an invitation that stands for the password.
        link, ssh = (server.link, server.command) if server else ("", "")
        link = link or session.table.link
        return Poster(link, ssh, join, session.has_password, self.app.settings.ascii)

    def on_screen_resume(self) -> None:
        self._schedule_result()

    def update(self) -> None:
        super().update()
        if not self.is_stale:
            self._schedule_result()
            self._chances.follow()

    def scene(self) -> Scene:
        return super().scene()._replace(chances=self._chances.shown)

    def spectator_rows(self) -> list[Item]:
        return [self._chances.row()]

    def follower(self) -> int | None:
        return self.viewer

    def hint(self) -> None:
        if not self.session.seats:
            self._chances.toggle()
        elif not self.session.table.options.hints:
            self.complaint = _("This table plays without hints.")
        elif self.is_deciding():
            self.hints.ask()

    def open_menu(self) -> None:
        self.app.post(routes.ShowTableMenu(self.session))

    def final_prompt(self) -> Prompt:
        result = Item(_("See the result"), self._show_result)
        way_back = self.scrubber.way_back() if self.app.settings.touch else []
        return Prompt(_("Game over"), [result, *self.scrubber.dials(), *way_back])

    def _schedule_result(self) -> None:
        if self._result_due and self.game.is_over and self.is_active:
            self._result_due = False
            delay = min(self.session.table.options.pace, _LAST_LOOK)
            self.set_timer(max(delay, PACES[1]), self._show_result)

    def _show_result(self) -> None:
        if self.app.screen is self and not self.is_stale:
            self.app.post(routes.ShowResult(self.session))
        else:
            self._result_due = True
