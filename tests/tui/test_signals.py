"""The screen on a real terminal, stopped from outside."""

import os
import select
import signal
import subprocess

import pytest

from istanbul.net.storage.saves import latest_unfinished, read_save
from tests.helpers.processes import COMMAND, LIMIT

termios = pytest.importorskip("termios", reason="needs a POSIX terminal")


class Terminal:
    """`istanbul play` on a pseudo-terminal."""

    def __init__(self):
        self.window, self.line = os.openpty()
        termios.tcsetwinsize(self.line, (24, 80))
        self.modes, self._shown = termios.tcgetattr(self.line), b""
        command = [*COMMAND, "play", "--pace", "0", "--seed", "5"]
        self.game = subprocess.Popen(command, stdin=self.line, stdout=self.line, stderr=self.line)

    def read_until(self, wanted):
        while wanted not in self._shown:
            assert select.select([self.window], [], [], LIMIT)[0], self._shown
            self._shown += os.read(self.window, 65536)

    def close_window(self):
        if self.window is not None:
            os.close(self.window)
        self.window = None


@pytest.fixture
def mid_turn():
    terminal = Terminal()
    try:
        terminal.read_until(b"Where to?")
        os.write(terminal.window, b"d")
        terminal.read_until(b"Fill up")
        yield terminal
    finally:
        terminal.game.kill()
        terminal.game.wait()
        terminal.close_window()
        os.close(terminal.line)


def saved_draft():
    return [str(move) for move in read_save(latest_unfinished()).draft]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_restores_the_terminal_and_keeps_the_half_played_turn(mid_turn, name):
    number = getattr(signal, name)
    mid_turn.game.send_signal(number)
    mid_turn.read_until(b"\x1b[?1049l")  # back from the alternate screen
    mid_turn.read_until(b"The game is saved.")
    assert mid_turn.game.wait(LIMIT) == 128 + number
    assert termios.tcgetattr(mid_turn.line) == mid_turn.modes
    assert saved_draft() == ["move 2"]


def test_closing_the_window_ends_the_program_and_keeps_the_half_played_turn(mid_turn):
    mid_turn.close_window()
    mid_turn.game.send_signal(signal.SIGHUP)
    assert mid_turn.game.wait(LIMIT) != 0
    assert saved_draft() == ["move 2"]
