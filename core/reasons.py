"""Why a move is not legal.

The move generator alone decides what is legal. This only explains its refusals, by naming the
first obstacle that a player would care about.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from . import components
from .actions import POWERS, REPEATS, SITES
from .components import FEE, GOODS, MOSQUE_GOODS, SULTAN_TRACK, Place
from .game import Game
from .layouts import distance
from .notation import Move


class Why(Enum):
    """Each member says which of a Reason's other fields it fills."""

    GAME_OVER = auto()
    CHANCE_DUE = auto()  # dice, a card or a demand tile come first
    NOT_NOW = auto()  # the move belongs to another step
    SETTLING = auto()  # only lira and good cards are left to play
    FINISH_STEP = auto()  # the Caravansary, the red tile or a fee comes first
    MOVE_FIRST = auto()
    ALREADY_MOVED = auto()
    TOLL_FIRST = auto()
    CATCH_FIRST = auto()
    TOO_FAR = auto()  # have: the steps to it; need: the most allowed
    TOO_NEAR = auto()  # have: the steps to it (0 is here); need: the fewest allowed
    EMPTY_STACK = auto()  # no assistant to leave, and none to collect there
    NO_ASSISTANT_THERE = auto()
    LIRA = auto()  # need, have
    GOODS = auto()  # need, have, and the good, or None for goods of any kind
    NO_ROOM = auto()  # good
    NOBODY_HERE = auto()  # to meet or to catch
    ENCOUNTERS_CLOSED = auto()
    ACTION_CLOSED = auto()  # taken already, given up, or the move was idle
    WRONG_PLACE = auto()
    ACTION_FIRST = auto()  # a follow-up with no action to follow
    ONCE_A_TURN = auto()
    SOLD_OUT = auto()
    FULLY_EXTENDED = auto()
    TILE_OWNED = auto()  # good
    NO_TILE = auto()  # good
    NO_CARD = auto()
    NO_CARDS_LEFT = auto()  # in the deck and the pile
    PILE_EMPTY = auto()
    FAMILY_AWAY = auto()
    FAMILY_HOME = auto()
    NOT_IN_DEMAND = auto()  # good; need: how many the Market wants; have: how many were offered
    NAME_ANY_GOODS = auto()  # need: how many goods of the player's choice the Sultan asks
    DIE_TOO_HIGH = auto()  # have: the lower die


class Reason(NamedTuple):
    why: Why
    need: int = 0
    have: int = 0
    good: str | None = None


def why_not(game: Game, move: Move | str) -> Reason | None:
    """None if the move is legal. Raises MalformedMove for text that is no move."""
    move = Move(str(move))
    if game.is_legal(move):
        return None
    return next(_Obstacles(game).to(move), Reason(Why.NOT_NOW))


Found = Iterator[Reason]

# The steps that nothing interrupts, with the verbs that belong to each.
_MID_STEPS = {
    "draw": ("draw",),
    "discard": ("discard",),
    "red_tile": ("keep", "reroll", "four"),
    "pay_governor": ("pay", "discard"),
    "pay_smuggler": ("pay", "give"),
}


def _when(
    condition: object, why: Why, need: int = 0, have: int = 0, good: str | None = None
) -> Found:
    if condition:
        yield Reason(why, need, have, good)


class _Obstacles:
    """What stands in the way of a move that is known to be illegal, most telling first."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.at = game.snapshot()
        self.me = self.at["seats"][game.seat]
        self.step = self.at["step"]
        self.goods = dict(zip(GOODS, self.me["goods"], strict=True))

    def to(self, move: Move) -> Found:
        yield from _when(self.game.is_over, Why.GAME_OVER)
        yield from _when(move.is_chance, Why.NOT_NOW)
        yield from _when(self.game.is_chance, Why.CHANCE_DUE)
        if move.card:
            could_hold = self.game.unseen_cards() if "?" in self.me["cards"] else []
            yield from _when(move.card not in self.me["cards"] + could_hold, Why.NO_CARD)
        if self.step in _MID_STEPS:
            yield from self.mid_step(move)
        elif self.step == "settle":
            yield from _when(move.verb != "card" or move.card != "good", Why.SETTLING)
            yield from self.room(move)
        elif move.verb == "move":
            yield from self.travel(move.places[0])
        elif move.verb in SITES:
            yield from self.action(move.verb)
            yield from self.price(move)
        elif move.verb in ("catch", "governor", "smuggler"):
            yield from self.encounter(move)
        elif move.verb == "card":
            yield from self.card(move)
        elif move.verb in POWERS:
            yield from self.tile_power(move)
        elif move.verb == "pay":
            yield from self.lira(self.at["toll"])
        elif move.verb == "end":
            yield Reason(Why.MOVE_FIRST if self.step == "move" else Why.CATCH_FIRST)

    def mid_step(self, move: Move) -> Found:
        yield from _when(move.verb not in _MID_STEPS[self.step], Why.FINISH_STEP)
        yield from _when(move.verb == "draw", Why.PILE_EMPTY)
        yield from _when(self.at["dice"], Why.DIE_TOO_HIGH, have=min(self.at["dice"] or [0]))
        yield from self.holding(Counter(move.goods))
        yield from self.lira(FEE)

    def travel(self, place: int) -> Found:
        yield from _when(self.step != "move", Why.ALREADY_MOVED)
        steps = distance(self.game.layout, self.me["place"], place)
        fewest, most = self.at["reach"]
        yield from _when(steps > most, Why.TOO_FAR, most, steps)
        yield from _when(steps < fewest, Why.TOO_NEAR, fewest, steps)
        yield from _when(place != Place.FOUNTAIN, Why.EMPTY_STACK)

    def arrival(self) -> Found:
        yield from _when(self.step == "move", Why.MOVE_FIRST)
        yield from _when(self.step == "toll", Why.TOLL_FIRST)

    def site(self, sites: Sequence[int]) -> Found:
        yield from _when(self.at["site"] not in sites and self.step != "move", Why.WRONG_PLACE)
        yield from self.arrival()

    def action(self, verb: str) -> Found:
        yield from self.site(SITES[verb])
        yield from _when(not self.at["action_open"], Why.ACTION_CLOSED)
        yield from _when(self.at["to_catch"] and self.game.encounters == "before", Why.CATCH_FIRST)

    def follow_up(self, verb: str) -> Found:
        yield from self.site(SITES[verb])
        yield from _when(self.at["action_open"], Why.ACTION_FIRST)
        yield from _when(not self.at["follow_up"], Why.ACTION_CLOSED)

    def price(self, move: Move) -> Found:
        match move.verb:
            case "extend":
                full = self.me["capacity"] == components.FULL_CAPACITY
                yield from _when(full, Why.FULLY_EXTENDED)
                yield from self.lira(components.EXTENSION_PRICE)
            case "draw":
                yield from self.cards_left(components.CARAVANSARY_DRAWS)
                yield Reason(Why.PILE_EMPTY)
            case "recall":
                yield from self.assistants(move)
            case "sell":
                yield from self.sale(Counter(move.goods))
            case "send":
                yield from _when(self.me["family"] != Place.POLICE_STATION, Why.FAMILY_AWAY)
                yield Reason(Why.FAMILY_HOME)
            case "deliver":
                yield from self.delivery(move.goods)
            case "mosque":
                yield from self.mosque_tile(move.goods[0])
            case "buy":
                yield from _when(self.at["gem"] is None, Why.SOLD_OUT)
                yield from self.lira(self.at["gem"] or 0)

    def sale(self, offered: Counter[str]) -> Found:
        yield from self.holding(offered)
        demand = self.at["large"] if self.at["site"] == Place.LARGE_MARKET else self.at["small"]
        for good, wanted in zip(GOODS, demand or [], strict=True):
            yield from _when(offered[good] > wanted, Why.NOT_IN_DEMAND, wanted, offered[good], good)

    def delivery(self, named: tuple[str, ...]) -> Found:
        yield from _when(self.at["sultan"] is None, Why.SOLD_OUT)
        due = Counter(SULTAN_TRACK[: self.at["sultan"]])
        size, held, anys = due.total(), sum(self.me["goods"]), due.pop("any", 0)
        yield from self.holding(due)
        yield from _when(held < size, Why.GOODS, size, held)
        yield from _when(len(named) != anys, Why.NAME_ANY_GOODS, anys)
        yield from self.holding(due + Counter(named))

    def mosque_tile(self, good: str) -> Found:
        need = self.at["mosque"][GOODS.index(good)]
        yield from _when(good not in MOSQUE_GOODS[Place(self.at["site"])], Why.WRONG_PLACE)
        yield from _when(good in self.me["tiles"], Why.TILE_OWNED, good=good)
        yield from _when(need is None, Why.SOLD_OUT)
        yield from self.holding(Counter({good: need or 0}))

    def encounter(self, move: Move) -> Found:
        yield from self.arrival()
        here = self.me["place"]
        if move.verb == "catch":
            yield from _when(not self.at["to_catch"], Why.NOBODY_HERE)
        else:
            yield from _when(self.at.get(move.verb) != here, Why.NOBODY_HERE)
        yield from self.room(move) if move.verb == "smuggler" else self.cards_left(1)
        yield Reason(Why.ENCOUNTERS_CLOSED)

    def card(self, move: Move) -> Found:
        if move.card in ("far", "stay", "fetch"):
            yield from _when(self.step != "move", Why.ALREADY_MOVED)
            yield from self.assistants(move)
            yield Reason(Why.ONCE_A_TURN)
        elif move.card == "sell":
            yield from self.site([Place.SMALL_MARKET])
            yield from self.action("sell")
            yield from _when(not any(self.me["goods"]), Why.GOODS, need=1)
            yield Reason(Why.ONCE_A_TURN)
        elif move.card in REPEATS:
            yield from self.follow_up(REPEATS[move.card])
            yield from self.price(Move(REPEATS[move.card]))
        yield from _when(move.card == "family", Why.FAMILY_HOME)
        yield from self.room(move)

    def tile_power(self, move: Move) -> Found:
        tile = POWERS[move.verb]
        yield from _when(tile not in self.me["tiles"], Why.NO_TILE, good=tile)
        if move.verb == "green":
            yield from self.follow_up("fill")
        yield from self.assistants(move)
        yield from self.room(move)
        yield from self.lira(FEE)
        yield Reason(Why.ONCE_A_TURN)

    def lira(self, need: int) -> Found:
        return _when(self.me["lira"] < need, Why.LIRA, need, self.me["lira"])

    def holding(self, needed: Counter[str]) -> Found:
        for good, have in self.goods.items():
            yield from _when(have < needed[good], Why.GOODS, needed[good], have, good)

    def room(self, move: Move) -> Found:
        for good in move.goods:
            yield from _when(self.goods[good] == self.me["capacity"], Why.NO_ROOM, good=good)

    def assistants(self, move: Move) -> Found:
        return _when(set(move.places) - set(self.me["assistants"]), Why.NO_ASSISTANT_THERE)

    def cards_left(self, need: int) -> Found:
        return _when(self.at["deck"] + len(self.at["pile"]) < need, Why.NO_CARDS_LEFT)
