"""One guest's process, as the host's sees it.

Threads carry its pipes, because the event loop that ZeroMQ needs on Windows cannot.
"""

import asyncio
import contextlib
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from ...net.storage.files import write_all
from .wire import Message, ToGuest, messages, packed

# -P keeps the working folder, which is the guest's, off the import path.
_COMMAND = (sys.executable, "-P", "-m", "istanbul.tui.served")
# These describe the host's terminal and language, not the guest's.
_NOT_INHERITED = ("TEXTUAL", "TERM", "COLORTERM", "NO_COLOR", "COLUMNS", "LINES", "LANG", "LC_")
_BACKLOG = 1000  # messages that it has not read, past which it is taken to have hung
_GRACE = 3  # seconds to leave the table


class GuestProcess:
    def __init__(
        self,
        home: Path,
        terminal: Mapping[str, str],
        heard: Callable[[Message], None],
        ended: Callable[[int], None],
    ) -> None:
        """Both callbacks run on the loop, and `ended` gets the exit status. Raises `OSError`."""
        self._loop = asyncio.get_running_loop()
        self._heard, self._ended = heard, ended
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._gone = asyncio.Event()
        for folder in (home.parent.parent, home):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.utime(home)
        self._popen = subprocess.Popen(
            _COMMAND,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=home,
            env={**_inherited(), **terminal, "ISTANBUL_HOME": str(home.absolute())},
            # Away from the host's terminal and its Ctrl+C, on POSIX and on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        for work in (self._read, self._write):
            threading.Thread(target=work, daemon=True).start()

    def send(self, kind: ToGuest, *values: object) -> None:
        if self._outbox.qsize() > _BACKLOG:
            self._popen.kill()
        else:
            self._outbox.put(packed(kind, *values))

    def stop(self) -> None:
        """Closes its input, just as the host's death would."""
        self._outbox.put(None)
        self._loop.call_later(_GRACE, self._popen.kill)

    async def wait(self) -> None:
        await self._gone.wait()

    def _read(self) -> None:
        assert self._popen.stdout
        with self._popen.stdout as pipe, contextlib.suppress(OSError, ValueError):
            for message in messages(pipe):
                self._on_loop(self._heard, message)
        self._outbox.put(None)
        self._on_loop(self._ended, self._popen.wait())
        self._on_loop(self._gone.set)

    def _write(self) -> None:
        assert self._popen.stdin
        with contextlib.suppress(OSError), self._popen.stdin as pipe:
            while (data := self._outbox.get()) is not None:
                write_all(pipe, data)

    def _on_loop(self, callback: Callable[..., None], *arguments: object) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(callback, *arguments)


def _inherited() -> dict[str, str]:
    kept = {key: value for key, value in os.environ.items() if not key.startswith(_NOT_INHERITED)}
    if paths := kept.get("PYTHONPATH"):
        whole = (str(Path(path).absolute()) for path in paths.split(os.pathsep))
        kept["PYTHONPATH"] = os.pathsep.join(whole)
    return kept
