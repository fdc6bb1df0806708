"""The real command on a pseudo-terminal, as people's terminals behave. Not on Windows."""

import codecs
import contextlib
import os
import select
import subprocess
import sys
import time
import unicodedata

import pyte
import pytest

from istanbul.net.storage.saves import latest_unfinished, read_save
from istanbul.tui.terminal.modes import LEAVE, RESTORE_TITLE
from tests.helpers.processes import COMMAND, LIMIT

PLAY = ("play", "--pace", "0", "--seed", "5")
_OF_A_TERMINAL = ("TERM", "COLOR", "NO_COLOR", "FORCE_COLOR", "CLICOLOR", "LANG", "LC_", "TTY_")


class Emulator(pyte.Screen):
    """Says where its cursor is to `answer`. A `wide` one gives ambiguous symbols two cells."""

    def __init__(self, size, answer=None, wide=False):
        super().__init__(*size)
        self._answer, self._wide = answer, wide

    def draw(self, data):
        if self._wide:
            data = "".join(c + " " * (unicodedata.east_asian_width(c) == "A") for c in data)
        super().draw(data)

    def write_process_input(self, data):
        if self._answer:
            self._answer(data)


def sabotaged(code):
    """The command, in a Python that has first run this."""
    run = "import sys\nfrom istanbul.tui.cli import main\nsys.exit(main())"
    return [sys.executable, "-c", f"{code}\n{run}"]


def saved_draft():
    return [str(move) for move in read_save(latest_unfinished()).draft]


class Terminal:
    """Closing it sends no SIGHUP, as it is nobody's controlling terminal."""

    def __init__(
        self,
        *words,
        env=None,
        size=(80, 24),
        command=COMMAND,
        encoding="utf-8",
        answers=True,
        wide=False,
        stderr=None,
    ):
        self._termios = pytest.importorskip("termios", reason="needs a POSIX terminal")
        self._window, self._line = os.openpty()
        self._termios.tcsetwinsize(self._line, size[::-1])
        self._first_modes = self._termios.tcgetattr(self._line)
        self.output, self.held_answers = b"", []
        answer = self.type if answers else self.held_answers.append
        self.screen = Emulator(size if all(size) else (80, 24), answer, wide)
        self._stream = pyte.Stream(self.screen)
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        usual = {
            name: os.environ[name] for name in os.environ if not name.startswith(_OF_A_TERMINAL)
        }
        usual |= {"TERM": "xterm-256color", "LANG": "en_US.UTF-8"} | (env or {})
        self.popen = subprocess.Popen(
            [*command, *words],
            stdin=self._line,
            stdout=self._line,
            stderr=stderr or self._line,
            env={name: value for name, value in usual.items() if value is not None},
            start_new_session=True,
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def last_words(self):
        """What was printed once the screen had been left."""
        return self.output.rpartition(LEAVE + RESTORE_TITLE)[2].decode().strip()

    @property
    def is_restored(self):
        is_left = self.output.rfind(b"\x1b[?1049l") >= self.output.rfind(b"\x1b[?1049h")
        return is_left and self._termios.tcgetattr(self._line) == self._first_modes

    def shows(self, words):
        return words in " ".join(self.text.split())

    def read(self, seconds=0.02):
        ready = self._window is not None and select.select([self._window], [], [], seconds)[0]
        data = os.read(self._window, 65536) if ready else b""
        self.output += data
        self._stream.feed(self._decoder.decode(data))
        return data

    def until(self, wanted):
        """Waits for words to show, or a function to return true."""
        holds = wanted if callable(wanted) else lambda: self.shows(wanted)
        deadline = time.monotonic() + LIMIT
        while not holds():
            has_ended = self.popen.poll() is not None
            assert self.read() or not has_ended or holds(), f"it ended:\n{self.text}"
            assert time.monotonic() < deadline, f"never came: {wanted}\n{self.text}"
        return self

    def type(self, keys):
        data = keys if isinstance(keys, bytes) else keys.encode()
        while data:
            data = data[os.write(self._window, data[:1024]) :]

    def press(self, keys, then):
        self.type(keys)
        return self.until(then)

    def resize(self, size):
        import signal

        self.screen.resize(*size[::-1])
        self._termios.tcsetwinsize(self._line, size[::-1])
        self.popen.send_signal(signal.SIGWINCH)

    def ended(self):
        if self._window is not None:
            self.until(lambda: self.popen.poll() is not None and not self.read(0))
        return self.popen.wait(LIMIT)

    def close_window(self):
        if self._window is not None:
            os.close(self._window)
        self._window = None

    def close(self):
        self.popen.kill()
        self.popen.wait()
        self.close_window()
        os.close(self._line)


@pytest.fixture
def terminal():
    """Starts a `Terminal`, which ends with the test."""
    with contextlib.ExitStack() as started:
        yield lambda *words, **options: started.enter_context(
            contextlib.closing(Terminal(*words, **options))
        )
