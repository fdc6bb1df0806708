from random import Random

from istanbul.core import Game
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
