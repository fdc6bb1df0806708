"""The printed numbers, as fields for the sentences that quote them."""

from ....core import components as printed
from ....core.components import PAYOUTS, SETUPS, Place

_FIGURES = {
    "places": len(Place),
    "goal": SETUPS[max(SETUPS)].goal,
    "goal_of_two": SETUPS[2].goal,
    "near": printed.REACHES[0],
    "far": printed.REACHES[1],
    "toll": printed.TOLL,
    "fee": printed.FEE,
    "reward": printed.CATCH_REWARD,
    "purse": printed.CARD_LIRA,
    "extension": printed.EXTENSION_PRICE,
    "first_capacity": printed.FIRST_CAPACITY,
    "full_capacity": printed.FULL_CAPACITY,
    "draws": printed.CARAVANSARY_DRAWS,
    "jewels": [total for total, _count in printed.JEWEL_ROLLS],
    "lowest_bet": min(printed.BETS),
    "highest_bet": max(printed.BETS),
    "lost_bet": printed.LOST_BET,
    "face": printed.RED_TILE_FACE,
    "large": PAYOUTS[Place.LARGE_MARKET],
    "small": PAYOUTS[Place.SMALL_MARKET],
}


def with_figures(sentence: str, **more: object) -> str:
    """Fills in a sentence that has been translated."""
    return sentence.format(**_FIGURES, **more)
