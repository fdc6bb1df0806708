"""Being told to stop, losing the terminal and crashing are each one more way to quit."""

import asyncio
import contextlib
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from ..net import loop
from ..net.protocol.failures import Failure
from .signals import CRASHED, Stopped, handling, tell_of_crash

T = TypeVar("T")

_GRACE = 5  # seconds to say goodbye to the table and restore the terminal
_READERS = ("aiohttp", "asyncssh", "istanbul.net.transport.channel")  # of what others send


class Stops:
    """Runs a command's loop. The first signal, or error in any task or thread, ends it in order."""

    def __init__(self, tell: Callable[[BaseException], None] = tell_of_crash) -> None:
        """If leaving takes too long, a thread calls `restore`, then `tell` with any crash."""
        self.restore: Callable[[], None] = lambda: None
        self.status = 0
        self._crash: BaseException | None = None
        self._tell = tell
        self._deadline = threading.Timer(_GRACE, self._give_up)
        self._deadline.daemon = True
        self._once = threading.Lock()

    def run(self, work: Coroutine[Any, Any, T], leave: Callable[[], object] | None = None) -> T:
        """Raises the error, or `Stopped`. Without `leave`, stopping cancels the work."""
        before, threading.excepthook = threading.excepthook, self._thread_failed
        try:
            result = loop.run(self._watched(work, leave))
        except asyncio.CancelledError:
            if not self.status:
                raise
        except Exception as error:
            self._crash = self._crash or error
        finally:
            threading.excepthook = before
            self._deadline.cancel()
        if self._crash:
            raise self._crash
        if self.status:
            raise Stopped(self.status)
        return result

    def stop(self, status: int) -> None:
        """From any thread, or a signal's handler."""
        if self._once.acquire(blocking=False):
            self.status = status
            self._deadline.start()
            with contextlib.suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._leave)

    def crash(self, error: BaseException) -> None:
        self._crash = self._crash or error
        self.stop(CRASHED)

    async def _watched(self, work: Coroutine[Any, Any, T], leave: Callable[[], object] | None) -> T:
        self._loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task
        self._leave = leave or task.cancel
        self._loop.set_exception_handler(self._loop_failed)
        with contextlib.ExitStack() as stack:
            stack.enter_context(handling(self.stop))
            if sys.platform == "win32":
                from .terminal.windows import closing_held_back

                stack.enter_context(closing_held_back(lambda: self.stop(128 + signal.SIGBREAK)))
            try:
                return await work
            finally:
                self._loop.set_exception_handler(lambda _loop, _context: None)

    def _thread_failed(self, failure: threading.ExceptHookArgs) -> None:
        if isinstance(failure.exc_value, Exception):
            self.crash(failure.exc_value)

    def _loop_failed(self, _loop: object, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if isinstance(error, Exception) and not _is_a_connections(error, context):
            self.crash(error)

    def _give_up(self) -> None:
        """Or the save would stay locked for ever. The terminal may take no more output, either."""
        last_words = threading.Thread(target=self._last_words, daemon=True)
        last_words.start()
        last_words.join(_GRACE)
        os._exit(self.status)

    def _last_words(self) -> None:
        self.restore()
        if self._crash:
            self._tell(self._crash)


def _is_a_connections(error: Exception, context: dict[str, Any]) -> bool:
    """Such an error costs only that connection, and a stranger must not be able to end a game."""
    if context.keys() & {"protocol", "transport", "socket"} or isinstance(error, ConnectionError):
        return True
    if "future" in context and isinstance(error, Failure | TimeoutError):  # nobody was waiting
        return True
    frames = (frame for frame, _line in traceback.walk_tb(error.__traceback__))
    modules = (type(error).__module__, *(frame.f_globals.get("__name__", "") for frame in frames))
    return any(module.startswith(_READERS) for module in modules)
