"""The bots, as callers see them."""

import os
import random
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from ..game import Game
from ..notation import Move
from . import checks
from .eval.network import Network
from .eval.weights import read_network, trained_network
from .levels import LEVELS, STYLES
from .search.chances import chances_in
from .search.deepening import Deepening
from .search.options import one_ply
from .search.worker import new_worker

LONG_GAME: Final = 30  # rounds


class Intention(NamedTuple):
    """A later move of a turn that has already been thought through."""

    view: Game
    seconds: float | None
    move: Move


class Bot:
    """A computer opponent: "easy", "casual", "steady", "medium", "keen", "tough" or "hard".

    `threads` is how many `hard` thinks with: by default, one for each core up to four. `weights`
    names a file with another network. One Bot can serve any number of seats, games and threads.
    Raises ValueError or TypeError for a bad argument, and OSError for weights that cannot be read.
    """

    def __init__(
        self,
        level: str,
        seed: int | None = None,
        threads: int | None = None,
        weights: str | os.PathLike[str] | None = None,
    ) -> None:
        if not isinstance(level, str) or level not in LEVELS:
            raise ValueError(f"level must be one of {', '.join(LEVELS)}")
        if not isinstance(weights, str | os.PathLike | None):
            raise TypeError(f"weights must be a path, not {type(weights).__name__}")
        self._level = level
        self._seed = random.SystemRandom().getrandbits(64) if seed is None else seed
        self._seed = checks.whole_number(self._seed, "seed") % 2**64
        self._threads = None if threads is None else checks.whole_number(threads, "threads", 1)
        self._own_network = None if weights is None else read_network(weights)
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
        style = STYLES.get(self._level)
        if style and style.iterations:
            return self._search(view, None, style.iterations, seed)[0]
        if style:
            # Short sight could miss the way to the last ruby for ever, so it wears off.
            learned = min(style.learned + max(view.round / LONG_GAME - 1, 0), 1)
            worker = new_worker(view, self._network, learned=learned, ambition=style.ambition)
            return one_ply(worker, view, style.naive, style.noise, seed)[0]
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

    def chances(
        self, view: Game, seconds: float | None = None, iterations: int | None = None
    ) -> list[float]:
        """Each seat's chance of winning if all play well from here, summing to 1.

        It goes by what the view holds and nothing else, at any moment of a game, and every level
        answers alike. Without `seconds`, the answer repeats for a seed.
        """
        view = checks.any_view(view)
        seconds, iterations = checks.limits(seconds, iterations)
        with self._stoppable() as stop:
            worker = new_worker(view, self._network)
            return chances_in(view, worker, seconds, iterations, self._seed, stop)

    def stop(self) -> None:
        """Makes every call under way return its best answer so far. Later ones are unaffected."""
        for stop in self._stops.copy():
            stop.set()

    @property
    def _network(self) -> Network:
        return self._own_network or trained_network()

    def _search(
        self, view: Game, seconds: float | None, iterations: int | None, seed: int
    ) -> tuple[Move, ...]:
        with self._stoppable() as stop:
            network, threads = self._network, self._threads
            return Deepening(view, network, seconds, iterations, threads, seed, stop).best()

    @contextmanager
    def _stoppable(self) -> Iterator[threading.Event]:
        stop = threading.Event()
        self._stops.add(stop)
        try:
            yield stop
        finally:
            self._stops.discard(stop)

    def __getstate__(self) -> dict[str, object]:
        """For a pickle, which leaves behind the thinking under way."""
        return {**vars(self), "_intentions": deque(maxlen=64), "_stops": set()}

    def __repr__(self) -> str:
        return f"Bot({self._level!r})"
