"""Users' own bots at a table, each in a process of its own.

Whatever one prints then reaches neither a record nor a screen, and it can hang or crash alone.
"""

import contextlib
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from copy import copy
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

from ...core import Game
from ...core.bots.player import Player, dumped_frame, own_line
from ...net.protocol import limits
from ...net.protocol.failures import Cause, Failure
from ...net.protocol.text import clean, unique_name
from ...net.storage import files
from ...net.storage.folders import data_folder
from ..i18n import _, language
from ..present.words.failures import explain
from ..terminal.streams import is_terminal
from . import bot_process, console
from .console import CommandError
from .user_bots import load_bot, with_weights
from .values import is_own_bot

Opening = TypeVar("Opening")

_PARTING = 3.0  # seconds for a bot's exit handlers
_EARLY = 0.8  # of the time at which its owner is told: by then, a slow bot has said where it is
# Ctrl-C reaches the whole group, and it is for the table to end its bots.
_MAIN = (
    "import signal, sys; signal.signal(signal.SIGINT, lambda *_: None); "
    f"sys.path[:] = sys.argv[1:]; del sys.argv[1:]; import {bot_process.__name__} as it; it.main()"
)


class _Process:
    """One run of a bot."""

    def __init__(self, spec: str, seed: int | None, output: IO[Any] | None, typing: bool) -> None:
        self._stacks: list[list[tuple[str, int]]] = []  # a thread each, from the inside out
        self._sending = threading.Lock()
        keyboard = os.dup(0) if typing else None
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _MAIN, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=output or (None if sys.__stderr__ else subprocess.DEVNULL),
            pass_fds=() if keyboard is None else (keyboard,),
        )
        if keyboard is not None:
            os.close(keyboard)
        self.send((spec, seed, language(), _EARLY * limits.SLOW_PROGRAM, keyboard))

    def send(self, request: object) -> None:
        assert self._popen.stdin
        with self._sending, contextlib.suppress(OSError, ValueError):  # `answer` tells of its end
            self._popen.stdin.write(pickle.dumps(request))
            self._popen.stdin.flush()

    def answer(self) -> tuple[str, str]:
        """Its kind and its text. Raises `Failure` if the process ends first."""
        assert self._popen.stdout
        self._stacks = []
        with contextlib.suppress(ValueError):  # it has been closed
            for data in self._popen.stdout:
                line = data.decode(errors="replace")
                if line.startswith('["'):
                    kind, text = json.loads(line)
                    return kind, text
                if not (frame := dumped_frame(line)):
                    self._stacks.append([])
                elif self._stacks:
                    self._stacks[-1].append(frame)
        status = self._popen.wait()
        ending = signal.strsignal(-status) if status < 0 else f"exit {status}"
        raise Failure(Cause.BOT_DIED, detail=clean(", ".join(filter(None, (ending, self.where())))))

    def where(self) -> str:
        """The line at which the bot was slow, or crashed."""
        main = (stack for stack in self._stacks if stack and stack[-1][0] == "<string>")
        return own_line(next(main, [])[::-1])

    def kill(self) -> None:
        self._popen.kill()

    def close(self) -> None:
        assert self._popen.stdin
        try:
            with contextlib.suppress(OSError):
                self._popen.stdin.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._popen.wait(_PARTING)
        finally:
            self._popen.kill()
            self._popen.wait()


class Program:
    """A `Player`. After a failure or a hang, the next question starts it afresh from its file."""

    def __init__(
        self,
        spec: str,
        name: str,
        seed: int | None,
        output: IO[Any] | None = None,
        *,
        typing: bool = False,
    ) -> None:
        """It prints to `output`, by default stderr, and with `typing` can read this terminal."""
        self.name = name
        typing = typing and sys.platform != "win32" and sys.__stdin__ is not None
        self._launch = partial(_Process, spec, seed, output, typing)
        self._process: _Process | None = None
        self._asking = threading.Lock()
        self._is_closed = False

    def start(self) -> None:
        """Loads it, and tells of one that is slow to. Raises CommandError or `Failure`."""
        notice = threading.Timer(
            limits.SLOW_PROGRAM,
            lambda: console.say(explain(Failure(Cause.BOT_SLOW, detail=self.where()))),
        )
        notice.daemon = True
        notice.start()
        try:
            if problem := self._load():
                raise CommandError(problem)
        finally:
            notice.cancel()

    def choose(self, view: Game) -> str:
        """Raises `Failure`."""
        # An earlier question may be unanswered, though nobody waits for it any more.
        while not self._asking.acquire(timeout=limits.SLOW_PROGRAM / 5):
            if process := self._process:
                process.kill()
        try:
            return self._ask(view)
        except Failure:
            self._end()
            raise
        finally:
            self._asking.release()

    def where(self) -> str:
        return process.where() if (process := self._process) else ""

    def stop(self) -> None:
        if process := self._process:
            process.send(None)

    def close(self) -> None:
        self._is_closed = True
        self._end()

    def _load(self) -> str:
        """Returns why not, if it cannot."""
        self._process = process = self._launch()
        return process.answer()[1]

    def _ask(self, view: Game) -> str:
        if not (self._process or self._is_closed) and (problem := self._load()):
            raise Failure(Cause.BOT_UNLOADABLE, detail=clean(problem).removesuffix("."))
        if not (process := self._process):
            raise Failure(Cause.BOT_MISSING, bot=self.name)
        process.send(view)
        kind, text = process.answer()
        if kind == "raised":
            raise Failure(Cause.BOT_RAISED, detail=clean(text))
        if kind == "illegal":
            raise Failure(Cause.BOT_ILLEGAL, detail=clean(text, 60))
        return text

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()


def name_of(spec: str) -> str:
    """What the table calls it, which says nothing of this machine's folders."""
    source, _colon, name = spec.rpartition(":")
    if found := with_weights(spec):
        level, weights = found
        return f"{level}@{Path(weights).stem}"
    name = name.removesuffix(".choose").rpartition(".")[2]
    module = Path(source).stem if source.endswith(".py") else source.rpartition(".")[2]
    return module if name.lower() in ("choose", "bot") else name


@contextlib.contextmanager
def running_bot(spec: str, seed: int | None) -> Iterator[Player]:
    """A level or the user's own, for a command without a screen. Raises CommandError."""
    if is_own_bot(spec):
        with contextlib.closing(Program(spec, name_of(spec), seed, typing=True)) as program:
            program.start()
            yield program
        return
    try:
        bot = load_bot(spec, seed)
    except ValueError as error:
        raise CommandError(str(error)) from error
    yield bot


@contextlib.contextmanager
def seated(opening: Opening, *, has_screen: bool) -> Iterator[Opening]:
    """That start, with the user's own `bots` running. Raises CommandError or `Failure`."""
    start: Any = copy(opening)
    bots, names = list(start.bots), list[str]()
    with contextlib.ExitStack() as stack:
        output = stack.enter_context(_log()) if has_screen and is_terminal(sys.stderr) else None
        for n, spec in enumerate(bots):
            if is_own_bot(spec):
                names.append(unique_name(name_of(spec), names))
                bots[n] = Program(spec, names[-1], getattr(start, "seed", None), output)
                stack.callback(bots[n].close)
                bots[n].start()
        start.bots = tuple(bots)
        yield start


@contextlib.contextmanager
def _log() -> Iterator[IO[bytes]]:
    """For what bots print while there is a screen. It holds the latest run's."""
    path = data_folder() / "bots.log"
    files.replace(path, b"")
    with files.failing_on(path):
        log = path.open("ab")
    with log:
        try:
            yield log
        finally:
            if os.fstat(log.fileno()).st_size:
                console.say(_("What your bot printed is in {file}.").format(file=files.shown(path)))
