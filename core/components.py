"""Every name and number that is printed on the game's pieces, once.

The compiled rules read their copy of these from `rules/tables.pyx`.
"""

from enum import IntEnum
from typing import Final, NamedTuple


class Place(IntEnum):
    """The Places, by the number on their tile."""

    WAINWRIGHT = 1
    FABRIC_WAREHOUSE = 2
    SPICE_WAREHOUSE = 3
    FRUIT_WAREHOUSE = 4
    POST_OFFICE = 5
    CARAVANSARY = 6
    FOUNTAIN = 7
    BLACK_MARKET = 8
    TEA_HOUSE = 9
    LARGE_MARKET = 10
    SMALL_MARKET = 11
    POLICE_STATION = 12
    SULTANS_PALACE = 13
    SMALL_MOSQUE = 14
    GREAT_MOSQUE = 15
    GEMSTONE_DEALER = 16


class Setup(NamedTuple):
    """What depends on the number of players."""

    goal: int  # rubies that trigger the end
    mosque_tiles: tuple[int, ...]  # goods needed for each tile of a stack, top first
    first_delivery: int  # goods for the Sultan's first ruby
    first_gem_price: int
    neutrals: tuple[Place, ...] = ()


SETUPS: Final = {
    2: Setup(6, (2, 4), 5, 15, (Place.SMALL_MOSQUE, Place.GREAT_MOSQUE, Place.GEMSTONE_DEALER)),
    3: Setup(5, (2, 3, 4), 5, 14),
    4: Setup(5, (2, 3, 4, 5), 4, 12),
    5: Setup(5, (2, 3, 4, 5), 4, 12),
}

GOODS: Final = ("fabric", "spice", "fruit", "jewel")

# Copies of each bonus card.
CARDS: Final = {
    "lira": 4,
    "good": 4,
    "family": 2,
    "far": 4,
    "stay": 2,
    "fetch": 2,
    "sell": 2,
    "mail": 2,
    "sultan": 2,
    "gem": 2,
}

FIRST_LIRA: Final = 2  # for seat 0; each later seat has one more
FIRST_ASSISTANTS: Final = 4
FIRST_CAPACITY: Final = 2
FULL_CAPACITY: Final = 5

# The fewest and the most steps of a move: as usual, after `card far`, and after `card stay`.
REACHES: Final = ((1, 2), (3, 4), (0, 0))

TOLL: Final = 2  # to each merchant met
FEE: Final = 2  # for the Governor, the Smuggler, and the green and yellow tiles
CATCH_REWARD: Final = 3
CARD_LIRA: Final = 5
EXTENSION_PRICE: Final = 7
LAST_GEM_PRICE: Final = 23
LOST_BET: Final = 2

# The compiled rules have these as constants, and `test_actions.py` holds the two together.
BETS: Final = range(3, 13)
CARAVANSARY_DRAWS: Final = 2
RED_TILE_FACE: Final = 4  # what the red tile turns a die into

MAIL_LINES: Final = (
    ("spice", "fruit", 2),
    ("fabric", "fruit", 2),
    ("fabric", "fruit", 3),
    ("fabric", "jewel", 3),
    ("fabric", "jewel", 4),
)

# The Black Market gives this many jewels from this total up.
JEWEL_ROLLS: Final = ((7, 1), (9, 2), (11, 3))

# Lira for one to five goods.
PAYOUTS: Final = {
    Place.LARGE_MARKET: (3, 7, 12, 18, 25),
    Place.SMALL_MARKET: (2, 5, 9, 14, 20),
}

# Each demand tile, as counts in the order of GOODS.
DEMANDS: Final = {
    Place.LARGE_MARKET: ((1, 1, 1, 2), (1, 1, 0, 3), (2, 1, 0, 2), (1, 0, 1, 3), (2, 0, 1, 2)),
    Place.SMALL_MARKET: ((1, 2, 1, 1), (1, 2, 2, 0), (0, 2, 2, 1), (1, 1, 2, 1), (1, 3, 1, 0)),
}

SULTAN_TRACK: Final = ("jewel", "fabric", "spice", "fruit", "any") * 2

WAREHOUSE_GOODS: Final[dict[int, str]] = {
    Place.FABRIC_WAREHOUSE: "fabric",
    Place.SPICE_WAREHOUSE: "spice",
    Place.FRUIT_WAREHOUSE: "fruit",
}

MOSQUE_GOODS: Final = {
    Place.SMALL_MOSQUE: ("fabric", "spice"),
    Place.GREAT_MOSQUE: ("fruit", "jewel"),
}
