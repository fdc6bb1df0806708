"""Shares searches out among threads, which the searches free from the GIL."""

import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final, TypeVar

from ..game import Game
from .options import Budget
from .planner import Desk
from .weights import SPITE, new_desk

Result = TypeVar("Result")

USUAL_THREADS: Final = 4  # at most, so that a laptop stays responsive
MOST_THREADS: Final = 64
WORTH_A_THREAD: Final = 0.002  # seconds of work
WORTH_WATCHING: Final = 0.01
POLL: Final = 0.005  # seconds between looks at the stop signal


def cores() -> int:
    """Those that this process may use."""
    if affinity := getattr(os, "sched_getaffinity", None):
        return len(affinity(0))
    return os.cpu_count() or 1


def spare_threads() -> int:
    """How many can think while a screen stays lively."""
    return max(1, min(cores() - 1, USUAL_THREADS))


class Crew:
    def __init__(
        self, view: Game, threads: int | None, budget: Budget, stop: threading.Event
    ) -> None:
        self._view, self._budget, self._stop = view, budget, stop
        self.size = min(cores(), USUAL_THREADS) if threads is None else min(threads, MOST_THREADS)
        self.desk = self._new_desk()

    def run(self, jobs: Sequence[Callable[[Desk], Result | None]], seconds: float) -> list[Result]:
        """The results of the jobs, in order, up to the first that was cut short.

        `seconds` is roughly what one thread would take. Long jobs run in other threads even if
        there is to be only one, so that this one can notice the stop signal and Ctrl-C.
        """
        results: list[Result | None] = [None] * len(jobs)
        waiting = deque(enumerate(jobs))

        def work(desk: Desk) -> None:
            with suppress(IndexError):
                while not self._stop.is_set():
                    index, job = waiting.popleft()
                    results[index] = job(desk)

        if seconds < (WORTH_A_THREAD if self.size > 1 else WORTH_WATCHING):
            work(self.desk)
        else:
            desks = [self.desk, *(self._new_desk() for _ in range(1, min(self.size, len(jobs))))]
            self._oversee([threading.Thread(target=work, args=(desk,)) for desk in desks])
        done = results.index(None) if None in results else len(results)
        return [result for result in results[:done] if result is not None]

    def _oversee(self, workers: list[threading.Thread]) -> None:
        try:
            for worker in workers:
                worker.start()
            for worker in workers:
                while worker.is_alive():
                    if self._stop.is_set():
                        self._budget.stop()
                    worker.join(POLL)
        except BaseException:
            self._budget.stop()
            raise

    def _new_desk(self) -> Desk:
        return new_desk(self._view, spite=SPITE)
