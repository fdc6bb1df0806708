"""The shape of `Game.snapshot()`. Lists of four follow the order of `components.GOODS`."""

from typing import Literal, TypedDict

# In the order of `Step` in `rules/state.pxd`.
Step = Literal[
    "move",
    "toll",
    "visit",
    "draw",
    "discard",
    "red_tile",
    "pay_governor",
    "pay_smuggler",
    "settle",
    "over",
    "roll_governor",
    "roll_smuggler",
    "roll_neutral",
    "roll_action",
    "show_large",
    "show_small",
    "draw_card",
]


class SeatSnapshot(TypedDict):
    place: int
    stack: int  # assistants under the merchant
    assistants: list[int]  # the Places of the others
    family: int
    lira: int
    rubies: int
    capacity: int
    goods: list[int]
    tiles: list[str]  # Mosque tiles, named by their good
    cards: list[str]  # sorted, with "?" for each unknown one


class Snapshot(TypedDict):
    round: int
    governor: int | None
    smuggler: int | None
    neutrals: list[int]
    mail: int  # the Post Office's line
    sultan: int | None  # goods due; None once sold out, as for the next two
    gem: int | None
    mosque: list[int | None]
    large: list[int] | None  # the demand
    small: list[int] | None
    deck: int
    pile: list[str]  # from the bottom
    seats: list[SeatSnapshot]

    goal: int  # rubies that trigger the end
    last_round: bool
    setup: bool  # the opening chance events are not over
    seat: int
    step: Step
    reach: list[int]  # the fewest and the most steps of this turn's move
    site: int  # the Place of this turn's action: the merchant's, or where `send` went
    action_open: bool  # the action has been neither taken nor given up
    follow_up: bool  # the action has been taken, and a tile or a card could add to it
    toll: int  # lira due, at the toll
    lost: list[int]  # goods that did not fit in the wheelbarrow this turn
    to_catch: list[int]  # seats whose family member must be caught before the turn ends
    dice: list[int] | None  # while they await the red tile's decision
    bet: int | None
