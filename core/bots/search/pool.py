"""Shares searches out among threads, which the searches free from the GIL."""

import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final, TypeVar

from .options import Budget
from .planner import Worker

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


class Pool:
    def __init__(
        self,
        new_worker: Callable[[], Worker],
        threads: int | None,
        budget: Budget,
        stop: threading.Event,
    ) -> None:
        self._new_worker, self._budget, self._stop = new_worker, budget, stop
        self.size = min(cores(), USUAL_THREADS) if threads is None else min(threads, MOST_THREADS)
        self.worker = self._new_worker()

    def run(
        self, jobs: Sequence[Callable[[Worker], Result | None]], seconds: float
    ) -> list[Result]:
        """The results of the jobs, in order, up to the first that was cut short.

        `seconds` is roughly what one thread would take. Long jobs run in other threads even if
        there is to be only one, so that this one can notice the stop signal and Ctrl-C.
        """
        results: list[Result | None] = [None] * len(jobs)
        waiting = deque(enumerate(jobs))

        def work(worker: Worker) -> None:
            with suppress(IndexError):
                while not self._stop.is_set():
                    index, job = waiting.popleft()
                    results[index] = job(worker)

        if seconds < (WORTH_A_THREAD if self.size > 1 else WORTH_WATCHING):
            work(self.worker)
        else:
            workers = [
                self.worker,
                *(self._new_worker() for _ in range(1, min(self.size, len(jobs)))),
            ]
            self._oversee([threading.Thread(target=work, args=(worker,)) for worker in workers])
        done = results.index(None) if None in results else len(results)
        return [result for result in results[:done] if result is not None]

    def _oversee(self, threads: list[threading.Thread]) -> None:
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                while thread.is_alive():
                    if self._stop.is_set():
                        self._budget.stop()
                    thread.join(POLL)
        except BaseException:
            self._budget.stop()
            raise
