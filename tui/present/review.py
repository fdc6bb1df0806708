"""The search for a finished game's costliest turns, kept so that it is made only once."""

import asyncio
from collections.abc import Sequence
from functools import partial
from threading import Event

from ...core.bots.analysis.advice import Lapse, review
from ...core.record import Record


class Review:
    def __init__(self, record: Record, seats: Sequence[int]) -> None:
        self.record, self._seats = record, seats
        self.lapses: list[tuple[int, Lapse]] | None = None  # with their seats, once all are found
        self.progress = 0.0
        self.possible = True

    async def finish(self) -> None:
        """Thinks off the event loop. Cancelling it stops the thinking."""
        if self.lapses is None:
            stop = Event()
            try:
                self.progress = 0.0
                self.lapses = await asyncio.to_thread(self._search, stop)
            except ValueError:  # after a takeover the record may lack a player's earlier cards
                self.lapses, self.possible = [], False
            finally:
                stop.set()

    def _search(self, stop: Event) -> list[tuple[int, Lapse]]:
        return [
            (seat, lapse)
            for done, seat in enumerate(self._seats)
            for lapse in review(self.record, seat, progress=partial(self._note, done), stop=stop)
        ]

    def _note(self, seats_done: int, done: int, total: int) -> None:
        self.progress = (seats_done + done / max(total, 1)) / len(self._seats)
