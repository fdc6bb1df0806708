"""A scroll for a text too long to draw whole, which is read from its end back."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Iterator
from typing import Generic, TypeVar

from ..present.text import Line
from .drawing import Scroll, Window

Entry = TypeVar("Entry")
_SLICE = 20  # entries fetched on the way to the start, before anything else may run


class Backlog(Scroll, Generic[Entry]):
    """Fetches entries only as far back as it is scrolled, and draws only those in view.

    At its end it follows the text. Anywhere else it keeps the text as it was, so that news neither
    moves what is being read nor makes it fetch everything again.
    """

    def __init__(
        self,
        fetch: Callable[[], tuple[Iterator[Entry], int]],
        rows: Callable[[Entry, int], list[Line]],
    ) -> None:
        """`fetch` gives the entries from the latest back, and about how many they are."""
        super().__init__(lambda _width: (), from_end=True)
        self._fetch, self._rows_of = fetch, rows
        self._source: Iterator[Entry] = iter(())
        self._entries: list[Entry] = []
        self._expected = 0
        self._lowest = 0  # the entry at the foot of the view
        self._cut = 0  # how many of its rows are below that

    def to_start(self) -> None:
        seek: Callable[[], Awaitable[None]] = self._seek_start
        self.run_worker(seek, exclusive=True)

    def to_end(self) -> None:
        self.workers.cancel_node(self)
        self._lowest = self._cut = 0
        self.refresh()

    def _window(self, width: int, height: int) -> Window:
        self._follow()
        rows, above = self._rows_upwards(width, height)
        if len(rows) < height and (self._lowest or self._cut):
            self._step(height - len(rows), width)
            rows, above = self._rows_upwards(width, height)
        # Entries out of view are taken to be as tall as those in it.
        each = (len(rows) + self._cut) / max(above - self._lowest, 1)
        unseen = max(self._expected - above, 1) if self._has(above) else 0
        shown = rows[:height][::-1]
        top = len(rows) - len(shown) + round(unseen * each)
        return Window(shown, top, top + len(shown) + self._cut + round(self._lowest * each))

    def _move(self, lines: int) -> None:
        if lines:
            self.workers.cancel_node(self)
            self._follow()
            self._step(lines, self._text_width)
            self._window(self._text_width, self.size.height)  # stops at the first row
            self.refresh()

    async def _seek_start(self) -> None:
        self._follow()
        while True:
            more = self._has(len(self._entries) + _SLICE)
            self._lowest, self._cut = max(len(self._entries) - 1, 0), 0
            if not more:
                break
            await asyncio.sleep(0)
        self.refresh()

    def _follow(self) -> None:
        if not (self._lowest or self._cut):
            self._source, self._expected = self._fetch()
            self._entries = []

    def _has(self, index: int) -> bool:
        self._entries += itertools.islice(self._source, max(index + 1 - len(self._entries), 0))
        return index < len(self._entries)

    def _rows(self, index: int, width: int) -> list[Line]:
        return self._rows_of(self._entries[index], width)

    def _rows_upwards(self, width: int, height: int) -> tuple[list[Line], int]:
        """Enough to fill the view from its foot, and the first entry that is wholly above them."""
        rows: list[Line] = []
        index = self._lowest
        while len(rows) < height and self._has(index):
            own = self._rows(index, width)[::-1]
            if index == self._lowest:
                self._cut = min(self._cut, len(own) - 1)  # a wider view has fewer rows
                del own[: self._cut]
            rows += own
            index += 1
        return rows, index

    def _step(self, lines: int, width: int) -> None:
        """Moves the foot of the view down by so many rows, or up."""
        cut = self._cut - lines
        while cut < 0 and self._lowest:
            self._lowest -= 1
            cut += len(self._rows(self._lowest, width))
        while self._has(self._lowest + 1) and cut >= (rows := len(self._rows(self._lowest, width))):
            self._lowest += 1
            cut -= rows
        self._cut = max(cut, 0)
