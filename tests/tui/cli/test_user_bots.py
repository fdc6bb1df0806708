import inspect
import json
import random
import sys
from pathlib import Path

import pytest

from istanbul.tui.cli.user_bots import load_bot
from istanbul.tui.cli.user_bots.folders import Folder


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files in the current folder, with "WHO" standing for the first part of their path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def write(files, folders=("old", "new")):
        for folder in folders:
            for name, text in files.items():
                path = tmp_path / folder / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text.replace("WHO", repr(folder)))

    yield write
    if Folder._present:
        Folder._present.leave()


def answers(*specs):
    """Twice round, as in a game."""
    bots = [load_bot(spec) for spec in specs]
    return [bot.choose(None) for bot in bots * 2]


PLAIN = "def choose(view): return WHO"
NAMED = "NAME = WHO"


@pytest.mark.parametrize(
    ("spec", "files"),
    [
        ("bot.py", {"bot.py": PLAIN}),
        ("bot", {"bot.py": PLAIN}),
        ("my bot@2.v1.py", {"my bot@2.v1.py": PLAIN}),
        ("__main__.py", {"__main__.py": PLAIN}),
        ("bot.py", {"bot.py": PLAIN, "bot/__init__.py": ""}),
        ("bot.py", {"bot.py": "from aid import NAME\nchoose = lambda v: NAME", "aid.py": NAMED}),
        ("bot.py", {"bot.py": "def choose(v):\n import aid\n return aid.NAME", "aid.py": NAMED}),
        (
            "bot.py",
            {
                "bot.py": "import importlib\n"
                "choose = lambda v: importlib.import_module('a.b').NAME",
                "a/b.py": NAMED,
            },
        ),
        (
            "bot.py",
            {
                "bot.py": "import aid, pickle\n"
                "choose = lambda v: pickle.loads(pickle.dumps(aid.A)).N",
                "aid.py": "class A: N = WHO",
            },
        ),
        (
            "bot.py",
            {
                "bot.py": "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/lib')\n"
                "def choose(v):\n import aid\n return aid.NAME",
                "lib/aid.py": NAMED,
            },
        ),
        (
            "bot.py",
            {
                "bot.py": "import os\nos.chdir(os.path.dirname(__file__))\n"
                "choose = lambda v: os.path.basename(os.getcwd())"
            },
        ),
        (
            "pack/bot.py",
            {
                "pack/__init__.py": "",
                "pack/bot.py": "from . import aid\nimport pack.aid\n"
                "choose = lambda v: pack.aid.NAME",
                "pack/aid.py": NAMED,
            },
        ),
        ("json", {"json/__init__.py": "from .bot import choose", "json/bot.py": PLAIN}),
    ],
)
def test_a_path_means_that_file_and_the_modules_beside_it(write, spec, files):
    write(files)
    assert answers(f"old/{spec}:choose", f"new/{spec}:choose") == ["old", "new"] * 2


@pytest.mark.parametrize("name", ["random", "json", "colorsys", "istanbul", "pytest"])
def test_a_bot_named_like_a_module_neither_is_it_nor_hides_it(write, name):
    write(
        {f"{name}.py": f"import {name}\nchoose = lambda v: (WHO, hasattr({name}, 'choose'))"}, "."
    )
    assert answers(f"{name}.py:choose", f"{name}:choose") == [(".", False)] * 4
    assert (sys.modules["random"], sys.modules["json"]) == (random, json)


def test_a_folders_copy_of_a_library_and_the_installed_one_can_meet(write, tmp_path):
    write({"shared_brain.py": NAMED}, ["installed", "old"])
    write({"bot.py": "def choose(v):\n import shared_brain\n return shared_brain.NAME"})
    sys.path.append(str(tmp_path / "installed"))
    assert answers("new/bot.py:choose", "old/bot.py:choose") == ["installed", "old"] * 2
    sys.modules.pop("shared_brain")


def test_a_file_is_imported_once_however_it_is_named(write, tmp_path):
    write({"bot.py": "import itertools\ncalls = itertools.count()\nchoose = lambda v: next(calls)"})
    specs = ("old/bot.py", "new/bot.py", tmp_path / "new/../old/bot.py")
    assert answers(*(f"{spec}:choose" for spec in specs)) == [0, 0, 1, 2, 1, 3]


def test_a_loaded_bot_shows_its_parameters_and_can_be_stopped(write):
    write({"bot.py": "class B:\n def choose(self, view, seconds): pass\n def stop(self): return 1"})
    bot = load_bot("old/bot.py:B")
    assert (list(inspect.signature(bot.choose).parameters), bot.stop()) == (["view", "seconds"], 1)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("\nimport nothing_such", "No module named 'nothing_such' (bot.py:2)"),
        ("\n\ndef B(:", "SyntaxError: invalid syntax (bot.py:3)"),
        ("import aid", "ZeroDivisionError: division by zero (aid.py:1)"),
        ("class B:\n def __init__(self):\n  raise SystemExit(2)", "SystemExit: 2 (bot.py:3)"),
        ("B = 7", "has no choose(view)"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_told_where(write, source, told):
    write({"bot.py": source, "aid.py": "1 / 0"}, ".")
    with pytest.raises(ValueError, match=r"bot\.py:B") as refused:
        load_bot("bot.py:B")
    assert told in str(refused.value)


def test_a_missing_file_is_not_looked_for_elsewhere(write):
    write({"bot.py": PLAIN})
    load_bot("old/bot.py:choose")
    Path("new/bot.py").unlink()
    with pytest.raises(ValueError, match=r"FileNotFoundError.*new/bot\.py"):
        load_bot("new/bot.py:choose")


@pytest.mark.parametrize("spec", ["bot.py", r"C:\bots\bot.py", ":choose", "bot:"])
def test_a_bot_needs_a_name_after_its_file(spec):
    with pytest.raises(ValueError, match="is not a bot"):
        load_bot(spec)
