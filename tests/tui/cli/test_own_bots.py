"""Users' own bots at a table: noisy, stuck, failing or absent."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from istanbul.core.record import parse_record
from istanbul.net.club.index import read_shelf
from istanbul.net.club.results import PROGRAM
from istanbul.net.guest_bot import play_seat
from istanbul.net.protocol import limits
from istanbul.net.protocol.failures import Cause
from istanbul.tui.cli.programs import Program, name_of
from istanbul.tui.present.words.table_news import table_news
from istanbul.tui.present.words.tables import seat_note
from tests.helpers.friends import friend as friend
from tests.helpers.releases import ON_FIRST, needs_first
from tests.helpers.sessions import (
    eventually,
    failure_of,
    finish,
    hosting,
    join,
    live,
    local_game,
    opened,
    play_turn,
    resume,
)

BOTS = """\
import ctypes, os, pathlib, re, subprocess, sys, threading, time
from istanbul.core import Bot

easy = Bot("easy", seed=1)
pathlib.Path("imported").touch()

def stuck(view):
    while not pathlib.Path("go").exists(): time.sleep(0.01)
    return easy.choose(view)

def hog(view):
    re.match("(a+)+$", "a" * 99 + "b")

def broken(view):
    return {}["gem"] if not pathlib.Path("go").exists() else easy.choose(view)

def quitter(view):
    os._exit(3)

def fine(view):
    return easy.choose(view)

class Noisy:
    def __init__(self):
        print("noise: made")
        subprocess.run([sys.executable, "-S", "-c", "print('noise: child')"])

    def choose(self, view):
        threading.Thread(target=print, args=["noise: thread"]).start()
        os.write(1, b"noise: descriptor\\n")
        if os.name == "posix":
            ctypes.CDLL(None).puts(b"noise: C")
        return easy.choose(view)

print("noise: imported")
"""


@pytest.fixture
def own(tmp_path, monkeypatch):
    """Starts one of `BOTS`."""
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    with contextlib.ExitStack() as stack:

        def start(name):
            program = Program(f"mine.py:{name}", name, 1)
            stack.callback(program.close)
            program.start()
            return program

        monkeypatch.setattr("istanbul.tui.cli.programs._PARTING", 0.1)
        yield start


@pytest.fixture
def impatient(monkeypatch):
    """Call it once the bot has started, which must take whatever time it needs."""
    monkeypatch.setattr("istanbul.tui.cli.programs._EARLY", 0.01)
    return lambda: monkeypatch.setattr(limits, "SLOW_PROGRAM", 0.3)


def joining(host, bot):
    words = ["join", str(host.addresses[0]), "--bot", f"mine:{bot}"]
    command = [sys.executable, "-m", "istanbul.tui", *words]
    return asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


@live
async def test_whatever_a_bot_prints_goes_to_stderr_and_leaves_the_record_whole(own):
    host = await opened(hosting(2, headless=True, bots=("easy",)))
    out, err = await (await joining(host, "Noisy")).communicate()
    record = parse_record(out)
    assert record.game().is_over and b"noise" not in out and record.headers["programs"] == "seat 1"
    kinds = ["imported", "made", "child", "thread", "descriptor", *["C"] * (os.name == "posix")]
    assert all(f"noise: {kind}".encode() in err for kind in kinds)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@live
async def test_ctrl_c_ends_a_bot_that_hangs(own):
    host = await opened(hosting(2, headless=True, bots=("easy",)))
    guest = await joining(host, "hog")
    await host.until(lambda: host.game and host.game.seat == 1)
    guest.send_signal(signal.SIGINT)
    _out, err = await guest.communicate()  # which the bot's process would hold open
    assert guest.returncode == 130 and b"Traceback" not in err


@pytest.mark.parametrize(("bot", "line"), [("stuck", 8), ("hog", 12)])
@live
async def test_the_owner_is_told_where_a_bot_hangs_and_a_stand_in_finishes(
    own, impatient, bot, line
):
    program = own(bot)
    impatient()
    session = await opened(local_game(bots=[program], shuffle=False))
    await play_turn(session)
    await eventually(lambda: program.where() and session.failure)
    assert (session.failure.cause, program.where()) == (Cause.BOT_SLOW, f"mine.py:{line}")
    session.controls.stand_in(1)
    await finish(session)
    [result] = read_shelf().results
    assert result.players[1].bot == PROGRAM and not result.rated


@live
async def test_a_guests_slow_bot_has_its_seat_back_once_it_answers(own, impatient):
    program, warnings = own("stuck"), []
    impatient()
    host = await opened(hosting(2))
    guest = await opened(join(host.addresses[0], "Hal", bot="mine:stuck"))
    guest.spawn(play_seat(guest, program, warn=warnings.append))
    assert seat_note(host.table, 1, host.seats) == "program"
    host.controls.start()
    await play_turn(host)
    await eventually(lambda: warnings)
    host.controls.stand_in(1)
    await play_turn(host)
    await guest.until(lambda: guest.table.seats[1].stand_in)
    Path("go").touch()
    await host.until(lambda: not host.table.seats[1].stand_in)
    assert warnings[0].cause is Cause.BOT_SLOW


@pytest.mark.parametrize(
    ("bot", "words"), [("broken", "KeyError: 'gem' (mine.py:15)"), ("quitter", "ended (exit 3)")]
)
@live
async def test_a_bot_that_fails_is_named_with_its_line_and_has_a_stand_in_at_once(own, bot, words):
    session = await opened(local_game(bots=[own(bot)], shuffle=False))
    await play_turn(session)
    await session.until(lambda: session.can_play)
    news = table_news(session)
    assert news.line == f"A bot stands in for {bot}" and words in news.story


@live
async def test_a_mended_bot_can_be_started_again(own):
    session = await opened(local_game(bots=[own("broken")], shuffle=False))
    await play_turn(session)
    await session.until(lambda: session.can_play)
    Path("go").touch()
    session.controls.stand_in(1, "")
    await play_turn(session)
    await session.until(lambda: session.can_play)
    assert not session.failure and not session.table.seats[1].stand_in


@live
async def test_a_save_never_starts_a_bot_which_comes_back_only_when_named(own):
    program = own("fine")
    first = await opened(local_game(bots=[program], shuffle=False))
    await first.close()
    Path("imported").unlink()
    without = await opened(resume(first.save_path))
    await play_turn(without)
    await without.until(lambda: without.can_play)
    assert without.failure.cause is Cause.BOT_MISSING and not Path("imported").exists()
    await without.close()
    stranger = Program("mine.py:stuck", "stuck", 1)
    assert (await failure_of(resume(first.save_path, bots=(stranger,)))).cause is Cause.BOT_UNSEATED
    again = await opened(resume(first.save_path, bots=(program,)))
    await finish(again)
    assert not again.failure and again.timesheet.stood_in == (0, 1)
    again.controls.rematch(at_once=True)
    await play_turn(again)
    await again.until(lambda: again.can_play)
    assert not any(again.timesheet.stood_in)


@needs_first
@live
async def test_at_a_host_on_the_first_release_a_stuck_bot_says_so_and_leaves(
    own, impatient, friend, monkeypatch
):
    program = own("stuck")
    address = friend("ada", ON_FIRST).host("--seats", 2, "--bots", "easy")
    impatient()
    monkeypatch.setattr(limits, "STUCK_PROGRAM", 0.6)
    guest = await opened(join(address, "Hal", bot="mine:stuck"))
    assert (await failure_of(play_seat(guest, program))).cause is Cause.BOT_STUCK
    await guest.until(lambda: any("Hal is slow to answer" in line.text for line in guest.chat))


def test_a_demo_seats_your_own_bot_twice(own, istanbul):
    ran = istanbul("demo", "--plain", "--bots", "mine:fine,easy,mine.py:fine")
    record = parse_record(ran.out)
    assert ran.status == 0 and record.game().is_over
    assert {"fine", "fine 2"} < set(record.headers.values())


def test_a_bot_that_cannot_be_loaded_is_refused_before_a_table_opens(own, istanbul):
    ran = istanbul("demo", "--plain", "--bots", "easy,mine:absent")
    assert (ran.status, ran.out) == (1, "") and "mine:absent cannot be loaded" in ran.err


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("mybot:magpie", "magpie"),
        ("old/shop.py:choose", "shop"),
        ("bots.shop:Keeper", "Keeper"),
        ("hard@nets/new.bin", "hard@new"),
        ("hard@home/shop.py:choose", "shop"),
    ],
)
def test_a_bots_name_at_the_table_has_no_folder(spec, name):
    assert name_of(spec) == name
