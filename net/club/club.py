"""The saves, the merged names and the ratings together, as the screen and the command use them."""

import time

from .book import Book, Period, book_of, identified, within
from .index import Shelf
from .names import Merges
from .ratings import Ratings


class Club:
    def __init__(self, shelf: Shelf, merges: Merges) -> None:
        self.shelf, self.merges = shelf, merges
        self._results = identified(shelf.results, merges)
        self.ratings = Ratings(self._results)
        self._books: dict[Period, Book] = {}

    def book(self, period: Period) -> Book:
        if period not in self._books:
            self._books[period] = book_of(within(self._results, period, time.time()))
        return self._books[period]
