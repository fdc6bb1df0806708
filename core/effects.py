"""What an event does, found by playing it on a copy: for previews, and for telling the game."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from .actions import is_final
from .components import Place
from .game import Game
from .notation import Move
from .snapshot_types import Snapshot

# The snapshot's key for what each Place offers, where that changes.
_OFFERS = {
    Place.POST_OFFICE: "mail",
    Place.CARAVANSARY: "pile",
    Place.LARGE_MARKET: "large",
    Place.SMALL_MARKET: "small",
    Place.SULTANS_PALACE: "sultan",
    Place.GEMSTONE_DEALER: "gem",
}


class Effect(NamedTuple):
    """Changes to the seat whose turn it is, unless a field says otherwise."""

    seat: int
    lira: tuple[int, ...]  # for every seat
    goods: tuple[int, ...]
    lost: tuple[int, ...]  # goods that did not fit
    rubies: int
    capacity: int
    cards: int
    tile: str | None
    left: Place | None  # where an assistant was left
    collected: tuple[Place, ...]  # where assistants came from
    caught: int | None  # the seat whose family member was caught
    taken: str | None  # the card taken off the pile
    places: frozenset[Place]  # whose pieces or offer changed


class Toll(NamedTuple):
    lira: int  # in all
    seats: tuple[int, ...]  # who is paid
    neutrals: int  # how many neutral merchants, whose share goes to the bank
    affordable: bool


class Outcome(NamedTuple):
    chance: Fraction
    effect: Effect  # of the move and the roll together


class Preview(NamedTuple):
    effect: Effect
    toll: Toll | None  # due after this move, or paid by it
    odds: tuple[Outcome, ...]  # of a bet, trade or reroll, worst first, if the dice are kept
    final: bool  # it cannot be taken back


def effect(game: Game, event: Move | str) -> Effect:
    """What this legal event would do. Raises IllegalMove for any other."""
    return _between(game.snapshot(), after_playing(game, event).snapshot())


def preview(game: Game, move: Move | str) -> Preview:
    """What a player should know before playing this legal move. Raises IllegalMove."""
    move = Move(str(move))
    played = after_playing(game, move)
    before, after = game.snapshot(), played.snapshot()
    return Preview(
        effect=_between(before, after),
        toll=_toll(before if move.verb == "pay" else after),
        odds=_odds(before, played) if after["step"] == "roll_action" else (),
        final=is_final(move, played),
    )


def after_playing(game: Game, event: Move | str) -> Game:
    """A copy, with this event played. Raises IllegalMove."""
    played = game.copy()
    played.play(event)
    return played


def _toll(at: Snapshot) -> Toll | None:
    if not at["toll"]:
        return None
    here = [seat for seat, player in enumerate(at["seats"]) if player["place"] == at["site"]]
    return Toll(
        lira=at["toll"],
        seats=tuple(seat for seat in here if seat != at["seat"]),
        neutrals=at["neutrals"].count(at["site"]),
        affordable=at["seats"][at["seat"]]["lira"] >= at["toll"],
    )


def _odds(before: Snapshot, rolling: Game) -> tuple[Outcome, ...]:
    dice = list(product(range(1, 7), repeat=2))
    by_total = {low + high: (low, high) for low, high in sorted(dice, key=sum)}
    ways = Counter(map(sum, dice))
    chances: Counter[Effect] = Counter()
    for total, (low, high) in by_total.items():
        rolled = after_playing(rolling, f"roll {low} {high}")
        if rolled.is_legal("keep"):
            rolled.play("keep")
        chances[_between(before, rolled.snapshot())] += ways[total]
    return tuple(Outcome(Fraction(count, len(dice)), result) for result, count in chances.items())


def _between(before: Snapshot, after: Snapshot) -> Effect:
    seat = before["seat"]
    old, new = before["seats"][seat], after["seats"][seat]
    everyone = list(zip(before["seats"], after["seats"], strict=True))
    caught = [other for other, (a, b) in enumerate(everyone) if a["family"] != b["family"]]
    took_from_pile = before["pile"][:-1] == after["pile"] and before["deck"] == after["deck"]
    return Effect(
        seat=seat,
        lira=tuple(b["lira"] - a["lira"] for a, b in everyone),
        goods=tuple(b - a for a, b in zip(old["goods"], new["goods"], strict=True)),
        lost=tuple(max(0, b - a) for a, b in zip(before["lost"], after["lost"], strict=True)),
        rubies=new["rubies"] - old["rubies"],
        capacity=new["capacity"] - old["capacity"],
        cards=len(new["cards"]) - len(old["cards"]),
        tile=next((tile for tile in new["tiles"] if tile not in old["tiles"]), None),
        left=next((Place(at) for at in new["assistants"] if at not in old["assistants"]), None),
        collected=tuple(Place(at) for at in old["assistants"] if at not in new["assistants"]),
        caught=next((other for other in caught if other != seat), None),
        taken=before["pile"][-1] if before["pile"] and took_from_pile else None,
        places=frozenset(Place(at) for at, _ in _looks(before) ^ _looks(after) if at),
    )


def _looks(at: Snapshot) -> set[tuple[int | None, str]]:
    """Everything that can be seen on the board, with its Place."""
    seen = {(at["governor"], "governor"), (at["smuggler"], "smuggler")}
    seen |= {(place, f"neutral {at['neutrals'].count(place)}") for place in at["neutrals"]}
    seen |= {(place, str(at.get(key))) for place, key in _OFFERS.items()}
    seen |= {
        (Place.SMALL_MOSQUE, str(at["mosque"][:2])),
        (Place.GREAT_MOSQUE, str(at["mosque"][2:])),
    }
    for seat, player in enumerate(at["seats"]):
        seen |= {(player["place"], f"merchant {seat}"), (player["family"], f"family {seat}")}
        seen |= {(place, f"assistant {seat}") for place in player["assistants"]}
    return seen
