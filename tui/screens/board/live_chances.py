"""Everyone's chances of winning as a spectator watches, from public knowledge alone."""

from functools import partial
from threading import Event

from ....core import Bot, Game
from ....net.session import Session
from ...i18n import _
from ...present.menu import Item
from .base import BoardScreen
from .thinking import Thinker

_ITERATIONS = 200


class LiveChances:
    def __init__(self, screen: BoardScreen, session: Session) -> None:
        self._screen, self._session = screen, session
        self._thinker = Thinker[tuple[float, ...]](screen, self._answered)
        self._wanted = False
        self._latest: tuple[float, ...] = ()  # stays while the next is worked out

    @property
    def refusal(self) -> str:
        session = self._session
        if not (session.table.options.hints or session.is_over):
            return _("This table plays without hints.")
        return _("Only spectators see the chances.") if session.seats else ""

    @property
    def shown(self) -> tuple[float, ...]:
        return self._latest if self._is_on else ()

    def row(self) -> Item:
        label = _("Hide the chances") if self._is_on else _("Show the chances")
        about = _("Each player's chance of winning, from what everyone can see.")
        return Item(label, self.toggle, help=about, refusal=self.refusal)

    def toggle(self) -> None:
        self._screen.complaint = self.refusal
        self._wanted, self._latest = not (self._wanted or self.refusal), ()
        self._screen.cursor.refresh()
        self.follow()

    def follow(self) -> None:
        """A search is left to finish, or none would while quick bots play."""
        if not self._is_on:
            return
        screen, answers = self._screen, self._thinker.answers
        position = tuple(screen.history.events[: screen.scrubber.at])
        if position in answers:
            self._latest = answers[position] or ()
        elif not self._thinker.is_busy:
            answers.clear()
            self._thinker.ask(position, partial(_chances, screen.game.seen_by(None)))

    @property
    def _is_on(self) -> bool:
        return self._wanted and not self.refusal

    def _answered(self) -> None:
        self._latest = next(iter(self._thinker.answers.values()), self._latest) or ()
        self.follow()
        self._screen.paint()


def _chances(view: Game, _stop: Event) -> tuple[float, ...]:
    return tuple(Bot("hard", 0, threads=1).chances(view, iterations=_ITERATIONS))
