"""Keeps the banner's clock going, and warns a player whose time is nearly up."""

from collections.abc import Callable

from ....net.machine.clock import limit_on, warning_before
from ....net.session import Session
from ...i18n import _
from ...present.drawings.bars import Clock
from ...present.words.manners import minutes
from .base import BoardScreen

_LOOKS = 0.25  # seconds apart


class Timekeeper:
    def __init__(
        self, screen: BoardScreen, session: Session, each_second: Callable[[], None]
    ) -> None:
        self._screen, self._session, self._each_second = screen, session, each_second
        self._shown: Clock | None = None
        self._warned = False

    def start(self) -> None:
        self._screen.set_interval(_LOOKS, self._look)

    def clock(self) -> Clock | None:
        """The time taken, or under a limit the time left."""
        session, game = self._session, self._session.confirmed
        if not game or game.is_over:
            return None
        limit, taken = limit_on(session.table, game), session.turn_seconds
        if not limit:
            return Clock(minutes(taken))
        left = max(limit - int(taken), 0)
        return Clock(minutes(left), _("{time} left"), urgent=left <= warning_before(limit))

    def _look(self) -> None:
        clock, app = self.clock(), self._screen.app
        if clock == self._shown:
            return
        self._shown = clock
        is_urgent = bool(clock and clock.urgent)
        if is_urgent and not self._warned and self._session.can_play:
            app.bell()
            if app.screen is not self._screen:
                app.tell(_("Your time is nearly up."), trouble=True)
        self._warned = is_urgent
        self._each_second()
