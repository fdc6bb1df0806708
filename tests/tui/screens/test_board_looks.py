"""What the table looks like: at each size, in each language, crowded, and with hostile names."""

import re
from dataclasses import replace

import pytest
from rich.cells import cell_len
from textual.geometry import Region, Size

from istanbul.core.components import CARDS, Place
from istanbul.tui import routes
from istanbul.tui.i18n import LANGUAGES, set_language
from istanbul.tui.keymap import yes_key
from istanbul.tui.present.drawings.board import draw_board
from istanbul.tui.present.drawings.plan import plan_for
from istanbul.tui.present.drawings.players import draw_hand
from istanbul.tui.present.drawings.scene import Scene, people_named
from istanbul.tui.present.menu import Prompt
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.present.text import text_of, width_of
from istanbul.tui.present.words.offers import tile_offer, wide_offer
from istanbul.tui.screens.board.guide import GuideScreen
from istanbul.tui.screens.board.replay import ReplayScreen
from tests.helpers.board import FRIENDS, after, first_time, part, seated
from tests.helpers.pilot import (
    LARGE,
    SMALL,
    assert_snapshot,
    brisk,
    screen_rows,
    screen_text,
    until,
)
from tests.helpers.tables import EXAMPLE

KEY_WORDS = {
    "en": "Wainwright Fabric Spice Fruit Post Caravan Fountain Black Tea Large Small Police "
    "Sultan Mosq Gem",
    "fr": "Charron Tissus Épices Fruits Poste Caravan Fontaine noir Thé Gd Pt Police "
    "Sultan mosq Gemmes",
}
HOSTILE = ["x[/]", "\x1b[31m\x9b2J■{0}\ue001", "李小龍" * 9, "שלום עולם", "a\u0301" * 5000]


def scene_of(now, layout=EXAMPLE.layout, focus=Spot(Zone.MENU, 0), before=None):  # noqa: B008
    people = people_named(FRIENDS[: len(now["seats"])])
    return Scene(now, before or now, layout, people, 0, Prompt(""), focus, pictures=True)


def drawn(lines):
    return "\n".join(map(text_of, lines))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
async def test_the_table_screens_look_as_recorded(size, language):
    def many_sales(game, _move):
        return sum(move.verb == "sell" for move in game.legal_moves()) > 8

    async def look(name):
        await pilot.pause()
        assert_snapshot(pilot.app, f"{name}-{size[0]}x{size[1]}-{language}")

    record = first_time(many_sales, seat=None, players=5)
    start = max(index for index, event in enumerate(record.events, 1) if event.verb == "end")
    record, rest = replace(record, events=record.events[:start]), record.events[start:]
    async with seated(record, FRIENDS, size, language=language) as (pilot, screen):
        await look("handover")
        await pilot.press(yes_key(), "up")
        await look("game")
        for key, name in (("h", "game-help"), ("l", "game-log")):
            await pilot.press(key)
            await look(name)
            await pilot.press(key)
        for move in rest:
            screen.play(move)
        await pilot.press("down", "enter", "left")
        await look("picker")
        await pilot.app.push_screen(ReplayScreen(EXAMPLE, at=200))
        await look("replay")
        pilot.app.post(routes.ShowGuide())
        await until(pilot, GuideScreen)
        await look("guide")


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_sixteen_places_keep_their_key_word_and_offer_with_five_players_at_80x24(language):
    set_language(language)
    now = after("", players=5).game().snapshot()
    for changed in (None, after("move 6; end; move 11", players=5).game().snapshot()):
        board = drawn(
            draw_board(scene_of(now, before=changed), plan_for(Size(*SMALL), 5, EXAMPLE.layout))
        )
        assert all(word in board for word in KEY_WORDS[language].split())
        assert all(tile_offer(now, place)[0] in board for place in Place)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_offer_fits_its_tile(language):
    set_language(language)
    now = after("").game().snapshot()
    states = [{"sultan": due, "gem": due and due + 13} for due in (None, *range(4, 11))]
    states += [{"mail": line} for line in range(5)] + [{"pile": [card]} for card in CARDS]
    for state in states:
        for place in Place:
            for offer, widths in ((tile_offer, (10, 13, 11)), (wide_offer, (18, 18, 11))):
                lines = offer(now | state, place)
                assert all(len(line) <= n for line, n in zip(lines, widths, strict=False)), lines


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_pieces_and_cards_that_do_not_fit_are_counted(size):
    now = after("", players=5).game().snapshot() | {"governor": 12, "smuggler": 12}
    for seat in now["seats"]:
        seat |= {"place": 12, "assistants": [12]}
    now["seats"][0]["cards"] = [card for card, copies in CARDS.items() for _copy in range(copies)]
    plan = plan_for(Size(*size), 5, EXAMPLE.layout)
    board = draw_board(scene_of(now), plan)
    assert {width_of(line) for line in board} == {plan.regions["board"].width}
    hand = drawn(draw_hand(scene_of(now, focus=Spot(Zone.HAND, 9)), plan))
    assert "Second\xa0ruby×2" in hand
    if size == SMALL:
        assert "AKLBZ♛♠akl+7" in drawn(board) and hand.endswith("+22")
    else:
        assert "aklbz (aklbz)" in drawn(board) and hand.count("▤") == len(CARDS)


def test_the_parts_never_overlap_or_leave_the_screen():
    for width in range(80, 260, 13):
        for height in range(21, 75):
            for players in (2, 5):
                size = Size(width, height)
                regions = [
                    Region(*r) for r in plan_for(size, players, EXAMPLE.layout).regions.values()
                ]
                assert all(r.area > 0 and size.region.contains_region(r) for r in regions)
                assert not any(a.overlaps(b) for n, a in enumerate(regions) for b in regions[:n])


def test_the_last_move_and_what_it_changed_stand_out():
    before, now = after("").game().snapshot(), after("move 5; mail").game().snapshot()
    board = drawn(
        draw_board(scene_of(now, before=before), plan_for(Size(*SMALL), 3, EXAMPLE.layout))
    )
    assert re.search(r" A  a +•", board) and re.search(r" K  L +↖", board)
    assert board.count("•") == 1


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_hostile_names_neither_crash_restyle_nor_misalign_the_table(size):
    def columns(app):
        """Where each player's row has its lira."""
        rows = screen_text(app).split("\n")[app.screen.query_one("#players").region.y :]
        return [cell_len(row[: row.index("₺")]) for row in rows[size == LARGE :][:5]]

    record = after("move 2; end; move 2; pay; end; move 2; pay; end; move 3; end", players=5)
    named = replace(record, headers={f"seat {n}": name for n, name in enumerate(HOSTILE)})
    async with brisk(size=size) as pilot:
        await pilot.app.push_screen(ReplayScreen(record, at=99))
        await pilot.pause()
        usual = columns(pilot.app)
        await pilot.app.push_screen(screen := ReplayScreen(named, at=99))
        for keys in ([], ["shift+tab"] * 2, ["h"], ["h", "l"], ["l"]):
            await pilot.press(*keys)
            await pilot.pause()
            rows = ["".join(segment.text for segment in row) for row in screen_rows(pilot.app)]
            assert {cell_len(row) for row in rows} == {size[0]}
            assert not set("".join(rows)) & set("\x1b\x9b\ue001")
        assert columns(pilot.app) == usual and "x[/]" in part(screen, "players")
