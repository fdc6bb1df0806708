"""The manual's examples run, its commands parse and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from istanbul.core.record import parse_record
from istanbul.tui.cli.parser import parse
from tools import key_tables

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(language):
    return [
        pytest.param(block, id=f"{path.name}-{number}")
        for path, text in PAGES.items()
        for number, block in enumerate(re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S))
    ]


def anchors(text):
    headings = re.findall(r"^#+ (.+)", text, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("code", blocks("python"))
def test_python_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile(code, "example", "exec"), {"__name__": "__main__"})


def test_example_record_is_legal():
    [record] = [
        block.values[0] for block in blocks("text") if block.values[0].startswith("players:")
    ]
    assert parse_record(record).game().round == 2


@pytest.mark.parametrize("script", blocks("sh"))
def test_commands_shown_are_understood(script):
    for line in re.findall(r"^istanbul ([^#>|&\n]*)", script, re.M):
        if "--help" not in line:
            parse(shlex.split(line))
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.M)
    assert set(re.findall(r"^make ([\w-]+)", script, re.M)) <= set(targets)


def test_the_tables_of_keys_are_the_keymaps():
    for path in key_tables.PAGES:
        assert PAGES[path] == key_tables.up_to_date(path), "run: python -m tools.key_tables"


def test_the_files_that_the_architecture_names_exist():
    page = PAGES[ROOT / "docs" / "architecture.md"]
    folders = (ROOT / name for name in ("core", "net", "tui", "tools", "tests"))
    known = {path.as_posix() for folder in folders for path in folder.rglob("*")}
    named = re.findall(r"`([\w/]+\.(?:py|pyx|pxd)|[\w/]+(?=/`))/?`", page)
    assert len(named) > 50
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in known)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / name).resolve() if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target.read_text("utf-8"))
