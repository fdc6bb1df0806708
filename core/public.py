"""What everyone at a real table knows beyond a snapshot, whichever hands this game can see."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Final, NamedTuple

from .components import DEMANDS, GOODS, Place
from .game import Game
from .notation import Move

Demand = tuple[int, ...]  # counts, in the order of GOODS


class Stack(NamedTuple):
    """The tiles under a Market's present demand."""

    shuffled: tuple[Demand, ...] = ()  # never shown yet, so they come first and in any order
    ordered: tuple[Demand, ...] = ()  # the others, as they will come


class Public(NamedTuple):
    cards: Mapping[int, tuple[str, ...]] = MappingProxyType({})  # by seat: taken openly, still held
    stacks: Mapping[int, Stack] = MappingProxyType({})  # by Market, once it has a demand


NOTHING_KNOWN: Final = Public()


def public_knowledge(game: Game, events: Iterable[Move]) -> Public:
    """`events` are those that led to this position. They may be masked, and it may be a view."""
    now = game.seen_by(None).snapshot()
    hands = (tuple(card for card in seat["cards"] if card != "?") for seat in now["seats"])
    shown = [tuple(map(event.goods.count, GOODS)) for event in events if event.verb == "demand"]
    tops = {Place.LARGE_MARKET: now["large"], Place.SMALL_MARKET: now["small"]}
    return Public(
        {seat: hand for seat, hand in enumerate(hands) if hand},
        {market: _stack(DEMANDS[market], shown, tuple(top)) for market, top in tops.items() if top},
    )


def _stack(tiles: tuple[Demand, ...], shown: list[Demand], top: Demand) -> Stack:
    order = [tile for tile in shown if tile in tiles]  # no tile belongs to both Markets
    unseen = tuple(tile for tile in tiles if tile not in order)
    at = order.index(top)
    returning = (*order[at + 1 :], *order[:at])
    return Stack(unseen, returning) if len(unseen) > 1 else Stack((), (*unseen, *returning))
