"""What `compat` rests on. If one of these fails after an upgrade, Textual has changed it."""

import os
import subprocess
import sys
from unittest import mock

import pytest
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.color import Color
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widgets import Static

from istanbul.tui import launch
from istanbul.tui.compat import CompatApp, InputParser, Modal, PlacedScreen, StripWidget, trimmed
from tests.helpers.pilot import screen_rows, screen_text, until


class Showing(CompatApp):
    def __init__(self, *widgets):
        super().__init__()
        self._widgets = widgets

    def compose(self):
        yield from self._widgets


class Ruby(StripWidget):
    def strip(self, y, width):
        row = Strip([Segment(f"★ {y}".ljust(width), Style(color="#ff0000"))])
        return self.filtered(row, Color(0, 0, 0))


def inks(app):
    styles = (segment.style for row in screen_rows(app) for segment in row if segment.text.strip())
    return {style.color.name if style and style.color else "default" for style in styles}


async def test_the_stylesheets_are_parsed_again_only_when_the_theme_changes():
    with mock.patch.object(App, "refresh_css", autospec=True, side_effect=App.refresh_css) as parse:
        app = Showing(Static("x"))
        app.theme = "nord"
        app.style_from_the_start()
        async with app.run_test() as pilot:
            await pilot.pause()
            assert (parse.call_count, app.screen.styles.background.hex) == (0, "#2E3440")
            app.theme = "gruvbox"
            await pilot.pause()
            assert (parse.call_count, app.screen.styles.background.hex) == (1, "#282828")


@pytest.mark.parametrize("widget", [Ruby, lambda: Static("[#ff0000]★ 0")], ids=["strips", "usual"])
@pytest.mark.parametrize("plain", [False, True])
async def test_no_color_and_ascii_reach_every_kind_of_widget(widget, plain, monkeypatch):
    if plain:
        monkeypatch.setenv("NO_COLOR", "1")
    app = Showing(widget())
    app.ascii_only = plain
    async with app.run_test(size=(8, 2)):
        assert screen_text(app).startswith("* 0" if plain else "★ 0")
        assert inks(app) == {"default" if plain else "#ff0000"}


async def test_a_strip_widget_is_asked_for_each_of_its_rows():
    async with Showing(Ruby()).run_test(size=(8, 2)) as pilot:
        assert screen_text(pilot.app) == "★ 0\n★ 1\n"


async def test_a_sequence_reaches_the_terminals_driver():
    async with Showing().run_test() as pilot:
        with mock.patch.object(pilot.app._driver, "write", autospec=True) as write:
            pilot.app.write_to_terminal("\x1b]2;x")
    write.assert_called_once_with("\x1b]2;x")


def test_the_input_parser_reads_keys_and_clicks_and_nothing_in_what_it_does_not_know():
    parser = InputParser()
    pieces = ("\x1b[A", "\x1b[9z", "\x1b[99999999u", "\x1b[48;0;0;0;0t", "\x1b[<0;3;5M", "é")
    key, click, letter = (event for piece in pieces for event in parser.parse(piece))
    assert (key.key, click.x, click.y, letter.character) == ("up", 2, 4, "é")


async def test_an_error_is_handed_over_instead_of_printed(capfd):
    app, errors = Showing(), []
    app.crashed = errors.append

    async def fail(pilot):
        app.call_later(lambda: 1 / 0)

    await app.run_async(headless=True, auto_pilot=fail)
    assert [type(error) for error in errors] == [ZeroDivisionError]
    assert capfd.readouterr() == ("", "")


async def test_a_placed_screen_puts_its_children_where_it_says_at_each_size():
    class Corner(PlacedScreen):
        def compose(self):
            yield Static("shown", id="shown")
            yield Static("hidden", id="hidden")

        def regions(self, size):
            return {"shown": (size.width - 5, size.height - 1, 5, 1)}

    async with Showing().run_test(size=(7, 2)) as pilot:
        await pilot.app.push_screen(Corner())
        await pilot.pause()
        assert screen_text(pilot.app) == "\n  shown\n"
        await pilot.resize_terminal(9, 1)
        await pilot.pause()
        assert screen_text(pilot.app) == "    shown\n"


@pytest.mark.parametrize(("kind", "presses"), [(Screen, 1), (Modal, 0)])
async def test_a_modal_screen_keeps_keys_from_the_application(kind, presses):
    app = Showing()
    app.bind("x", "bell")
    async with app.run_test() as pilot:
        await app.push_screen(kind())
        with mock.patch.object(app, "bell") as bell:
            await pilot.press("x")
    assert bell.call_count == presses


@pytest.mark.parametrize(
    ("terminal", "depth"), [({"TERM": "xterm-direct"}, "truecolor"), ({"CLICOLOR": "0"}, "None")]
)
def test_textual_takes_the_frame_rate_and_colours_that_the_launch_asks_for(terminal, depth):
    code = (
        "from textual.screen import UPDATE_PERIOD as period\n"
        "from istanbul.tui.compat import CompatApp\n"
        "print(round(1 / period), CompatApp().console.color_system)"
    )
    with mock.patch.dict(os.environ, TEXTUAL_FPS="1"):
        launch.prepare_textual(terminal)
        said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said.split() == ["200", depth]


@pytest.mark.parametrize(("row", "sent"), [("abcdefghij", "def"), ("ab李efghij", "ab李efghij")])
def test_only_the_changed_stretch_of_a_row_is_sent_unless_it_has_wide_characters(row, sent):
    update = ChopsUpdate([{0: Strip([Segment(row)])}], [(0, 3, 6)], [[10]])
    column = 1 + row.index(sent)
    assert trimmed(update).render_segments(Console()) == f"\x1b[1;{column}H{sent}"


async def test_every_update_of_a_placed_screen_passes_through_display():
    class Placed(PlacedScreen):
        def regions(self, size):
            return {"ruby": (0, 0, 20, 2)}

        def compose(self):
            yield Ruby(id="ruby")

    async with Showing().run_test() as pilot:
        await pilot.app.push_screen(Placed())
        await pilot.pause()
        with mock.patch.object(App, "_display") as display:
            pilot.app.screen.query_one(Ruby).refresh(Region(2, 1, 1, 1))
            await until(pilot, lambda: display.called)
        assert Text.from_ansi(display.call_args.args[1].render_segments(Console())).plain == "1"


async def test_a_row_that_has_been_painted_needs_no_collection_to_be_freed():
    async with Showing(ruby := Ruby()).run_test():
        row = ruby.strip(0, 20)
        references = sys.getrefcount(row)
        row.divide([20])
        afterwards = sys.getrefcount(row)
        assert afterwards == references
        assert [part.text for part in row.divide([2, 3])] == ["★ ", "0"]


async def test_one_notice_can_be_withdrawn():
    async with Showing(Ruby()).run_test(notifications=True) as pilot:
        pilot.app.notify("Stale")
        pilot.app.notify("Fresh")
        await until(pilot, "Fresh")
        assert "Stale" in screen_text(pilot.app)
        pilot.app.withdraw_notice("Stale")
        await until(pilot, lambda: "Stale" not in screen_text(pilot.app))
        assert "Fresh" in screen_text(pilot.app)
