"""Games arranged in advance, for teaching and for tests."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..core import Game, Move


class Script(NamedTuple):
    """The seats keep their order: people, then bots."""

    opening: Sequence[Move | str] = ()  # events already played
    chance: Sequence[Move | str] = ()  # the next outcomes; dice decide while the next is not legal
    rivals: Sequence[Move | str] = ()  # the bots' next moves; they think while the next is illegal


def as_moves(events: Iterable[Move | str]) -> list[Move]:
    return [Move(event) if isinstance(event, str) else event for event in events]


class Cues:
    """Hands out events in order, each as soon as it is legal."""

    def __init__(self, events: Iterable[Move | str]) -> None:
        self._events = deque(as_moves(events))

    def next(self, game: Game, otherwise: Callable[[Game], Move]) -> Move:
        if self._events and game.is_legal(self._events[0]):
            return self._events.popleft()
        return otherwise(game)
