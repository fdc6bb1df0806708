"""Going back and forth through a game, by event, turn or round."""

from collections.abc import Callable
from functools import partial

from ...device import is_touch
from ...i18n import _
from ..history import History
from ..menu import Item


class Scrubber:
    def __init__(self, history: History, moved: Callable[[], object]) -> None:
        self._history, self._moved = history, moved
        self._at: int | None = None  # None keeps up with the game

    @property
    def at(self) -> int:
        """How many events are shown."""
        total = len(self._history.events)
        return total if self._at is None else min(self._at, total)

    @property
    def is_behind(self) -> bool:
        return self.at < len(self._history.events)

    def go(self, index: int) -> None:
        self.stand_at(index)
        self._moved()

    def stand_at(self, index: int) -> None:
        """Without telling anyone."""
        self._at = max(index, 0) if index < len(self._history.events) else None

    def keep_up(self) -> None:
        """Shows the present from now on, without telling anyone."""
        self._at = None

    def go_to_end(self) -> None:
        self.go(len(self._history.events))

    def step_event(self, step: int) -> None:
        self.go(self.at + step)

    def step_turn(self, step: int) -> None:
        self._step_among([turn.first for turn in self._history.turns], step)

    def step_round(self, step: int) -> None:
        turns = self._history.turns
        firsts = {turn.start.round: turn.first for turn in reversed(turns[1:])}
        self._step_among(sorted(firsts.values()), step)

    def dials(self) -> list[Item]:
        history, at = self._history, self.at
        last = history.turns[-1]
        units = [
            (
                _("Turn"),
                max(history.turn_at(at) - 1, 0),
                max(len(history.turns) - 2, 0),
                self.step_turn,
            ),
            (
                _("Round"),
                history.turns[history.turn_at(at)].start.round,
                last.start.round,
                self.step_round,
            ),
            (_("Event"), at, len(history.events), self.step_event),
        ]
        if is_touch():
            advice = _("◄ steps back through the game, ► steps forward.")
        else:
            advice = _("Left steps back through the game, right steps forward.")
        return [
            Item(unit, partial(step, 1), help=advice, value=f"{now}/{total}", step=step)
            for unit, now, total, step in units
        ]

    def way_back(self) -> list[Item]:
        """A button stays when it has nothing to do, or the dials would move under the finger."""
        refusal = "" if self.is_behind else _("This is the present.")
        row = Item(_("Back to the present"), run=self.go_to_end, refusal=refusal)
        return [row] if self.is_behind or is_touch() else []

    def _step_among(self, stops: list[int], step: int) -> None:
        if step > 0:
            self.go(next((stop for stop in stops if stop > self.at), len(self._history.events)))
        else:
            self.go(next((stop for stop in reversed(stops) if stop < self.at), 0))
