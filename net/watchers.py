"""Functions that are called when something has happened."""

import asyncio
from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Watchers(Generic[P]):
    def __init__(self) -> None:
        self._watchers: list[Callable[P, object]] = []

    def add(self, watcher: Callable[P, object]) -> Callable[[], None]:
        """Returns the way to stop watching."""

        def stop() -> None:
            if watcher in self._watchers:
                self._watchers.remove(watcher)

        self._watchers.append(watcher)
        return stop

    def tell(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """One watcher's error goes to the event loop's handler, and does not silence the rest."""
        for watcher in list(self._watchers):
            try:
                if watcher in self._watchers:
                    watcher(*args, **kwargs)
            except Exception as error:
                context = {"message": "A watcher failed", "exception": error}
                asyncio.get_running_loop().call_exception_handler(context)
