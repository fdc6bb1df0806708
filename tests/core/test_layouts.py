from random import Random

import pytest

from istanbul.core import Bot, Game
from istanbul.core.layouts import LAYOUTS, distance, layout_name, resolve_layout


def test_random_layouts_put_the_fountain_on_all_four_centre_cells():
    layouts = [resolve_layout("random", Random(seed)) for seed in range(100)]
    assert {layout.index(7) for layout in layouts} == {5, 6, 9, 10}
    assert min(distance(layout, 8, 9) for layout in layouts) == 3


def test_layout_is_read_from_a_name_or_from_numbers():
    rows = "16 2 8 11 / 15,7,6,4 / 3 5 12 1 / 10 9 14 13"
    assert Game(layout=rows).layout == Game(layout=" Long ").layout == LAYOUTS["long"]
    assert layout_name(Game(layout=range(1, 17)).layout) == "ordered"
    assert layout_name(range(16, 0, -1)) is None


def test_a_seed_picks_the_random_layout_that_a_table_would():
    assert Game(3, "random", seed=7).layout == resolve_layout("random", Random(7))
    assert Game(3, "random", seed=7) != Game(3, "random", seed=8)
    assert Game(3, "long", seed=7) == Game(3, "long")


def test_a_layout_may_be_four_rows_of_four():
    rows = [LAYOUTS["long"][start : start + 4] for start in range(0, 16, 4)]
    assert Game(2, rows) == Game(2, map(iter, rows)) == Game(2, "long")
    for ragged in ([rows[0] + rows[1][:1], rows[1][1:], *rows[2:]], rows[:3], ["1234"] * 4):
        with pytest.raises(ValueError, match="layout"):
            Game(2, ragged)


@pytest.mark.parametrize("kind", ["int8", "uint8", "int32", ">i2", "int64", "uint64"])
def test_numpy_integers_serve_wherever_a_whole_number_does(kind):
    numpy = pytest.importorskip("numpy")
    flat, (one, two) = numpy.array(LAYOUTS["long"], kind), numpy.array([1, 2], kind)
    for layout in (flat, flat.reshape(4, 4), list(flat), flat.reshape(4, 4).T.copy().T):
        game = Game(two, layout)
        assert game == Game(2, "long") and {type(place) for place in game.layout} == {int}
    assert Game(2, "random", seed=two) == Game(2, "random", seed=2)
    assert (game.seen_by(one), game.hidden_cards(one), game.perft(one)) == (game, [], 21)
    while game.is_chance:
        game.play(game.legal_moves()[0])
    chosen = Bot("hard", two, one).choose(game, iterations=two)
    assert chosen == Bot("hard", 2, 1).choose(game, iterations=2)
    assert game.copy().playout(two) == game.playout(2)


def test_an_array_that_is_not_of_16_whole_numbers_is_no_layout():
    numpy = pytest.importorskip("numpy")
    flat = numpy.arange(1, 17)
    for layout in (flat / 1, flat.reshape(2, 8), flat.reshape(4, 2, 2), flat > 0, numpy.array(5)):
        with pytest.raises(ValueError, match="layout"):
            Game(2, layout)
