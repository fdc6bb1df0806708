"""What a turn is for, found by rehearsing it and the next few."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import Final, NamedTuple

from ...components import Place
from ...game import Game
from ...notation import Move
from ...snapshot_types import SeatSnapshot
from ..search.options import one_ply
from ..search.worker import new_worker

HORIZON: Final = 3  # later turns in which a prize still explains this one
FAIR_ROLL: Final = "roll 4 4"


class Goal(Enum):
    RUBY = auto()
    LAST_RUBY = auto()  # one that reaches the goal
    TILE = auto()
    EXTENSION = auto()
    SALE = auto()
    LIRA = auto()
    GOODS = auto()
    CARDS = auto()
    ASSISTANTS = auto()
    POSITION = auto()  # nothing to gain now but the Place itself
    TIE_BREAK = auto()  # the seat's last turn, with no ruby in reach


@dataclass(frozen=True)
class Aim:
    goal: Goal
    place: Place | None = None
    turns: int = 0  # until it is reached: 0 for this very turn
    good: str | None = None  # of a Mosque tile


class _Turn(NamedTuple):
    before: SeatSnapshot
    after: SeatSnapshot
    site: Place
    verbs: set[str]


def aim_of(view: Game, moves: Sequence[Move]) -> Aim:
    """`moves` are decisions of the seat to move, with no chance event between them."""
    now = view.snapshot()
    if now["step"] == "settle":
        return Aim(Goal.TIE_BREAK)
    turns = list(islice(_rehearse(view.copy(), moves), 1 + HORIZON))
    prizes = [aim for wait, turn in enumerate(turns) if (aim := _prize(turn, wait, now["goal"]))]
    at_once = prizes[0] if prizes and prizes[0].turns == 0 else None
    if now["last_round"] and not (at_once and at_once.goal in (Goal.RUBY, Goal.LAST_RUBY)):
        return Aim(Goal.TIE_BREAK)
    if not at_once and "recall" in turns[0].verbs:
        return Aim(Goal.ASSISTANTS, turns[0].site)
    return prizes[0] if prizes else _errand(turns[0])


def _rehearse(game: Game, moves: Sequence[Move]) -> Iterator[_Turn]:
    """This seat's turns, if all play their best single turn, with fair dice and unseen cards."""
    seat, worker = game.seat, new_worker(game)
    before, verbs = game.snapshot()["seats"][seat], set()
    while (now := game.snapshot())["step"] != "settle":
        if game.is_chance:
            outcomes = (FAIR_ROLL, "drew ?", str(game.legal_moves()[0]))
            game.play(next(outcome for outcome in outcomes if game.is_legal(outcome)))
            continue
        move, *moves = moves or one_ply(worker, game, False, 0, 0)
        if game.seat == seat:
            verbs.add(move.verb)
            if move.verb == "end":
                yield _Turn(before, now["seats"][seat], Place(now["site"]), verbs)
                before, verbs = now["seats"][seat], set()
        game.play(move)


def _prize(turn: _Turn, wait: int, goal: int) -> Aim | None:
    before, after = turn.before, turn.after
    if after["rubies"] > before["rubies"]:
        is_last = before["rubies"] < goal <= after["rubies"]
        return Aim(Goal.LAST_RUBY if is_last else Goal.RUBY, turn.site, wait)
    for good in set(after["tiles"]) - set(before["tiles"]):
        return Aim(Goal.TILE, turn.site, wait, good)
    if after["capacity"] > before["capacity"]:
        return Aim(Goal.EXTENSION, turn.site, wait)
    return Aim(Goal.SALE, turn.site, wait) if "sell" in turn.verbs else None


def _errand(turn: _Turn) -> Aim:
    before, after = turn.before, turn.after
    gains = {
        Goal.LIRA: (after["lira"] - before["lira"]) / 2,
        Goal.GOODS: sum(after["goods"]) - sum(before["goods"]),
        Goal.CARDS: 2 * (len(after["cards"]) - len(before["cards"])),
    }
    goal = max(gains, key=gains.__getitem__)
    return Aim(goal if gains[goal] > 0 else Goal.POSITION, turn.site)
