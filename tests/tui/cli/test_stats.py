import json
import subprocess
import sys
import time

import pytest

from istanbul.net.club.names import names_path
from istanbul.tui.terminal.streams import ascii_prose
from tests.helpers.club import finish
from tests.helpers.shelf import put


def players(ran):
    return {each["name"]: (each["games"], each["wins"]) for each in json.loads(ran.out)["players"]}


def test_an_empty_book_says_so(istanbul):
    assert istanbul("stats") == (
        0,
        "No game has been finished yet. The book fills as you play.\n",
        "",
    )
    assert players(istanbul("stats", "--json")) == {}


def test_the_figures_come_as_json_for_a_period(istanbul):
    finish("Bob", "Ada", when=time.time() - 400 * 86400)
    finish("Ada", "Bob", "Ayla:hard", shared=True)
    assert players(istanbul("stats", "--json")) == {
        "Bob": (2, 1.5),
        "Ada": (2, 0.5),
        "Ayla": (1, 0),
    }
    tonight = json.loads(istanbul("stats", "--json", "--period", "tonight").out)
    ada, _bob, bot = tonight["players"]
    assert (tonight["games"], ada["bot"], bot["bot"]) == (1, None, "hard")
    assert ada["head_to_head"][0] == {
        "name": "Ayla",
        "bot": "hard",
        "ahead": 1,
        "level": 0,
        "behind": 0,
    }
    assert ada["rating_change"] > 0 > bot["rating_change"] == bot["rating"] - 1000
    assert tonight["quickest_win"]["rounds"] == 15


def test_the_text_marks_bots_and_has_the_records_and_the_head_to_head(istanbul):
    for age in (3, 2):
        finish("Ada", "Ayla:easy", when=time.time() - age)
    finish("Bob", "Ada", which=-1)
    words = " ".join(istanbul("stats", "--ascii").out.split())
    for text in (
        "Most wins Ada · 2 wins",
        "Most games Ada · 3 games",
        "Best streak Ada · 2 in a row",
        "Quickest win Ada",
        "Ayla (easy bot) 0 2",
        "Ada Ayla (easy bot) 2–0, Bob 0–1",
    ):
        assert ascii_prose(text) in words


def test_in_ascii_names_are_spelled_out(istanbul):
    finish("Иван", "[b]Zoé")
    out = istanbul("stats", "--ascii").out
    assert out.isascii() and "Ivan" in out and "[b]Zoe" in out


def test_damaged_files_are_named_apart_from_the_figures(istanbul):
    finish("Ada", "Bob")
    paths = [put(f"empty{number}", b"") for number in range(7)]
    names_path().write_text("{")
    ran = istanbul("stats", "--json")
    assert (ran.status, players(ran)["Ada"]) == (0, (1, 1))
    assert sorted(json.loads(ran.out)["unreadable"]) == list(map(str, paths))
    assert ran.err.count("is not an Istanbul save") == 5
    assert "7 saves cannot be read" in ran.err and "club-names.json is damaged" in ran.err


def test_two_names_are_merged_and_parted(istanbul):
    finish("Bobby", "Ada")
    finish("Bob", "Ada")
    ran = istanbul("stats", "--merge", "bobby", "BOB")
    assert ran.err == "The games played as Bobby now count for Bob.\n"
    assert "Bob, also Bobby" in ran.out
    assert players(istanbul("stats", "--json")) == {"Bob": (2, 2), "Ada": (2, 0)}
    assert players(istanbul("stats", "--json", "--unmerge", "Bobby"))["Bob"] == (1, 1)


@pytest.mark.parametrize(
    ("words", "status", "complaint"),
    [
        ("--merge Bobi Ada", 1, "(did you mean"),
        ("--merge Ayla Ada", 1, "No person called"),
        ("--merge ada Ada", 1, "the same name"),
        ("--unmerge Ada", 1, "merged with no other"),
        ("--merge Ada", 2, "--merge needs two values"),
        ("--merge Ada Bob --unmerge Ada", 2, "--unmerge cannot go with --merge"),
        ("--period week", 2, "tonight, year or ever"),
    ],
)
def test_a_mistake_is_one_sentence_and_merges_nothing(istanbul, words, status, complaint):
    finish("Ada", "Bob", "Ayla:easy")
    ran = istanbul("stats", *words.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (status, "", 1)
    assert complaint in ran.err and not names_path().exists()


def test_it_needs_neither_textual_nor_sockets():
    finish("Ada", "Bob")
    code = (
        "import sys; from istanbul.tui.cli import main; main(['stats']);"
        "print({'textual', 'zmq'} & set(sys.modules))"
    )
    out = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    assert "Ada" in out and out.endswith("set()\n")
