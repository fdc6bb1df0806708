"""What holds for every page on a phone, and in a terminal as small as one."""

import re
from itertools import cycle

import pytest
from textual.widgets import Input

from istanbul.tui.device import set_served
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.present.text import plain, text_of, width_of
from istanbul.tui.screens.board.base import BoardScreen
from istanbul.tui.widgets.button_row import ButtonRow
from istanbul.tui.widgets.drawing import Drawing, Scroll
from tests.helpers.full_table import NAMES, guest_tour, host_tour
from tests.helpers.pages import in_view, page_targets
from tests.helpers.pilot import (
    LOW,
    UPRIGHT,
    assert_snapshot,
    brisk,
    press,
    prose,
    resize,
    screen_text,
)
from tests.helpers.taps import KEY_WORDS, is_large_enough
from tests.helpers.taps import targets as board_targets
from tests.helpers.tour import fix_what_varies

TABLETS = ((53, 36), (90, 33))
SNAPSHOTS = ("lobby", "settings", "chat", "result")
HOSTS_MACHINE = re.compile(
    r"istanbul |\bsave|sauvegard|\bfile|fichier|NO_COLOR|[Hh]ome screen|[Aa]ccueil|export|machine"
    r"|Bots' pace|Rythme|127\.0"
)


def assert_nothing_is_cut(app, name):
    screen, report = app.screen, f"{name}\n{screen_text(app)}"
    for widget in (*screen.query(Drawing), *screen.query(ButtonRow), *screen.query(Input)):
        if isinstance(widget, Scroll) or not (widget.display and widget.region):
            continue
        assert screen.find_widget(widget).visible_region == widget.region, (widget, report)
        if isinstance(widget, Drawing) and widget.id != "title":
            lines = widget._draw(widget.size.width)
            assert len(lines) <= widget.size.height, (widget, report)
            assert all(width_of(line) <= widget.size.width for line in lines), (widget, report)
    for button in screen.buttons():
        assert not button.run or button.label in prose(app), (button, report)


def assert_every_row_shows(app, name):
    for item in app.screen.menu.items:
        for text in (text_of(plain(item.label)), item.value):
            assert " ".join(text.split()) in prose(app), f"{name}: {text}\n{screen_text(app)}"


def assert_a_finger_can_work_it(app, name):
    screen, report = app.screen, f"{name}\n{screen_text(app)}"
    targets = page_targets(screen)
    assert all(map(is_large_enough, targets.values())), report
    rows = {Spot(Zone.MENU, row) for row, item in enumerate(screen.menu.items) if item.usable}
    assert rows <= set(targets), report
    assert not KEY_WORDS.search(prose(app)), report
    for field in screen.query(Input):
        assert app.focused is field, report
        assert in_view(screen, ButtonRow)[0].region.bottom <= field.region.bottom + 3, report


def assert_the_board_can_be_worked(app, name):
    screen, report = app.screen, f"{name}\n{screen_text(app)}"
    for part, region in screen.regions(app.size).items():
        lines = screen.query_one(f"#{part}").lines
        assert len(lines) <= region.height, (part, report)
        assert all(len(text_of(line).rstrip()) <= region.width for line in lines), (part, report)
    found = board_targets(screen)
    assert {Spot(Zone.MENU, row) for row in range(len(screen.cursor.prompt.rows))} <= set(found)
    if app.settings.touch:
        assert all(map(is_large_enough, found.values())), report
        assert all(tab.word in prose(app) for tab in screen.tabs() if not tab.spare), report
        assert not KEY_WORDS.search(prose(app)), report


@pytest.mark.parametrize("touch", [True, False], ids=["touch", "keyboard"])
@pytest.mark.parametrize("language", ["en", "fr"])
async def test_a_guests_pages_fit_a_phone_held_either_way(language, touch):
    set_served(True)
    sizes = [UPRIGHT, LOW, *(TABLETS if touch and language == "fr" else ())]
    async with brisk(size=sizes[0], language=language, touch=touch) as pilot:
        app = pilot.app
        async for name in guest_tour(pilot):
            for size in sizes:
                await resize(pilot, *size)
                assert not HOSTS_MACHINE.search(prose(app)), f"{name}\n{screen_text(app)}"
                if isinstance(app.screen, BoardScreen):
                    assert_the_board_can_be_worked(app, name)
                    continue
                assert_nothing_is_cut(app, name)
                assert_every_row_shows(app, name)
                if name in ("lobby", "table-menu", "result") and size not in TABLETS:
                    assert all(player in prose(app) for player in NAMES), screen_text(app)
                if touch:
                    assert_a_finger_can_work_it(app, name)
                if touch and language == "fr" and name in SNAPSHOTS and size not in TABLETS:
                    assert_snapshot(app, f"touch/{name}-{size[0]}x{size[1]}")
            sizes.reverse()  # so that pages open at each


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_the_hosts_pages_can_be_worked_in_a_small_terminal(language, monkeypatch):
    fix_what_varies(monkeypatch, NAMES[1])
    sizes = [UPRIGHT, LOW]
    async with brisk(size=sizes[0], language=language) as pilot:
        async for name in host_tour(pilot):
            for size in sizes:
                await resize(pilot, *size)
                for _item in filter(lambda item: item.usable, pilot.app.screen.menu.items):
                    await press(pilot, "down")
                    assert_nothing_is_cut(pilot.app, name)
                    label = text_of(plain(pilot.app.screen.menu.current.label))
                    assert " ".join(label.split())[:30] in prose(pilot.app), name
            sizes.reverse()


async def test_every_page_survives_a_tiny_touch_screen_in_ascii():
    sizes = cycle([(1, 1), (24, 7), UPRIGHT])
    async with brisk(size=UPRIGHT, touch=True, ascii=True) as pilot:
        async for name in guest_tour(pilot):
            for _turn in range(3):
                await resize(pilot, *next(sizes))
                assert screen_text(pilot.app).isascii(), name
