"""The screen and the other commands, stopped from outside."""

import os
import signal

import pytest

from tests.helpers.terminals import PLAY, saved_draft, terminal

__all__ = ["terminal"]

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


@pytest.fixture
def mid_turn(terminal):
    return terminal(*PLAY).until("Where to?").press("d", "Fill up")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_restores_the_terminal_and_keeps_the_half_played_turn(mid_turn, name):
    number = getattr(signal, name)
    mid_turn.popen.send_signal(number)
    assert mid_turn.ended() == 128 + number
    assert mid_turn.is_restored and mid_turn.last_words.startswith("The game is saved.")
    assert saved_draft() == ["move 2"]


def test_closing_the_window_ends_the_program_and_keeps_the_half_played_turn(mid_turn):
    mid_turn.close_window()
    mid_turn.popen.send_signal(signal.SIGHUP)
    assert mid_turn.ended() == 128 + signal.SIGHUP
    assert saved_draft() == ["move 2"]


def test_a_headless_host_that_is_told_to_stop_says_goodbye_to_its_table(spawn):
    host = spawn("host", "--headless", "--bind", "127.0.0.1", "--port", 0)
    watcher = spawn("watch", host.address(), "--plain")
    watcher.until(lambda: "Waiting for the game" in watcher.err)
    host.popen.terminate()
    assert host.wait() == 128 + signal.SIGTERM
    watcher.until(lambda: "The host closed the table." in watcher.err)


def test_an_arena_that_is_told_to_stop_reports_its_games_so_far(terminal):
    arena = terminal("arena", "easy", "easy", "--games", "10000", "--jobs", "1")
    arena.until(lambda: b" 20/10000" in arena.output)
    arena.popen.terminate()
    assert arena.ended() == 128 + signal.SIGTERM and arena.shows("easy")
