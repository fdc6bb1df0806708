"""The players' rows and the hand: what is marked as new, and what is known of others' cards."""

from copy import deepcopy

import pytest

from istanbul.core.public import Public, Stack
from istanbul.tui.present.drawings.plan import plan_for
from istanbul.tui.present.drawings.players import draw_hand, draw_players
from istanbul.tui.present.drawings.scene import Scene, people_named
from istanbul.tui.present.menu import Prompt
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.present.text import text_of, width_of
from istanbul.tui.symbols import to_ascii
from tests.helpers.board import FRIENDS, after

SIZES = [(44, 36), (90, 18), (80, 24), (120, 40), (200, 50)]
GAME = after("", players=5).game()

# What changes in a seat, and what must then be underlined in its row.
GAINS = [
    ({"rubies": 1}, "★"),
    ({"lira": 17}, "17₺"),
    *(({"goods": [int(n == at) for n in range(4)]}, glyph) for at, glyph in enumerate("■▲●◆")),
    ({"capacity": 3}, ("/3", "····")),
    ({"cards": ["?", "?"]}, "2▤"),
    ({"tiles": ["fabric", "jewel"]}, "◆"),
    ({"stack": 5}, "letter"),
]


def scene_and_plan(size, now=None, before=None, **more):
    now, people = now or GAME.snapshot(), people_named(FRIENDS)
    scene = Scene(now, before or now, GAME.layout, people, 0, Prompt(""), Spot(Zone.MENU, 0), True)
    return scene._replace(**more), plan_for(size, 5, GAME.layout)


def underlined(line):
    return "".join(run.text for run in line if "underline" in run.style)


def words(lines):
    return " ".join(" ".join(map(text_of, lines)).split())


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("gain", "mark"), GAINS)
def test_every_kind_of_gain_is_underlined_in_its_owners_row_alone(size, gain, mark):
    before = GAME.snapshot()
    for player in before["seats"]:
        player["tiles"] = ["fabric"]
    for seat in range(5):
        now = deepcopy(before)
        now["seats"][seat] |= gain
        scene, plan = scene_and_plan(size, now, before)
        rows = draw_players(scene, plan)
        marks = [underlined(row) for row in rows[-5:]]
        wanted = scene.people[seat].letter.lower() if mark == "letter" else mark
        assert marks.pop(seat).lstrip("1") in {
            each.lstrip("1") for each in ([wanted] if isinstance(wanted, str) else wanted)
        }
        assert not any(marks)
        assert {width_of(row) for row in rows} == {plan.regions["players"].width}


def test_a_new_card_is_underlined_in_the_hand():
    now = GAME.snapshot()
    now["seats"][0]["cards"] = ["lira", "fetch"]
    rows = draw_hand(*scene_and_plan((80, 24), now, GAME.snapshot()))
    assert underlined(rows[0]) == "▤\xa0Whistle"


def test_a_narrow_row_tells_a_stand_in_from_someone_who_is_away():
    people = list(people_named(FRIENDS))
    people[1] = people[1]._replace(note="stand-in", absent=True, stood_in=True)
    people[2] = people[2]._replace(note="away", absent=True)
    now = GAME.snapshot()
    now["seats"][4]["tiles"] = ["fabric", "spice", "fruit"]  # which leave no room for a word
    rows = words(draw_players(*scene_and_plan((44, 36), now, people=people)))
    assert "≈Kemal" in rows and "✗Leyla" in rows
    assert "~Kemal" in to_ascii(rows) and "xLeyla" in to_ascii(rows)


@pytest.mark.parametrize("viewer", [0, None])
@pytest.mark.parametrize("size", SIZES[2:])
def test_a_rivals_open_card_is_in_view_without_asking(size, viewer):
    scene, plan = scene_and_plan(size, public=Public({3: ("fetch",)}), viewer=viewer)
    bob, hand = draw_players(scene, plan)[-2], draw_hand(scene, plan)
    assert ("Whistle" in text_of(bob)) != ("Bob holds Whistle." in words(hand))


def test_spare_rows_have_the_pile_and_the_known_demands_and_never_overflow():
    now = GAME.snapshot() | {"deck": 18, "pile": ["gem", "far", "far"]}
    stacks = {10: Stack((), ((1, 1, 0, 3), (2, 1, 0, 2))), 11: Stack(((1, 2, 1, 1),) * 2)}
    scene, plan = scene_and_plan((120, 40), now, public=Public({}, stacks))
    for height in range(1, 7):
        hand = plan.regions["hand"]._replace(height=height)
        rows = draw_hand(scene, plan._replace(regions=plan.regions | {"hand": hand}))
        assert len(rows) <= height and max(map(width_of, rows)) <= hand.width
    assert words(rows).startswith("Cards in hand: Deck 18 · discard pile 3")
    assert words(rows).endswith(
        "Discard pile, from the top: Long walk×2, Second ruby. Large Market, next: ■▲◆◆◆, ■■▲◆◆."
    )
