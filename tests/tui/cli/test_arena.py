import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from istanbul.core.bots import LEVELS, eval
from istanbul.core.record import parse_record
from istanbul.tui.cli import main, user_bots
from istanbul.tui.cli.arena import lineup, matches
from istanbul.tui.cli.arena.matches import Entrant, Match, Result
from istanbul.tui.cli.arena.records import short_names
from istanbul.tui.cli.arena.scores import summary, wilson
from tests.helpers.processes import COMMAND

EXAMPLE = Path(__file__).parents[3] / "examples" / "shopkeeper.py"
USERS_BOTS = """
import os
import threading
from istanbul.core import Bot

print("noise on import")
asked = set()

def timed(view, seconds):
    print("noise")
    asked.add((seconds, view == view.seen_by(view.seat)))
    return str(Bot("easy", 1).choose(view))

def idle(view):
    return max(view.legal_moves(), key=lambda move: ("idle" in move.args, move.verb == "end"))

def cheat(view):
    return "buy"

def dealer(view):
    return "hand 1 ?"

def broken(view):
    return 1 / 0

class Tiring:
    made = 0

    def __init__(self):
        Tiring.made += 1

    def choose(self, view):
        if Tiring.made > 3:  # games, in each process
            threading.Event().wait()
        return Bot("easy", 1).choose(view)

def late(view):
    return "buy" if view.round == 3 else Bot("easy", 1).choose(view)

def fatal(view):
    os._exit(3)
"""


@pytest.fixture
def arena(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine.py").write_text(USERS_BOTS)

    def run(words):
        status = main(["arena", "--jobs", "1", "--seed", "1", *words.split()])
        return status, *capsys.readouterr()

    yield run
    sys.modules.pop("mine", None)


def figures(arena, words):
    status, out, _err = arena(f"{words} --json")
    assert status == 0
    return json.loads(out)


def test_the_table_goes_to_stdout_and_the_progress_to_stderr(arena):
    status, out, err = arena("medium easy --games 4")
    assert status == 0
    assert [line.split()[0] for line in out.splitlines()[2:5]] == ["Contender", "medium", "easy"]
    assert "Mean rounds" in out and "4/4" in err and "4/4" not in out


def test_processes_give_the_same_figures_as_one(arena):
    words = "hard@3i easy --players 3 --games 6 --layout random --layout long --encounters after"
    found = figures(arena, words)
    assert found == figures(arena, f"{words} --jobs 2")
    assert [(bot["name"], bot["seats"]) for bot in found["bots"]] == [("hard@3i", 1), ("easy", 2)]
    assert sum(bot["wins"] for bot in found["bots"]) == pytest.approx(6)


def test_every_bot_sits_in_every_seat_on_every_layout():
    lineup = tuple(Entrant(name, name, None, 1) for name in "abc")
    match = Match(lineup, 6, ("short", "long"), "before", 0, 1)
    sat = {
        (match.layout(game), *seat) for game in range(6) for seat in enumerate(match.seating(game))
    }
    assert len(sat) == 2 * 3 * 3


def test_wins_follow_the_bot_round_the_table_and_a_shared_one_is_split():
    match = Match(
        tuple(Entrant(name, name, None, 1) for name in "ab"), 4, ("short",), "after", 0, 1
    )
    results = [Result(0, (0,), 20), Result(1, (1,), 22), Result(2, (0, 1), 24), Result(3, (), 501)]
    found = summary(match, results)
    assert [bot["wins"] for bot in found["bots"]] == [2.5, 0.5]
    assert (found["mean_rounds"], found["unfinished"]) == (22, 1)


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_users_bot_gets_its_own_view_and_limit_and_cannot_spoil_the_json(arena):
    assert figures(arena, "--bots mine:timed@0.5,easy --games 1")["games"] == 1
    assert sys.modules["mine"].asked == {(0.5, True)}


def test_the_example_bot_finishes_a_game(arena):
    shutil.copy(EXAMPLE, Path.cwd())
    assert figures(arena, "shopkeeper:Shopkeeper --games 1")["mean_rounds"] < 60


def test_an_endless_game_is_given_up(arena, monkeypatch):
    monkeypatch.setattr(matches, "LONGEST_GAME", 20)
    status, out, _err = arena("mine:idle --games 2")
    assert (status, out.splitlines()[-1]) == (0, "Games given up as endless: 2")


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("expert", "expert"),
        ("nowhere:Bot", "nowhere"),
        ("mine:missing", "missing"),
        ("hard@soon", "hard@soon"),
        ("hard@0i", "hard@0i"),
        ("easy easy easy --players 2", "3 bots"),
        ("easy easy easy easy easy easy", "6 bots"),
        ("--games 0", "--games"),
        ("mine:cheat easy", "“buy” in round 1"),
        ("mine:dealer easy", "hand 1"),
        ("mine:broken easy", "ZeroDivisionError: division by zero (mine.py:24)"),
        ("mine:broken easy --jobs 2", "ZeroDivisionError: division by zero (mine.py:24)"),
        ("easy mine:fatal --jobs 2", "died (exit status 3) while mine:fatal was running"),
        ("mine:missing --jobs 2", "missing"),
        ("easy --records mine.py", "Cannot keep records in mine.py"),
        ("hard@mine.py@soon", "no usable limit"),
    ],
)
def test_a_failure_is_one_sentence_that_names_its_cause(arena, words, named):
    status, out, err = arena(words)
    assert (status > 0, out) == (True, "")
    assert named in err.splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_prints_the_figures_so_far_and_leaves_no_process(arena):
    command = [*COMMAND, "arena", "mine:Tiring", "easy", "--games=60", "--jobs=2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--json"], start_new_session=True, **pipes) as process:
        assert any("6/60" in line for line in process.stderr)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)  # which waits for all that hold the pipes
    assert (process.returncode, "Traceback" in err) == (130, False)
    assert json.loads(out)["games"] == 6


def test_the_usual_bots_are_three_and_the_help_names_every_level(istanbul):
    for players, usual in ((None, "hard medium easy"), (2, "hard medium")):
        assert [each.name for each in lineup.read_lineup([], players, 0, None)] == usual.split()
    assert ", ".join(LEVELS) in " ".join(istanbul("arena", "--help").out.split())


def test_each_game_is_kept_as_a_record_that_replays(arena, istanbul):
    words = "medium easy --games 2 --layout random --records kept/here"
    found = figures(arena, f"{words} --jobs 2")
    files = sorted(Path("kept/here").iterdir())
    records = [parse_record(file.read_bytes()) for file in files]
    assert [[each.headers[key] for key in ("seat 0", "seed", "game")] for each in records] == [
        ["medium", "1", "1"],
        ["easy", "1", "2"],
    ]
    winners = [each.headers[f"seat {each.game().winners[0]}"] for each in records]
    assert winners.count("medium") == found["bots"][0]["wins"]
    assert istanbul("replay", files[0], "--plain").status == 0


def test_a_second_match_leaves_the_firsts_records_alone(arena):
    arena("easy --games 2 --records .")
    Path("seed1-game2.txt").write_text("my notes")
    assert "seed1-run2-game*.txt" in arena("easy --games 2 --records .")[2]
    assert Path("seed1-game2.txt").read_text() == "my notes"
    assert Path("seed1-run2-game1.txt").read_bytes() == Path("seed1-game1.txt").read_bytes()


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_game_in_which_a_bot_failed_is_kept_up_to_that_decision(arena, jobs):
    status, _out, err = arena(f"easy mine:late --games 1 --records kept --jobs {jobs}")
    [file] = Path("kept").iterdir()
    record = parse_record(file.read_bytes())
    assert (status, record.game().round, record.game().seat) == (1, 3, 1)
    assert str(file) in err and record.headers["stopped"] == err.splitlines()[-1]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ("easy /home/ada/bots/v1/bot.py:choose", "easy|bot.py:choose"),
        (
            "/home/ada/v1/bot.py:choose /home/ada/v2/bot.py:choose",
            "v1/bot.py:choose|v2/bot.py:choose",
        ),
        (
            "a_very_long_name_indeed:A a_very_long_name_indeed:B",
            "a_very_long_name_ind|a_very_long_name_i 2",
        ),
    ],
)
def test_long_names_still_differ_on_a_screen(names, shown):
    assert list(short_names(names.split()).values()) == shown.split("|")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("hard@new.bin", ("hard", "new.bin", 0.01, None)),
        ("hard@new.bin@0.1", ("hard", "new.bin", 0.1, None)),
        ("Medium@5i@new.bin", ("Medium", "new.bin", None, 5)),
        ("hard@plain", ("hard", "plain", 0.01, None)),
        ("hard@run@2/my net.bin@5i", ("hard", "run@2/my net.bin", None, 5)),
        ("hard@a,b.bin@5i", ("hard", "a,b.bin", None, 5)),
        (r"hard@C:\nets\new.bin@2s", ("hard", r"C:\nets\new.bin", 2, None)),
        ("hard@1e-3", ("hard", None, 0.001, None)),
        ("hard@home/bot.py:choose", ("hard@home/bot.py:choose", None, 0.01, None)),
        (r"C:\a@b\bot.py:choose@3i", (r"C:\a@b\bot.py:choose", None, None, 3)),
        ("a,b.py:choose@3i", ("a,b.py:choose", None, None, 3)),
    ],
)
def test_a_bot_is_read_with_its_weights_and_its_limit(arena, monkeypatch, typed, read):
    for name in ("plain", "a,b.bin", "a,b.py"):
        Path(name).touch()
    given = []
    monkeypatch.setattr(user_bots, "Bot", lambda _level, _seed, _threads, *own: given.extend(own))
    entrant, _same = lineup.read_lineup([typed], 2, None, None)
    assert (entrant.bot, entrant.weights, entrant.seconds, entrant.iterations) == read
    assert given == ([Path(read[1])] if read[1] else [])


def test_two_weights_files_meet_and_a_bad_one_is_refused_before_any_game(arena):
    shutil.copy(Path(eval.__file__).with_name("network.bin"), "new.bin")
    copied = figures(arena, "hard@new.bin@1i easy --games 2 --jobs 2")
    shipped = figures(arena, "hard@1i easy --games 2")
    assert (copied["bots"][0]["weights"], copied["mean_rounds"]) == (
        "new.bin",
        shipped["mean_rounds"],
    )
    for file in ("mine.py", "missing.bin"):
        status, out, err = arena(f"easy hard@{file} --records kept")
        assert (status, out, Path("kept").exists()) == (1, "", False)
        assert err.startswith(f"The weights in {file} cannot be used")
