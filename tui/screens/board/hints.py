"""The hint: the turn that the strongest bot would play, worked out away from the event loop."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ....core import Game, Move
from ...i18n import _
from .base import BoardScreen
from .thinking import Thinker

if TYPE_CHECKING:
    from ....core.bots.analysis.findings import Candidate


class Hints:
    """A hint stays while the player follows it, and keeps the focus on its next step.

    Each position keeps its first hint, and so do those along that hint's way.
    """

    def __init__(self, screen: BoardScreen, taken: Callable[[], None]) -> None:
        self._screen, self._taken = screen, taken
        self._thinker: Thinker[Candidate] = Thinker(screen, self._show)
        self._hint: Candidate | None = None  # with the moves that are left of it
        self._asked: tuple[Move, ...] | None = None  # the events, while their hint is awaited

    @property
    def text(self) -> str:
        game, hint = self._screen.game, self._hint
        if self._asked is not None:
            return _("Thinking…")
        if not hint or not game.is_legal(hint.moves[0]):
            return ""
        from ...present.words.coach import reason, whole_turn

        why = "" if self._is_spent else reason(hint)
        return _("Hint: {turn}. {why}").format(turn=whole_turn(game, hint), why=why).rstrip()

    @property
    def _is_spent(self) -> bool:
        """Whether all that its reason promised for this turn is done."""
        return self._hint is not None and self._hint.moves[0].verb == "end"

    def ask(self) -> None:
        if self._asked is not None:  # starting again at each impatient press, it would never finish
            return
        self.forget()
        self._taken()
        self._asked = tuple(self._screen.history.events)
        self._thinker.ask(self._asked, partial(_search, self._screen.game.copy()))
        self._show()

    def forget(self) -> None:
        self._thinker.stop()
        self._hint = self._asked = None

    def played(self, move: Move) -> None:
        hint = self._hint
        self.forget()
        if hint and hint.moves[0] == move and hint.moves[1:]:
            self._hint = replace(hint, moves=hint.moves[1:])
            self._thinker.answers.setdefault((*self._screen.history.events, move), self._hint)

    def follow(self) -> None:
        """The position has changed: keeps the hint only if it still applies."""
        if not self.point():
            self.forget()

    def point(self) -> bool:
        """Puts the focus on the next step, if the open prompt leads to it."""
        cursor = self._screen.cursor
        spot = cursor.prompt.spot_of(self._hint.moves[0]) if self._hint else None
        if spot:
            cursor.point(spot)
        return spot is not None

    def _show(self) -> None:
        asked, answers = self._asked, self._thinker.answers
        if asked not in answers:
            return
        self._hint, self._asked = answers[asked], None
        if self._hint and not self.point():
            self._screen.cursor.back_to_top()
            self.point()
        elif not self._hint:
            del answers[asked]  # the next search may fare better
        self._screen.complaint = "" if self._hint else _("No hint is available.")
        self._screen.paint()


def _search(view: Game, stop: threading.Event) -> Candidate:
    from ....core.bots.analysis.advice import hint

    return hint(view, stop=stop)
