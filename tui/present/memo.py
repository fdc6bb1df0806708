"""Remembers one result, for questions that cannot be hashed and are asked again and again."""

from collections.abc import Callable
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


class Memo(Generic[Answer]):
    def __init__(self) -> None:
        self._last: tuple[object, Answer] | None = None

    def get(self, question: object, work_out: Callable[[], Answer]) -> Answer:
        if self._last is None or self._last[0] != question:
            self._last = (question, work_out())
        return self._last[1]
