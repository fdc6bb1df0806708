"""The three levels, as callers see them."""

import random
import threading
from collections import deque
from typing import Final, NamedTuple

from ..game import Game
from ..notation import Move
from . import checks
from .search.deepening import Deepening
from .search.options import one_ply
from .search.worker import new_worker

LEVELS: Final = ("easy", "casual", "steady", "medium", "keen", "tough", "hard")  # weakest first


class Style(NamedTuple):
    """How a level that looks no further than this turn judges it."""

    learned: float  # the network's share; the heuristic has the rest
    naive: bool  # it leaves alone its family, the Governor, the Smuggler and the subtler cards
    noise: float  # the most by which it misjudges an errand, in turns


STYLES: Final = {
    "easy": Style(0.1, True, 0.3),
    "casual": Style(0.3, True, 0.3),
    "steady": Style(0.6, False, 0.3),
    "medium": Style(0.9, False, 0.15),
    "keen": Style(1, False, 0.1),
    "tough": Style(1, False, 0),
}
LONG_GAME: Final = 30  # rounds


class Intention(NamedTuple):
    """A later move of a turn that has already been thought through."""

    view: Game
    seconds: float | None
    move: Move


class Bot:
    """A computer opponent: "easy", "medium" or "hard".

    `threads` is how many `hard` thinks with: by default, one for each core up to four. One Bot
    can serve any number of seats, games and threads. Raises ValueError or TypeError for a bad
    argument.
    """

    def __init__(self, level: str, seed: int | None = None, threads: int | None = None) -> None:
        if not isinstance(level, str) or level not in LEVELS:
            raise ValueError(f"level must be one of {', '.join(LEVELS)}")
        self._level = level
        self._seed = random.SystemRandom().getrandbits(64) if seed is None else seed
        self._seed = checks.whole_number(self._seed, "seed") % 2**64
        self._threads = None if threads is None else checks.whole_number(threads, "threads", 1)
        self._intentions: deque[Intention] = deque(maxlen=64)
        self._stops: set[threading.Event] = set()

    @property
    def level(self) -> str:
        return self._level

    def choose(
        self, view: Game, seconds: float | None = None, iterations: int | None = None
    ) -> Move:
        """A legal move for the seat whose turn it is, from only what that seat may know.

        `hard` thinks for at most `seconds`, or else for at most a second over a whole turn. Given
        `iterations` instead, its move depends on nothing but them, the view and the seed. The
        other levels answer at once. Raises ValueError at a chance event and once the game is over.
        """
        view = checks.own_view(view)
        seconds, iterations = checks.limits(seconds, iterations)
        legal = view.legal_moves()
        if len(legal) == 1:
            return legal[0]
        seed = hash((self._seed, view.round, view.seat)) % 2**64
        if style := STYLES.get(self._level):
            # Short sight could miss the way to the last ruby for ever, so it wears off.
            learned = min(style.learned + max(view.round / LONG_GAME - 1, 0), 1)
            return one_ply(new_worker(view, learned=learned), view, style.naive, style.noise, seed)[
                0
            ]
        if iterations is not None:
            return self._search(view, seconds, iterations, seed)[0]
        for intention in self._intentions.copy():
            if intention.view == view and intention.seconds == seconds:
                return intention.move
        first, *others = self._search(view, seconds, None, seed)
        view.play(first)
        for move in others:
            self._intentions.append(Intention(view.copy(), seconds, move))
            view.play(move)
        return first

    def stop(self) -> None:
        """Makes every `choose` under way return its best move so far. Later ones are unaffected."""
        for stop in self._stops.copy():
            stop.set()

    def _search(
        self, view: Game, seconds: float | None, iterations: int | None, seed: int
    ) -> tuple[Move, ...]:
        stop = threading.Event()
        self._stops.add(stop)
        try:
            return Deepening(view, seconds, iterations, self._threads, seed, stop).best()
        finally:
            self._stops.discard(stop)

    def __repr__(self) -> str:
        return f"Bot({self._level!r})"
