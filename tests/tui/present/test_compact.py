"""The upright and low layouts, drawn for many positions without an application."""

import re
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

import pytest
from textual.geometry import Region

from istanbul.core import Move
from istanbul.core.components import CARDS, Place
from istanbul.tui import keymap
from istanbul.tui.device import set_touch
from istanbul.tui.i18n import LANGUAGES, set_language
from istanbul.tui.present.drawings.bars import Banner
from istanbul.tui.present.drawings.log import Story
from istanbul.tui.present.drawings.plan import plan_for
from istanbul.tui.present.drawings.scene import Scene, people_named
from istanbul.tui.present.history import History
from istanbul.tui.present.menu import Prompt
from istanbul.tui.present.prompts.cursor import Cursor
from istanbul.tui.present.prompts.details import details
from istanbul.tui.present.prompts.pickers import offer
from istanbul.tui.present.prompts.turn import turn_prompt
from istanbul.tui.present.targets import Nudge, Spot, Zone
from istanbul.tui.present.text import text_of, width_of
from istanbul.tui.present.words.holdings import hand_of
from istanbul.tui.present.words.names import card_name
from istanbul.tui.present.words.tile_names import tile_names
from istanbul.tui.screens.board.painter import Painter, Words
from tests.helpers.board import FRIENDS, after, conformance_records
from tests.helpers.pilot import LOW, UPRIGHT
from tests.helpers.tables import EXAMPLE
from tests.helpers.taps import KEY_WORDS, TABLET, cells_by_target, is_large_enough

BUSY = keymap.Situation(*[True] * 8, unread=12, hints=True, seated=True)


@cache
def positions():
    """One for each step, Place and number of choices, with two players and with five."""
    found = {}
    for record in conformance_records():
        game = record.start()
        for index, event in enumerate(record.events if record.players in (2, 5) else ()):
            if not game.is_chance:
                now, rows = game.snapshot(), len(turn_prompt(game).rows)
                kind = now["site"] if now["step"] == "visit" and rows > 3 else rows
                cut = replace(record, events=record.events[:index])
                found.setdefault((record.players, now["step"], kind, rows > 5), cut)
            game.play(event)
    return [Position(record) for record in found.values()]


class Position:
    def __init__(self, record):
        self.game, self.history = record.game(), History(record.start())
        self.history.follow(record.events)

    def cursors(self):
        """At the prompt, and then in each picker that it opens."""
        cursor = Cursor(self.game.layout, self.game.players)
        cursor.ask(partial(turn_prompt, self.game), self.game.layout[0])
        yield cursor
        for row in cursor.prompt.rows:
            if row.opens and not row.refusal:
                cursor.choose(row)
                yield cursor
                cursor.back()

    def drawn(self, cursor, size, touch):
        game, names = self.game, FRIENDS[: self.game.players]
        now, people = game.snapshot(), people_named(names)
        scene = Scene(now, now, game.layout, people, game.seat, cursor.prompt, cursor.focus, True)
        story = Story(self.history, len(self.history.events), game.seat, names)
        bars = keymap.key_bar(keymap.GAME, BUSY), keymap.game_tabs(BUSY)
        words = Words(Banner("Istanbul"), "", details(game, cursor), story, "", *bars)
        plan = plan_for(size, game.players, game.layout, touch)
        drawings = Painter().draw(scene._replace(touch=touch), plan, words, None)
        for name, region in plan.regions.items():
            assert len(drawings[name]) <= region.height
            assert name == "legend" or {width_of(row) for row in drawings[name]} == {region.width}
        return drawings, plan.regions


def words_of(lines, wanted=lambda _target: True):
    rows = ("".join(run.text for run in line if wanted(run.target)) for line in lines)
    return " ".join(" ".join(rows).split())


def words_at(lines, spot):
    return words_of(lines, lambda target: isinstance(target, Spot) and target == spot)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("touch", [True, False], ids=["touch", "keyboard"])
@pytest.mark.parametrize("size", [UPRIGHT, LOW], ids=["upright", "low"])
def test_every_place_player_card_and_choice_is_in_view(size, touch, language):
    set_language(language)
    set_touch(touch)
    assert len(positions()) > 80
    for position in positions():
        game = position.game
        for cursor in position.cursors():
            drawings, regions = position.drawn(cursor, size, touch)
            panel, cells = words_of(drawings["panel"]), cells_by_target(drawings, regions)
            for row, item in enumerate(cursor.prompt.rows):
                if item.step:
                    assert {Nudge(row, -1), Nudge(row, 1)} <= set(cells)
                    assert " ".join(item.value.split()) in panel
                else:
                    shown = words_at(drawings["panel"], Spot(Zone.MENU, row))
                    assert " ".join(item.label.split()) in shown
            if touch:
                assert all(map(is_large_enough, cells.values()))
                assert not KEY_WORDS.search(" ".join(map(words_of, drawings.values())))
        for place in Place:
            tile = words_at(drawings["board"], Spot(Zone.BOARD, place))
            assert tile.startswith(tuple(tile_names(place))) and "…" not in tile
        for name, row, player in zip(
            FRIENDS, drawings["players"], game.snapshot()["seats"], strict=False
        ):
            assert re.search(rf"{name} +{player['rubies']}★ +{player['lira']}₺", text_of(row))
        drawings, _regions = position.drawn(next(position.cursors()), size, touch)
        hand = hand_of(game.snapshot(), game.seat)
        assert all(card_name(card) in words_of(drawings["panel"]) for card, _count in hand)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", [UPRIGHT, LOW, (80, 21), TABLET, (100, 30), (160, 50), (90, 70)])
def test_the_longest_prompt_keeps_every_button_and_its_preview(size, language):
    set_language(language)
    position = Position(after("", players=5))
    moves = ["pay", *(f"discard {card}" for card in CARDS), "card lira", "catch card", "end"]
    rows = [replace(offer(position.game, Move(move)), refusal="") for move in moves]
    cursor = next(position.cursors())
    cursor.ask(lambda: Prompt("Title", [replace(rows[0], refusal="Why not"), *rows[1:]]), 1)
    drawings, regions = position.drawn(cursor, size, touch=True)
    cells = cells_by_target(drawings, regions)
    assert all(Spot(Zone.MENU, row) in cells for row in range(len(rows)))
    assert all(map(is_large_enough, cells.values()))
    assert "Title ✗ Why not" in words_of(drawings["panel"])


@pytest.mark.parametrize("size", [UPRIGHT, LOW], ids=["upright", "low"])
def test_no_choice_moves_between_a_first_tap_and_a_second(size):
    def choices():
        cells = cells_by_target(*position.drawn(cursor, size, touch=True))
        return {target: where for target, where in cells.items() if isinstance(target, Spot)}

    set_touch(True)
    for position in positions()[::8]:
        cursor = next(position.cursors())
        before = choices()
        for spot in list(before)[12:]:
            cursor.point(spot)
            assert choices() == before


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_narrowest_names_of_the_places_fit_and_differ(language):
    set_language(language)
    names = {tile_names(place)[-1] for place in Place}
    assert len(names) == len(Place) and max(map(len, names)) <= 10


def test_a_window_is_too_small_only_if_no_layout_fits_and_the_parts_never_overlap():
    for width in (43, 44, 53, 79, 80, 89, 90, 104, 127, 150, 250):
        for height in (17, 18, 20, 21, 33, 35, 36, 44, 70):
            least = [(80, 21), UPRIGHT, LOW]
            fits = any(width >= columns and height >= rows for columns, rows in least)
            for players, touch in ((2, True), (5, True), (5, False)):
                plan = plan_for((width, height), players, EXAMPLE.layout, touch)
                assert (plan is not None) == fits
                if plan:
                    assert plan.compact == (touch or width < 80 or height < 21)
                    window, parts = Region(0, 0, width, height), plan.regions.values()
                    regions = [Region(*part) for part in parts]
                    assert all(r.area > 0 and window.contains_region(r) for r in regions)
                    assert not any(a.overlaps(b) for a, b in combinations(regions, 2))
