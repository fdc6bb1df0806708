"""Each kind of Place has a colour and a small picture, drawn two dots to a cell."""

from functools import cache

from ....core.components import WAREHOUSE_GOODS, Place

KINDS: dict[int, str] = {
    Place.WAINWRIGHT: "wainwright",
    Place.FABRIC_WAREHOUSE: "warehouse",
    Place.SPICE_WAREHOUSE: "warehouse",
    Place.FRUIT_WAREHOUSE: "warehouse",
    Place.POST_OFFICE: "post",
    Place.CARAVANSARY: "caravansary",
    Place.FOUNTAIN: "fountain",
    Place.BLACK_MARKET: "black-market",
    Place.TEA_HOUSE: "tea-house",
    Place.LARGE_MARKET: "market",
    Place.SMALL_MARKET: "market",
    Place.POLICE_STATION: "police",
    Place.SULTANS_PALACE: "palace",
    Place.SMALL_MOSQUE: "mosque",
    Place.GREAT_MOSQUE: "mosque",
    Place.GEMSTONE_DEALER: "dealer",
}

PICTURE_WIDTH = 7

_DOTS = {
    "wainwright": "......# #####.# ######. .####.. ....... .#..#..",  # a barrow
    "warehouse": "....... ..###.. ..###.. ....... ###.### ###.###",  # crates
    "post": "....... ####### ##...## #.#.#.# #..#..# #######",  # a letter
    "caravansary": ".....## .#.#.#. ######. #####.. #...#.. #...#..",  # a camel
    "fountain": ".##.##. #..#..# ...#... ####### .#####. ..###..",
    "black-market": "..###.. .##.... ###..#. ###.... .###..# ..####.",  # the moon
    "tea-house": "..#.... ...#... ####### #####.# ######. .###...",  # a cup
    "market": "...#... ####### #..#..# #..#..# ...#... .#####.",  # scales
    "police": "####### #.#.#.# #.#.#.# ####### #.#.#.# #######",  # bars
    "palace": "....... #..#..# ##.#.## ####### ####### .#####.",  # a crown
    "mosque": "..#...# .###..# #####.# #####.# ####### ##.####",
    "dealer": "....... .#####. ####### .#####. ..###.. ...#...",  # a gem
}
_CELLS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def place_ink(place: int) -> str:
    """The Place's colour role. A Warehouse has that of its good."""
    return f"place-{WAREHOUSE_GOODS.get(place) or KINDS[place]}"


@cache
def picture(place: int) -> list[str]:
    dots = _DOTS[KINDS[place]].split()
    return [
        "".join(_CELLS[high + low] for high, low in zip(upper, lower, strict=True))
        for upper, lower in zip(dots[::2], dots[1::2], strict=True)
    ]
