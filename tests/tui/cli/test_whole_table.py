import os
import signal
import subprocess
import sys

import pytest

from istanbul.core.record import parse_record
from istanbul.net.storage.saves import read_record
from tests.helpers.conformance import GAMES
from tests.helpers.processes import COMMAND, LIMIT

HOST = ("host", "--headless", "--bind", "127.0.0.1", "--port", "0", "--pace", "0")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def as_seen_by(seat, record):
    game, seen = record.start(), []
    for event in record.events:
        seen.append(event if game.secret_of(event) in (None, seat) else event.masked())
        game.play(event)
    return tuple(seen)


def test_host_two_joiners_and_a_spectator_finish_and_agree_on_every_event(
    spawn, tmp_path, istanbul
):
    host = spawn(*HOST, "--seats", 3, "--bots", "easy", "--password", "sésame", "--save", "game")
    table = (host.address(), "--password", "sésame")
    spectator = spawn("watch", *table, "--plain")
    joiners = {"Ada": spawn("join", *table, "--bot", "easy", "--name", "Ada")}
    spectator.until(lambda: "Waiting" in spectator.err)
    joiners["Zoé"] = spawn("join", *table, "--bot", "easy", "--name", "Zoé", "--lang", "fr")
    assert [each.wait() for each in (*joiners.values(), spectator, host)] == [0, 0, 0, 0]
    assert (host.out, host.err.count("\n")) == ("", 1)

    saved = parse_record(istanbul("replay", tmp_path / "game", "--plain").out)
    assert saved.game().is_over
    assert "?" not in saved.text()
    assert parse_record(spectator.out).events == as_seen_by(None, saved)
    seats = {name: int(key.split()[1]) for key, name in saved.headers.items() if "seat" in key}
    for name, joiner in joiners.items():
        assert parse_record(joiner.out).events == as_seen_by(seats[name], saved)


def test_table_is_listed_and_refuses_a_wrong_password(spawn, istanbul):
    address = spawn(*HOST, "--name", "Kemal", "--password", "sesame").address()
    assert (
        f"{address}\tKemal\tin the lobby, free seats: 4 of 4, password needed\n"
        in istanbul("join").out
    )
    assert "needs a password" in istanbul("watch", address).err
    assert "Wrong password" in istanbul("watch", address, "--password", "barley").err


def test_users_own_bot_plays_a_seat(spawn, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from istanbul.core import Bot\n"
        "class Mine:\n"
        "    def choose(self, view):\n"
        "        return str(Bot('easy', seed=1).choose(view))\n"
    )
    host = spawn(*HOST, "--seats", 2, "--bots", "easy")
    joiner = spawn("join", host.address(), "--bot", "mine:Mine")
    assert joiner.wait() == 0, joiner.err
    assert host.wait() == 0
    assert parse_record(joiner.out).game().is_over


@posix_only
def test_ctrl_c_exits_quietly(spawn):
    demo = spawn("demo", "--bots", "easy,easy", "--pace", "1")
    demo.until(lambda: "drew" in demo.out)
    demo.popen.send_signal(signal.SIGINT)
    assert (demo.wait(), demo.err) == (130, "")
    assert parse_record(demo.out).events


@pytest.mark.parametrize(
    "words", [("demo",), ("replay", GAMES / "example.txt"), ("--help",)], ids=str
)
def test_closed_pipe_exits_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*COMMAND, *words], stdout=writer, stderr=subprocess.PIPE, timeout=LIMIT)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_record_is_utf8_whatever_the_consoles_encoding(spawn, tmp_path):
    (tmp_path / "game.txt").write_text("players: 2\nseat 0: Çağrı 李\n", encoding="utf-8")
    replay = spawn("replay", "game.txt", env={"PYTHONIOENCODING": "cp1252"})
    assert replay.wait() == 0
    assert "Çağrı 李" in replay.out


@posix_only
def test_ctrl_c_on_the_screen_restores_the_terminal():
    import pty
    import select
    import termios

    keyboard, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    before, shown = termios.tcgetattr(terminal), b""
    screen = subprocess.Popen([*COMMAND, "play"], stdin=terminal, stdout=terminal, stderr=terminal)

    def read_until(wanted):
        nonlocal shown
        while wanted not in shown:
            assert select.select([keyboard], [], [], LIMIT)[0], shown
            shown += os.read(keyboard, 65536)

    try:
        read_until(b"Wainwright")
        assert termios.tcgetattr(terminal) != before
        os.write(keyboard, b"\x03")
        read_until(b"\x1b[?1049l")  # back from the alternate screen
        assert screen.wait(LIMIT) == 0
        assert termios.tcgetattr(terminal) == before
    finally:
        screen.kill()
        os.close(keyboard)
        os.close(terminal)


def test_password_is_asked_for_when_the_table_needs_one(spawn, istanbul, monkeypatch):
    typed = iter(["barley", "", "barley"])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("getpass.getpass", lambda prompt: next(typed))
    address = spawn(*HOST, "--password", "sesame").address()
    assert "Wrong password" in istanbul("watch", address, "--plain").err
    assert "needs a password" in istanbul("watch", address, "--plain").err
    assert "Wrong password" in istanbul("watch", address, "--plain", "--password").err


def test_guest_resumes_headless_and_takes_over_from_a_dead_host(spawn, tmp_path):
    host = spawn(*HOST, "--seats", 2, "--bots", "easy")
    home = {"ISTANBUL_HOME": str(tmp_path / "guest")}
    guest = spawn("join", host.address(), "--bot", "easy", "--pace", 1, env=home)
    guest.until(lambda: guest.out.count("end") > 2)
    for process in (host, guest):
        process.popen.kill()
        process.wait()
    [journal] = (tmp_path / "guest").rglob("*.istanbul")
    resumed = spawn("resume", journal, "--headless", "--take-over", "--pace", 0, env=home)
    assert resumed.wait() == 0, resumed.err
    assert read_record(journal).game().is_over
