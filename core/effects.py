"""What an event does, found by playing it on a copy: for previews, and for telling the game."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from .actions import is_final
from .components import LOST_BET, RED_TILE_FACE, Place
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

_DICE = [(min(dice), max(dice)) for dice in product(range(1, 7), repeat=2)]
_WAYS = Counter(map(sum, _DICE))
_ROLLS = {low + high: Move(f"roll {low} {high}") for low, high in _DICE}  # one for each total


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
    effect: Effect  # of the dice alone; `lost` is the most that any roll with these gains wastes


class Preview(NamedTuple):
    effect: Effect  # with the card that it draws, but not what the dice bring
    toll: Toll | None  # due after this move, or paid by it
    odds: tuple[Outcome, ...]  # of a bet, trade or reroll, worst first
    red_tile: bool  # the odds count on the best use of that tile
    draws: bool  # a card comes from the deck
    final: bool  # it cannot be taken back

    @property
    def chance(self) -> Fraction:
        """That the bet is won, or that the dice bring a jewel that fits."""
        wins = (
            chance
            for chance, done in self.odds
            if any(done.goods) or done.lira[done.seat] > LOST_BET
        )
        return Fraction(sum(wins))

    @property
    def luck(self) -> Fraction:
        """The lira or the jewels that the dice bring on average."""
        return Fraction(sum(chance * _worth(done) for chance, done in self.odds))

    @property
    def average(self) -> Fraction:
        """All the lira and goods that it brings, added up. It only ranks one move's variants."""
        return _worth(self.effect) + self.luck


def effect(game: Game, event: Move | str) -> Effect:
    """What this legal event would do. Raises IllegalMove for any other."""
    return _between(game.snapshot(), after_playing(game, event).snapshot())


def preview(game: Game, move: Move | str) -> Preview:
    """What a player should know before playing this legal move. Raises IllegalMove."""
    move = Move(str(move))
    played = after_playing(game, move)
    before, after = game.snapshot(), played.snapshot()
    done, draws = _between(before, after), after["step"] == "draw_card"
    odds, red_tile = _odds(played) if after["step"] == "roll_action" else ((), False)
    return Preview(
        effect=done._replace(cards=done.cards + draws),
        toll=_toll(before if move.verb == "pay" else after),
        odds=odds,
        red_tile=red_tile,
        draws=draws,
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


def _worth(done: Effect) -> int:
    return done.lira[done.seat] + sum(done.goods)


def _odds(rolling: Game) -> tuple[tuple[Outcome, ...], bool]:
    """And whether the red tile can change the dice."""
    before, red_tile = rolling.snapshot(), after_playing(rolling, _ROLLS[2]).is_legal("keep")
    worths: dict[int, int] = {}  # by total
    results: dict[int, Snapshot] = {}  # by worth, after the highest total that has it
    for total, roll in sorted(_ROLLS.items()):
        rolled = after_playing(rolling, roll)
        if red_tile:
            rolled.play("keep")
        after = rolled.snapshot()
        player = after["seats"][rolling.seat]
        worths[total] = player["lira"] + sum(player["goods"])
        results[worths[total]] = after
    ways = _ways_with_red_tile(worths) if red_tile else _WAYS
    shares: Counter[int] = Counter()
    for total, count in ways.items():
        shares[worths[total]] += count
    odds = (
        Outcome(Fraction(count, ways.total()), _between(before, results[worth]))
        for worth, count in sorted(shares.items())
    )
    return tuple(odds), red_tile


def _ways_with_red_tile(worths: dict[int, int]) -> Counter[int]:
    """How often each total stands in the end, over every first roll and every second."""
    rerolled = sum(count * worths[total] for total, count in _WAYS.items())
    ways: Counter[int] = Counter()
    for low, high in _DICE:
        best = max(low, RED_TILE_FACE) + high  # a higher total is never worth less
        if worths[best] * len(_DICE) >= rerolled:
            ways[best] += len(_DICE)
        else:
            ways.update(_WAYS)
    return ways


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
