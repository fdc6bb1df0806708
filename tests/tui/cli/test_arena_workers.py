"""The arena as a command of its own, with users' bots that do what bots should not."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from istanbul.core.record import parse_record
from istanbul.tui.cli.arena.lineup import Entrant
from istanbul.tui.cli.arena.patience import Patience
from istanbul.tui.cli.arena.progress import Progress
from istanbul.tui.cli.arena.workers import Waiting
from tests.helpers.processes import COMMAND

EASY = "from istanbul.core import Bot; easy = Bot('easy', 1).choose\n"  # line 1


@pytest.fixture
def arena(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, words, command=COMMAND, typed="", **variables):
        Path("bot.py").write_text(EASY + source)
        return subprocess.run(
            [*command, "arena", "--seed=1", *words.split()],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | variables,
            timeout=120,
        )

    return run


def texts_in(folder):
    return [file.read_text("utf-8") for file in sorted(Path(folder).iterdir())]


WHIMS = """
import random
SALT = random.randrange(99)
def choose(view):
    if view.round > 6:
        return easy(view)
    moves = list(set(view.legal_moves()) if view.round % 2 else set(map(str, view.legal_moves())))
    {more}
    return moves[(SALT + random.randrange(99) + more) % len(moves)]
"""


@pytest.mark.parametrize("more", ["more = 0", "import numpy; more = numpy.random.randint(99)"])
def test_a_seeded_match_repeats_whatever_the_jobs(arena, more):
    if "numpy" in more:
        pytest.importorskip("numpy")
    for jobs in "12":
        words = f"bot:choose easy --games 3 --jobs {jobs} --records {jobs}"
        assert arena(WHIMS.format(more=more), words, PYTHONHASHSEED=jobs).returncode == 0
    assert texts_in("1") == texts_in("2") and len(texts_in("1")) == 3


def test_workers_start_alike_whatever_pythons_flags_and_the_current_folder_hold(arena):
    Path("signal.py").write_text(EASY + "choose = easy; print(f\"<{hash('text')}>\")")
    command = [sys.executable, "-E", "-P", "-m", "istanbul.tui"]
    ran = arena("", "signal.py:choose easy --games 2 --jobs 2", command)
    first, second = re.findall(r"<-?\d+>", ran.stderr)
    assert (ran.returncode, first) == (0, second)


def test_workers_keep_two_versions_apart_though_one_has_a_file_named_like_a_module(arena):
    for folder in ("old", "new"):
        Path(folder).mkdir()
        Path(folder, "aid.py").write_text(EASY + f"NAME = {folder!r}")
        source = (
            "def choose(view):\n import aid\n print(aid.NAME, view.seat)\n return aid.easy(view)"
        )
        Path(folder, "random.py").write_text(source)
    ran = arena("", "old/random.py:choose new/random.py:choose --games 1 --jobs 2 --json")
    assert {line for line in ran.stderr.splitlines() if line[0] != "["} == {"old 0", "new 1"}
    assert len(json.loads(ran.stdout)["bots"]) == 2


NOISY = """
import ctypes, os, sys
libc = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
os.system("echo shell")
def choose(view):
    os.write(1, b"descriptor\\n"), libc.puts(b"C"), print("original", file=sys.__stdout__)
    return easy(view)
"""
PROFILED = [
    sys.executable,
    "-c",
    "import sys; from istanbul.tui.cli import main; sys.setprofile(lambda *_: 0); sys.exit(main())",
]


@pytest.mark.parametrize("command", [COMMAND, PROFILED], ids=["worker", "in place"])
def test_nothing_that_a_bot_prints_spoils_the_json(arena, command):
    ran = arena(NOISY, "bot:choose easy --games 1 --jobs 1 --json", command)
    assert json.loads(ran.stdout)["games"] == 1
    assert {"shell", "descriptor", "C", "original"} <= set(ran.stderr.split())


def in_round_two(line):
    """A bot with this as its line 5."""
    start = "import os, re, sys, time\ndef choose(view):\n if view.round == 2:"
    return f"{start}\n  {line}\n return easy(view)"


@pytest.mark.parametrize(
    ("line", "words", "told"),
    [
        ("time.sleep(999)", "--jobs 1 --timeout 2", "gave no answer in 2 s (bot.py:5, round 2 of"),
        ("re.match('(a*)*b', 'a' * 99)", "--jobs 2 --timeout 5", "in 5 s (bot.py:5, round 2 of"),
        ("os._exit(0)", "--jobs 1", "died (exit status 0) while bot:choose was running"),
        ("os.abort()", "--jobs 1", "while bot:choose was running (bot.py:5, round 2 of game 1)"),
        (
            "input()",
            "--jobs 2",
            "cannot read stdin while several games run; use --jobs 1 (bot.py:5)",
        ),
        ("sys.stdin.buffer.read()", "--jobs 2", "cannot read stdin"),
    ],
)
def test_a_bot_that_hangs_dies_or_reads_is_named_and_its_game_kept(arena, line, words, told):
    ran = arena(in_round_two(line), f"easy bot:choose --games 1 --records kept {words}")
    last = ran.stderr.splitlines()[-1]
    assert (ran.returncode, ran.stdout) == (1, "") and told in last and "bot:choose" in last
    [game] = [parse_record(text).game() for text in texts_in("kept")]
    assert (game.round, game.seat) == (2, 1)


def test_a_bot_that_hangs_on_import_is_named(arena):
    ran = arena("while True: __import__('time').sleep(1)", "easy bot:choose --timeout 0.5 --jobs 1")
    assert "bot:choose gave no answer in 2 s (bot.py:2, while loading)" in ran.stderr


def test_one_job_can_stop_at_a_breakpoint(arena):
    source = (
        "def choose(view, once=[1]):\n if once and once.pop(): breakpoint()\n return easy(view)"
    )
    ran = arena(source, "bot:choose easy --games 1 --jobs 1", typed="p 'round', view.round\nc\n")
    assert ran.returncode == 0 and "('round', 1)" in ran.stderr


def waited(seconds, own=0.01, timeout=None):
    """The seconds at which a wait is mentioned, and then the one at which it is given up."""
    told, progress, now = [], Progress(round=1), 0
    patience = Patience(timeout, lambda _sentence: told.append(now))
    try:
        for now in range(seconds):
            patience.bear(Entrant("slow", "slow", own, None), Waiting(progress, "", now))
    except ValueError:
        return told, now
    return told, None


def test_a_wait_is_mentioned_ever_less_often_and_then_given_up():
    assert waited(100) == ([6, 12, 24], 31)
    assert waited(100, timeout=0) == ([6, 12, 24, 48, 96], None)
    assert waited(100, timeout=2) == ([], 2)


def test_a_bot_that_was_given_long_may_take_it():
    assert waited(1000, own=600) == ([], None)
