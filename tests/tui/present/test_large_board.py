"""What the board shows at every size: numbers, true summaries, figures and dice."""

import re
from itertools import combinations, product
from string import ascii_uppercase

import pytest
from textual.geometry import Region

from istanbul.core.components import MOSQUE_GOODS, PAYOUTS, Place
from istanbul.core.public import public_knowledge
from istanbul.tui.i18n import LANGUAGES, set_language
from istanbul.tui.present.drawings.board import draw_board
from istanbul.tui.present.drawings.capitals import CAPITALS
from istanbul.tui.present.drawings.crowds import arranged
from istanbul.tui.present.drawings.dice import draw_dice
from istanbul.tui.present.drawings.pieces import SIZES, Kind, Medium, Piece, figure
from istanbul.tui.present.drawings.placards import draw_placards
from istanbul.tui.present.drawings.plan import plan_for
from istanbul.tui.present.drawings.scene import Scene, people_named
from istanbul.tui.present.drawings.sprites import dotted, painted, stamp
from istanbul.tui.present.history import History
from istanbul.tui.present.menu import Prompt
from istanbul.tui.present.rolls import Roll, latest_roll
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.present.text import Run, styled, text_of, width_of
from istanbul.tui.present.words.offers import counted_glyphs, tile_offer, wide_offer
from istanbul.tui.widgets.ink import look_of
from tests.helpers.board import FRIENDS, after, conformance_records, first_time
from tests.helpers.tables import EXAMPLE

WINDOWS = [(44, 36), (90, 18), (53, 45), (80, 24), (100, 30), (120, 40), (160, 45), (240, 67)]
HUGE = (200, 50)


def scene_of(now, **more):
    people = people_named(FRIENDS[: len(now["seats"])])
    scene = Scene(now, now, EXAMPLE.layout, people, 0, Prompt(""), Spot(Zone.MENU, 0), True)
    return scene._replace(**more)


def tile(scene, size, place):
    lines = draw_board(scene, plan_for(size, len(scene.people), EXAMPLE.layout))
    rows = ([run for run in line if run.target == Spot(Zone.BOARD, place)] for line in lines)
    return [row for row in rows if row]


def dots_of(lines):
    """The colour of each half of each cell."""
    rows = []
    for line in lines:
        cells = [(sign, look_of(run.style)) for run in line for sign in run.text]
        rows += (
            [look.ink if sign in f"█{half}" else look.paper for sign, look in cells]
            for half in "▀▄"
        )
    return rows


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", WINDOWS)
def test_every_tile_is_headed_by_its_number(size, language):
    set_language(language)
    scene = scene_of(after("").game().snapshot())
    for place in Place:
        heading = text_of(tile(scene, size, place)[0])
        assert re.findall(r"\d+", heading) == [str(place.value)] and "…" not in heading


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_an_exact_price_has_an_arrow(language):
    set_language(language)
    now = after("").game().snapshot()
    for offer in (tile_offer, wide_offer):
        priced = {place for place in Place if "→" in offer(now, place)[0]}
        assert priced <= {Place.SULTANS_PALACE, Place.GEMSTONE_DEALER}
        assert not any("★" in offer(now, mosque)[0] for mosque in MOSQUE_GOODS)
    assert tile_offer(now, Place.BLACK_MARKET)[0].endswith("◆?")


@pytest.mark.parametrize(
    ("stacks", "small", "wide"),
    [
        ([2, 3], "hold 2■/3▲", "Hold 2■ or 3▲"),
        ([None, 4], "hold 4▲", "Hold 4▲"),
        ([None, None], "sold out", "sold out"),
    ],
)
def test_a_mosque_says_what_to_hold_for_the_tiles_that_are_left(stacks, small, wide):
    now = after("").game().snapshot() | {"mosque": [*stacks, 2, 2]}
    assert (tile_offer(now, 14)[0], wide_offer(now, 14)[0]) == (small, wide)


def test_a_market_shows_its_next_demand_only_once_that_is_certain():
    record = max(conformance_records(), key=lambda r: sum(e.verb == "sell" for e in r.events))
    game, foretold, checked = record.start(), {}, 0
    for index, event in enumerate(record.events, 1):
        game.play(event)
        now = game.snapshot()
        if event.verb == "end":
            scene = scene_of(now, public=public_knowledge(game, record.events[:index]))
            for market, top in zip(PAYOUTS, (now["large"], now["small"]), strict=True):
                was, promise = foretold.get(market, (top, []))
                if was != top and promise:
                    assert promise == [counted_glyphs(top)]
                    checked += 1
                words = "".join(map(text_of, tile(scene, HUGE, market)))
                foretold[market] = top, re.findall("then ([■▲●◆]+)", words)
    assert checked


@pytest.mark.parametrize("size", [(160, 45), HUGE, (240, 67)])
def test_a_large_window_is_filled_and_a_merchant_is_as_large_as_twenty_letters(size):
    plan = plan_for(size, 4, EXAMPLE.layout)
    assert sum(Region(*part).area for part in plan.regions.values()) > 0.97 * size[0] * size[1]
    dots = dots_of(tile(scene_of(after("move 5", players=4).game().snapshot()), size, 5))
    assert sum(colour.startswith("seat-0") for row in dots for colour in row) >= 40


@pytest.mark.parametrize("look", [{}, {"pictures": False}, {"pictures": False, "ascii": True}])
@pytest.mark.parametrize("size", [(120, 42), (160, 45), HUGE])
def test_a_place_that_has_every_piece_shows_each_with_its_letter(size, look):
    now = after("", players=5).game().snapshot() | {"governor": 12, "smuggler": 12}
    for seat in now["seats"]:
        seat |= {"place": 12, "assistants": [12]}
    rows = tile(scene_of(now, **look), size, 12)
    assert len(set(map(width_of, rows))) == 1
    signs = re.findall("[AKLBZaklbz♛♠]", "".join(map(text_of, rows[4:-1])))
    assert sorted(signs) == sorted("AKLBZ♛♠" + "aklbz" * 2)


@pytest.mark.parametrize("medium", Medium)
def test_no_crowd_leaves_its_room_or_hides_a_piece(medium):
    for counts in product((0, 1, 2, 5), (0, 2), (0, 2, 5), (0, 1, 5)):
        crowd = tuple(
            Piece(kind, "A", f"seat-{n}", 5 * (kind is Kind.MERCHANT))
            for kind, count in zip(Kind, counts, strict=True)
            for n in range(count)
        )
        for width, height in ((18, 3), (25, 4), (34, 5), (44, 9)):
            boxes = []
            for stand in arranged(crowd, width, height, medium):
                sprite = figure(stand.piece, stand.size, medium)
                boxes.append(
                    Region(stand.x, stand.y + 1 - len(sprite), len(sprite[0]), len(sprite))
                )
            assert len(boxes) == len(crowd)
            assert all(map(Region(0, 0, width, height).contains_region, boxes))
            shared = (one.intersection(other) for one, other in combinations(boxes, 2))
            assert all(box.width <= 1 or not box.area for box in shared)


@pytest.mark.parametrize("size", SIZES[:-1])
def test_a_merchant_has_a_disc_for_each_assistant_in_its_stack(size):
    for stack in range(6):
        sprite = figure(Piece(Kind.MERCHANT, "A", "seat-0", stack), size, Medium.COLOUR)
        rows = ("".join(cell.character or " " for cell in row) for row in sprite)
        assert sum(len(re.findall("▆+", row)) for row in rows) == stack


def test_every_initial_has_a_shape_of_its_own():
    assert set(ascii_uppercase) <= set(CAPITALS) and len(set(CAPITALS.values())) == len(CAPITALS)


def test_dots_keep_their_colours_whether_painted_or_stamped_and_the_mouse_its_meaning():
    pairs = list(product(".ab", repeat=2))
    cells = [cell for two in product(pairs, repeat=2) for cell in two]
    rows = ["".join(half) for half in zip(*cells, strict=True)]
    sprite = dotted(rows, {"a": "a", "b": "b"})
    lines = [[Run(" " * len(cells), "on-.", "target")]]
    stamp(lines, sprite, 0, 0)
    assert dots_of(lines) == dots_of([painted(sprite[0], ".")]) == list(map(list, rows))
    assert {run.target for run in lines[0]} == {"target"}


@pytest.mark.parametrize("faces", [(1, 2), (3, 4), (5, 6)])
def test_the_dice_have_as_many_pips_as_were_rolled(faces):
    def pips(size, medium):
        lines = draw_dice(Roll(faces, "", ""), [], size, medium)
        assert {width_of(line) for line in lines} == {size[0]} and len(lines) == size[1]
        return lines

    for size, medium in (((36, 3), Medium.COLOUR), ((26, 7), Medium.ASCII)):
        assert len(re.findall("[●O]", "".join(map(text_of, pips(size, medium))))) == sum(faces)
    dots = dots_of(pips((46, 5), Medium.COLOUR))
    holes = [
        sum(not dot.startswith("foreground") for row in dots for dot in row[x : x + 10])
        for x in (1, 13)
    ]
    assert holes == [4 * face for face in faces]


def roll_of(record):
    history = History(record.start())
    history.follow(record.events)
    roll = latest_roll(history, len(record.events))
    return roll and (roll.faces, text_of(styled(roll.purpose, "", FRIENDS)), roll.outcome)


@pytest.mark.parametrize(
    ("events", "shown"),
    [
        ("", ((2, 2), "♠ Smuggler", "4 → Fruit")),
        ("move 9; bet 8; roll 3 6", ((3, 6), "Ada bets on 8", "9 → +8₺")),
        ("move 9; bet 8; roll 1 6; end; move 2", ((1, 6), "Ada bets on 8", "7 → +2₺")),
        ("move 12; send 8; trade fruit; roll 5 6", ((5, 6), "Ada rolls for ◆", "11 → +2◆")),
        ("move 12; send 8; trade fruit; roll 1 2", ((1, 2), "Ada rolls for ◆", "3 → nothing")),
    ],
)
def test_the_dice_say_what_they_were_for_and_what_came_of_it(events, shown):
    assert roll_of(after(events)) == shown


def test_the_red_tile_leaves_the_outcome_open_and_then_turns_the_die():
    record = first_time(lambda _game, move: move.verb == "four", seat=None)
    (low, high), _purpose, outcome = roll_of(record)
    assert outcome == f"{low + high}…"
    whole = next(
        r for r in conformance_records() if r.events[: len(record.events)] == record.events
    )
    history = History(whole.start())
    history.follow(whole.events)
    turned = latest_roll(history, len(record.events) + 1)
    assert turned.faces == (4, high) and turned.outcome.startswith(f"{4 + high} → ")


def test_a_shared_boards_parts_never_overlap_or_leave_the_screen():
    windows = product(range(110, 310, 7), range(30, 101, 3), (2, 5), (0, 2, 23))
    for width, height, players, poster in windows:
        plan = plan_for((width, height), players, EXAMPLE.layout, watching=True, poster=poster)
        parts = [Region(*part) for part in plan.regions.values()]
        assert all(r.area > 0 and Region(0, 0, width, height).contains_region(r) for r in parts)
        assert not any(one.overlaps(other) for one, other in combinations(parts, 2))


@pytest.mark.parametrize("players", [2, 5])
def test_a_placard_has_a_large_ruby_for_each_one_won(players):
    now = after("", players).game().snapshot()
    plan = plan_for(HUGE, players, EXAMPLE.layout, watching=True)
    for rubies in range(9):
        now["seats"][0]["rubies"] = rubies
        lines = draw_placards(scene_of(now), plan)
        assert {width_of(line) for line in lines} == {plan.regions["players"].width}
        middle = "".join("#" if dot == "ruby" else " " for dot in dots_of(lines)[6])
        assert len(middle.split()) == rubies


def test_with_sixteen_colours_a_goods_highlighter_covers_only_its_glyph():
    rows = tile(scene_of(after("").game().snapshot(), shades=False), HUGE, Place.SPICE_WAREHOUSE)
    assert [run.text for row in rows for run in row if look_of(run.style).ink == "spice"] == ["▲"]
