"""Plays games in other processes, and notices when one of them is kept waiting or dies."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import spawn
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, Final, Generic, Self, TypeVar

from ....core.bots.player import dumped_frame, own_line, running_line
from ...i18n import language, set_language
from .progress import Progress
from .surroundings import give_up_stdout, set_stdin

T = TypeVar("T")
Share = Callable[[Progress], Iterable[T]]  # one process's games

BEAT: Final = 0.2  # seconds between looks; on Windows, Ctrl-C is only noticed between them
SILENCE: Final = 2  # seconds without a beat, after which C is taken to be holding the GIL
_DEBUGGERS: Final = ("bdb", "pdb")


@dataclass(frozen=True)
class Trouble:
    progress: Progress
    line: str  # of the user's code, as `file:line`, or "" if it is not known


@dataclass(frozen=True)
class Waiting(Trouble):
    """For one call of a user's bot."""

    seconds: float


@dataclass(frozen=True)
class Died(Trouble):
    status: int  # negative for a signal


@dataclass(frozen=True)
class Failed(Trouble):
    sentence: str


def run_workers(shares: Sequence[Share[T]], stdin: bool) -> Generator[T | Trouble, None, None]:
    """What each share yields, in a process of its own. Closing this ends them all."""
    with ExitStack() as stack:
        workers = []
        for share in shares:
            workers.append(stack.enter_context(_Worker[T]()))
            workers[-1].start(share, stdin)
        looked = time.monotonic()
        while workers := [worker for worker in workers if not worker.done]:
            ready = wait([worker.pipe for worker in workers], timeout=BEAT)
            # A long gap is this process's own absence, as after Ctrl-Z, and no bot's fault.
            passed, looked = min(time.monotonic() - looked, 5 * BEAT), time.monotonic()
            for worker in workers:
                yield from worker.news(worker.pipe in ready, passed)


class _Worker(Generic[T]):
    def __init__(self) -> None:
        self._context = multiprocessing.get_context("spawn")  # as on macOS and Windows
        self._progress: Progress = self._context.RawValue(Progress)
        self.pipe, self._theirs = self._context.Pipe(duplex=False)
        self._process: Any = None
        self._dumps = ""  # the file in which it leaves its stack when Python cannot run
        self._calls, self._waited = 0, 0.0
        self.done = False

    def __enter__(self) -> Self:
        with suppress(OSError):
            descriptor, self._dumps = tempfile.mkstemp(".txt", "istanbul-arena-")
            os.close(descriptor)
        return self

    def __exit__(self, *_error: object) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
        self.pipe.close()
        with suppress(OSError):
            Path(self._dumps).unlink()

    def start(self, share: Share[T], stdin: bool) -> None:
        arguments = (share, self._progress, self._theirs, self._dumps, language(), stdin)
        process = self._context.Process(target=_work, args=arguments)
        with self._theirs, _deaf_to_ctrl_c(), _starting_alike():
            process.start()
            self._process = process

    def news(self, has_sent: bool, passed: float) -> Iterator[T | Trouble]:
        progress = self._progress
        if has_sent:
            yield from self._receive()
        elif not self._process.is_alive() and not self.pipe.poll():
            yield self._death()  # while a process that it started holds the pipe open
        elif progress.calls != self._calls or not progress.in_call or progress.debugged:
            self._calls, self._waited = progress.calls, 0
        else:
            self._waited += passed
            yield Waiting(progress, self._line(), self._waited)

    def _receive(self) -> Iterator[T | Trouble]:
        try:
            sent = self.pipe.recv()
        except (EOFError, OSError):
            yield self._death()
            return
        if isinstance(sent, str):
            self.done = True
            yield Failed(self._progress, "", sent)
        elif sent is None:
            self.done = True
        else:
            yield sent

    def _death(self) -> Died:
        self.done = True
        self._process.join(5)
        return Died(self._progress, self._dumped_line(), self._process.exitcode or 0)

    def _line(self) -> str:
        return self._dumped_line() or self._progress.line.decode(errors="replace")

    def _dumped_line(self) -> str:
        try:
            dump = Path(self._dumps).read_text("ascii", "replace")
        except OSError:
            return ""
        # Each thread's stack, from the inside out, and the main thread's last.
        lines = dump.rpartition("first):")[2].splitlines()
        return own_line(filter(None, map(dumped_frame, reversed(lines))))


def _work(
    share: Share[Any], progress: Progress, pipe: Any, dumps: str, spoken: str, stdin: bool
) -> None:
    """Sends all that the share yields, and last None or the sentence for what went wrong."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    set_language(spoken)
    give_up_stdout()
    set_stdin(stdin)
    stacks = os.open(dumps or os.devnull, os.O_WRONLY | os.O_APPEND)
    faulthandler.enable(stacks, all_threads=False)
    threading.Thread(target=_beat, args=(progress, stacks), daemon=True).start()
    with suppress(OSError):  # the arena has gone
        try:
            for result in share(progress):
                pipe.send(result)
        except ValueError as error:
            pipe.send(str(error))
        except OSError:
            raise
        except Exception as error:
            from ...crashes import report

            pipe.send(report(error))
        else:
            pipe.send(None)


def _beat(progress: Progress, stacks: int) -> None:
    """Keeps saying where the bot is. If it cannot run, Python's own watchdog says so instead."""
    arena, main = multiprocessing.parent_process(), threading.main_thread().ident
    assert arena and main
    while arena.is_alive():
        faulthandler.dump_traceback_later(SILENCE, file=stacks)
        if os.fstat(stacks).st_size:
            os.ftruncate(stacks, 0)
        if progress.in_call and (frame := sys._current_frames().get(main)):  # noqa: SLF001
            progress.line = running_line(frame).encode(errors="replace")[-1000:]
            modules = (each.f_globals.get("__name__") for each, _ in traceback.walk_stack(frame))
            progress.debugged = any(module in _DEBUGGERS for module in modules)
            del frame
        time.sleep(BEAT)
    os._exit(1)


@contextmanager
def _starting_alike() -> Iterator[None]:
    """A process started meanwhile orders a set of texts as every other such process does.

    Only a variable can ask for that, and pipx starts Python with -E, which ignores them and which
    a worker would inherit. With -P, a bot's file cannot pass for a module that the start needs.
    """
    usual, before = spawn.get_command_line, os.environ.copy()

    def command_line(**values: Any) -> list[str]:
        python, *words = usual(**values)
        return [python, "-P", *({"-I": "-s", "-E": "-P"}.get(word, word) for word in words)]

    ignored = [
        name for name in before if name.startswith("PYTHON") and sys.flags.ignore_environment
    ]
    try:
        for name in ignored:
            del os.environ[name]
        os.environ["PYTHONHASHSEED"] = "0"
        spawn.get_command_line = command_line
        yield
    finally:
        spawn.get_command_line = usual
        os.environ.pop("PYTHONHASHSEED", None)
        os.environ.update({name: before[name] for name in before if name.startswith("PYTHON")})


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started meanwhile stays so, and prints no traceback while it is still importing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
