"""Which Place offers which action, and which moves cannot be taken back.

The move generator in `rules/` decides what is legal. Reasons, forecasts and menus read this table,
which a test holds to the generator.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from .components import BETS, GOODS, MOSQUE_GOODS, WAREHOUSE_GOODS, Place
from .game import Game
from .notation import Move


class Action(NamedTuple):
    verb: str
    variants: Sequence[int | str] = ()  # what may follow the verb, unless the position decides that
    repeated_by: str = ""  # the card that lets it be taken again
    ruby: bool = False  # it can bring one

    def moves(self) -> list[Move]:
        return [Move(f"{self.verb} {variant}") for variant in self.variants or [""]]


ACTIONS: Final[dict[int, Action]] = {
    Place.WAINWRIGHT: Action("extend", ruby=True),
    **dict.fromkeys(WAREHOUSE_GOODS, Action("fill")),
    Place.POST_OFFICE: Action("mail", repeated_by="mail"),
    Place.CARAVANSARY: Action("draw", ("deck", "pile")),
    Place.FOUNTAIN: Action("recall"),
    Place.BLACK_MARKET: Action("trade", GOODS[:-1]),
    Place.TEA_HOUSE: Action("bet", BETS),
    Place.LARGE_MARKET: Action("sell"),
    Place.SMALL_MARKET: Action("sell"),
    Place.POLICE_STATION: Action("send", [int(place) for place in Place]),
    Place.SULTANS_PALACE: Action("deliver", repeated_by="sultan", ruby=True),
    **{place: Action("mosque", goods, ruby=True) for place, goods in MOSQUE_GOODS.items()},
    Place.GEMSTONE_DEALER: Action("buy", repeated_by="gem", ruby=True),
}

# The Places that offer each verb, and the verb that each repeating card repeats.
SITES: Final = {
    action.verb: [place for place, other in ACTIONS.items() if other.verb == action.verb]
    for action in ACTIONS.values()
}
REPEATS: Final = {each.repeated_by: each.verb for each in ACTIONS.values() if each.repeated_by}

# The Mosque tile, named by its good, that each of these verbs needs.
POWERS: Final = {"green": "spice", "yellow": "fruit"}


def is_final(move: Move, after: Game) -> bool:
    """Whether a decision is past taking back: chance follows it, or the turn has ended."""
    return after.is_chance or move.verb == "end"
