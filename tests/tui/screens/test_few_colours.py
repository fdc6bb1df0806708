"""What reaches a terminal of 256 or 16 colours, cell by cell."""

from itertools import combinations

import pytest
from rich.cells import cell_len
from rich.color import Color
from rich.console import Console

from istanbul.tui.palettes import palette_for
from istanbul.tui.present.drawings.qr import qr_code
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.screens.room.chat import ChatScreen
from istanbul.tui.theme import THEMES
from istanbul.tui.widgets.ink import look_of, segment_style
from tests.helpers.board import first_time, seated
from tests.helpers.full_table import guest_tour
from tests.helpers.pilot import (
    LARGE,
    SMALL,
    UPRIGHT,
    at_rest,
    brisk,
    press,
    resize,
    screen_rows,
    until,
)
from tests.helpers.tour import fix_what_varies, tour
from tools.pictures.terminals import TERMINALS, XTERM, colours_of

# WCAG's least for text. Of 16 colours, no red or pink reaches it on every terminal's black, so
# there it is the least for symbols and large text.
LEAST = {"256": 4.5, "standard": 3.0, "windows": 3.0}
ORNAMENTS = {"·", *map(chr, range(0x2500, 0x25A0))}  # frames, blocks and leader dots
BUSY = first_time(lambda game, move: game.round == 9 and move.verb == "move", players=5)

each_look = pytest.mark.parametrize(
    ("depth", "theme"), [(depth, theme) for depth in ("256", "standard") for theme in THEMES]
)


@pytest.fixture(autouse=True)
def console_of_that_depth(monkeypatch, depth):
    monkeypatch.setattr(Console, "color_system", depth)


def contrast(one, other):
    def luminance(colour):
        levels = Color.parse(colour).get_truecolor().normalized
        linear = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
        return sum(w * v for w, v in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def is_grey(colour):
    return len(set(Color.parse(colour).get_truecolor())) == 1


class Samples:
    """Each style that was drawn, with a text that had it."""

    def __init__(self, app):
        self.app, self.text, self.backdrop = app, {}, {}

    def take(self, name):
        screen = self.app.screen
        for y, row in enumerate(screen_rows(self.app)):
            x = 0
            for text, style, _control in row:
                if screen.is_modal and screen.get_widget_at(x, y)[0] is screen:
                    self.backdrop[style] = (name, text)
                elif set(text.strip()) - ORNAMENTS - {" "}:
                    self.text[style] = (name, text)
                x += cell_len(text)

    def worst(self):
        return min(
            (contrast(*colours_of(style, self.app, colours)), terminal, str(where))
            for style, where in self.text.items()
            for terminal, colours in TERMINALS.items()
        )

    def check(self, depth):
        assert self.worst()[0] >= LEAST[depth], self.worst()
        behind = {
            colour for style in self.backdrop for colour in colours_of(style, self.app, XTERM)
        }
        assert behind and all(map(is_grey, behind))


def shown(app, words):
    return colours_of(segment_style(app.palette, look_of(words)), app, XTERM)


@each_look
async def test_every_page_can_be_read(depth, theme, monkeypatch):
    fix_what_varies(monkeypatch)
    async with brisk() as pilot:
        app, samples = pilot.app, Samples(pilot.app)
        app.change_settings(theme=theme)
        async for name in tour(pilot):
            samples.take(name)
            if isinstance(app.screen, ChatScreen):
                await press(pilot, "a", "b", "shift+left", "shift+left")
                app.tell("Some news")
                app.tell("Some trouble", trouble=True)
                await until(pilot, "Some trouble")
                samples.take("a selection and notices")
                app.clear_notifications()
        samples.check(depth)


@each_look
async def test_every_page_of_a_phone_can_be_read(depth, theme):
    async with brisk(size=UPRIGHT, touch=True) as pilot:
        samples = Samples(pilot.app)
        pilot.app.change_settings(theme=theme)
        async for name in guest_tour(pilot):
            samples.take(name)
        samples.check(depth)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("depth", LEAST)
async def test_the_board_can_be_read_wherever_the_focus_is(depth, theme):
    async with seated(BUSY) as (pilot, screen):
        app, samples = pilot.app, Samples(pilot.app)
        app.change_settings(theme=theme)
        spots = [
            *(Spot(Zone.BOARD, place) for place in BUSY.layout),
            *(Spot(Zone.PLAYERS, seat) for seat in range(5)),
            Spot(Zone.MENU, 0),
        ]
        for size, touch in ((SMALL, False), (LARGE, False), ((200, 50), False), (UPRIGHT, True)):
            app.change_device(touch=touch)
            await resize(pilot, *size)
            for spot in spots:
                screen.cursor.point(spot)
                screen.paint()
                samples.take((size, spot))
        await press(pilot, "m")
        samples.take("menu")
        samples.check(depth)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("depth", LEAST)
async def test_seats_goods_and_the_states_of_a_place_each_look_different(depth, theme):
    async with seated(BUSY) as (pilot, screen):
        app = pilot.app
        app.change_settings(theme=theme)
        await at_rest(pilot)
        seats, goods = (
            [f"seat-{n}" for n in range(5)],
            ["fabric", "spice", "fruit", "jewel", "ruby"],
        )
        for roles in (seats, goods):
            for style in ("bold {}", "bold reverse {}", "{} on-surface"):
                assert len({shown(app, style.format(role)) for role in roles}) == len(roles)

        def heading(place):
            lines = screen.query_one("#board").lines
            runs = (run for line in lines for run in line if run.target == Spot(Zone.BOARD, place))
            return shown(app, next(runs).style)[1]

        choices = screen.cursor.prompt.places
        closed = {place for place, choice in choices.items() if choice.refusal}
        reachable = {p for p in set(choices) - closed if "idle" not in choices[p].move.args}
        for place in reachable:
            screen.cursor.point(Spot(Zone.BOARD, place))
            screen.paint()
            others = set(BUSY.layout) - {place}
            kinds = [{heading(each) for each in kind} for kind in ({place}, others & reachable)]
            kinds.append({heading(each) for each in closed})
            assert all(kinds) and all(
                one.isdisjoint(other) for one, other in combinations(kinds, 2)
            )


@each_look
async def test_surfaces_are_neutral_and_a_qr_code_is_black_on_white(depth, theme):
    async with brisk() as pilot:
        app = pilot.app
        app.change_settings(theme=theme)
        assert all(is_grey(shown(app, f"on-{role}")[1]) for role in ("background", "surface"))
        [halves, *_rest] = qr_code("http://192.0.2.1", 80, 40)[0]
        assert shown(app, halves.style) == ("#ffffff", "#000000")
        blanks = qr_code("http://192.0.2.1", 80, 40, ascii=True)[4]
        assert [shown(app, run.style)[1] for run in blanks[:2]] == ["#ffffff", "#000000"]


@pytest.mark.parametrize("depth", ["standard"])
async def test_without_colour_the_focus_is_still_reversed(depth, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with brisk() as pilot:
        assert pilot.app.palette is palette_for("dark", None)
        assert any(segment.style.reverse for row in screen_rows(pilot.app) for segment in row)
