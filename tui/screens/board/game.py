"""A real game: with the bot's hints, the table's menu, and the result at its end."""

from ....net.session import Session
from ... import routes
from ...i18n import _
from ...present.menu import Item, Prompt
from ...present.pace import PACES
from .playing import PlayingScreen

_LAST_LOOK = 1.5  # seconds at most that the final board stays before the result covers it


class GameScreen(PlayingScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._result_due = True

    def on_screen_resume(self) -> None:
        self._schedule_result()

    def update(self) -> None:
        super().update()
        if not self.is_stale:
            self._schedule_result()

    def follower(self) -> int | None:
        return self.viewer

    def hint(self) -> None:
        if not self.session.table.options.hints:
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
