"""Asks the bot one question at a time, away from the event loop, and keeps the answers."""

import asyncio
import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from textual.screen import Screen

Answer = TypeVar("Answer")
_Asked = tuple[Hashable, threading.Event]  # a question, and what stops its thinking


class Thinker(Generic[Answer]):
    """The thinking ends with the screen. One that fails costs its answer, which is then None."""

    def __init__(self, screen: Screen[None], answered: Callable[[], object]) -> None:
        self._screen, self._answered = screen, answered
        self._open: _Asked | None = None
        self.answers: dict[Hashable, Answer | None] = {}

    @property
    def is_busy(self) -> bool:
        return self._open is not None

    def ask(
        self, question: Hashable, work: Callable[[threading.Event], Answer], after: float = 0
    ) -> None:
        """In place of any other. It waits `after` seconds, for a question that may be passing."""
        if self._open and self._open[0] == question:
            return
        self.stop()
        if question not in self.answers:
            self._open = asked = question, threading.Event()
            self._screen.run_worker(self._think(asked, work, after), exit_on_error=False)

    def stop(self) -> None:
        if self._open:
            self._open[1].set()
        self._open = None

    async def _think(
        self, asked: _Asked, work: Callable[[threading.Event], Answer], after: float
    ) -> None:
        (question, stop), answer = asked, None
        try:
            await asyncio.sleep(after)
            if self._open is asked:
                answer = await asyncio.to_thread(work, stop)
        except asyncio.CancelledError:
            if self._open is asked:
                self.stop()
            raise
        finally:
            if self._open is asked:
                self._open, self.answers[question] = None, answer
                self._screen.call_next(self._answered)
