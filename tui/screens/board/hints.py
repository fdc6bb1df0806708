"""The hint: the turn that the strongest bot would play, worked out away from the event loop."""

import asyncio
import threading
from collections.abc import Callable

from ....core import Game, Move
from ...i18n import _
from ...present.words.labels import describe_turn
from .base import BoardScreen


class Hints:
    """A hint stays while the player follows it, and keeps the focus on its next step."""

    def __init__(self, screen: BoardScreen, taken: Callable[[], None]) -> None:
        self._screen, self._taken = screen, taken
        self._stop: threading.Event | None = None  # of the search under way
        self._moves: list[Move] = []
        self._why = ""

    @property
    def text(self) -> str:
        if self._stop:
            return _("Thinking…")
        if not self._moves or not self._screen.game.is_legal(self._moves[0]):
            return ""
        turn = describe_turn(self._screen.game, self._moves)
        return _("Hint: {turn}. {why}").format(turn=turn, why=self._why)

    def ask(self) -> None:
        if self._stop:  # starting again at each impatient press, it would never finish
            return
        self.forget()
        self._taken()
        self._stop = threading.Event()
        self._screen.run_worker(
            self._think(self._screen.game.copy(), self._stop), exit_on_error=False
        )

    def forget(self) -> None:
        if self._stop:
            self._stop.set()
        self._stop, self._moves = None, []

    def played(self, move: Move) -> None:
        rest = self._moves[1:] if self._moves[:1] == [move] else []
        self.forget()
        self._moves = rest

    def follow(self) -> None:
        """The position has changed: keeps the hint only if it still applies."""
        if not self.point():
            self.forget()

    def point(self) -> bool:
        """Puts the focus on the next step, if the open prompt leads to it."""
        cursor = self._screen.cursor
        spot = cursor.prompt.spot_of(self._moves[0]) if self._moves else None
        if spot:
            cursor.point(spot)
        return spot is not None

    async def _think(self, view: Game, stop: threading.Event) -> None:
        from ....core.bots.analysis.advice import hint
        from ...present.words.advice import aim_sentence

        try:
            found = await asyncio.to_thread(hint, view, stop=stop)
            if not stop.is_set():
                self._moves, self._why = list(found.moves), aim_sentence(found.aim)
                self._screen.cursor.back_to_top()
                self.point()
        finally:  # a hint that fails costs the hint, not the game
            if not stop.is_set():
                self._stop = None
                self._screen.complaint = "" if self._moves else _("No hint is available.")
                self._screen.paint()
