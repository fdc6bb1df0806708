"""People can be told apart on every screen."""

import re

import pytest

from tests.helpers import full_table
from tests.helpers.board import part, sit
from tests.helpers.pilot import LARGE, LOW, SMALL, UPRIGHT, brisk, resize, screen_text, until
from tests.helpers.tables import Tables
from tests.helpers.tour import fix_what_varies

ALIKE = tuple(f"Wolfgang-Amadeus {end}" for end in ("Ulm", "Oz", "Yew", "Zug", "Ive"))
# The start of such a name, cut off before anything that tells which it is.
AMBIGUOUS = re.compile(r"Wol[-a-zA]*+ ?+(?![….]?(Ulm|Oz|Yew|Zug|Ive))")
SCREENS = [(SMALL, False), (LARGE, False), (UPRIGHT, True), (LOW, True)]


def ambiguities(app):
    """A dialog's box cuts what is behind it, and a name may wrap."""
    frames = app.screen.query("#frame")
    x, y, width, height = frames.first().content_region if frames else app.screen.region
    rows = [
        row[x : x + width].rstrip("│█| #") for row in screen_text(app).split("\n")[y : y + height]
    ]
    return [
        row
        for row in rows
        for found in AMBIGUOUS.finditer(row)
        if found[0].strip() != "Wolfgang-Amadeus" or row[found.end() :].startswith(("…", "."))
    ]


@pytest.mark.parametrize(
    ("size", "touch", "language"),
    [(SMALL, False, "fr"), (UPRIGHT, True, "fr"), (UPRIGHT, False, "en"), (LOW, True, "en")],
)
@pytest.mark.parametrize("visit", [full_table.guest_tour, full_table.host_tour])
async def test_names_that_begin_alike_differ_on_every_page(
    visit, size, touch, language, monkeypatch
):
    fix_what_varies(monkeypatch)
    monkeypatch.setattr(full_table, "NAMES", ALIKE)
    async with brisk(size=size, touch=touch, language=language) as pilot:
        found = {page: ambiguities(pilot.app) async for page in visit(pilot)}
    assert {page: rows for page, rows in found.items() if rows} == {}


@pytest.mark.parametrize(
    ("names", "ascii", "marks"),
    [
        (ALIKE[:3], False, ("Ulm", "Oz", "Yew")),
        (("Bartholomew Williams",) * 3, False, ("Bar", "… 2|Will 2", "… 3|Will 3")),
        (("Иван", "Олег", "李明"), True, ("Ivan", "Oleg", "LiMing")),
    ],
    ids=["alike", "same", "ascii"],
)
async def test_a_status_leaves_each_name_on_the_board_its_own(names, ascii, marks):
    async with Tables() as tables, brisk(language="fr", ascii=ascii) as pilot:
        host = await tables.host(names[0], save=False)
        guests = [await tables.join(host, name) for name in names[1:]]
        host.controls.start()
        screen = await sit(pilot, host)
        for guest in guests:
            await guest.close()
        await until(pilot, lambda: sum(person.absent for person in screen.people()) == 2)
        for size, touch in SCREENS:
            pilot.app.change_device(touch=touch)
            await resize(pilot, *size)
            players = part(screen, "players")
            assert all(re.search(mark, players) for mark in marks), players
            assert len(re.findall("✗|a quitté", players)) == 2
            assert not re.search(r"\b\w\w?…", players), players
            assert ambiguities(pilot.app) == []
