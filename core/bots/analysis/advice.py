"""The best ways to go on with a turn, and the verdict on any other.

All of it goes by what the player to move can see, and repeats exactly. A turn that is hinted is
therefore the one that the analysis later calls best. The calls block, without the GIL: make them in
a thread, and set `stop` to cut them short. `effort` scales the work.
"""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from ...game import Game
from ...notation import Move
from .. import checks
from ..search.deepening import Stage
from ..search.options import Budget, Option, list_options, option_from, search, worth_of_a_turn
from ..search.worker import new_worker
from .findings import Candidate, Decision, Grade
from .plans import REHEARSALS, plan_of, sequel_of

# The first worlds have middling dice, so that few are enough to tell the hopeless options.
CALM, WILD = Stage(3, 0.0, False, 6, 0), Stage(3, 0.0, True, 14, 0)
OPTIONS: Final = 14
WORLDS: Final = CALM.worlds + WILD.worlds
# How many errands stay in the running, the turns by which they may trail, and the worlds in which
# each has then been tried.
HEATS: Final = ((8, 1.2, 2), (5, 0.7, CALM.worlds), (3, 0.4, WORLDS))
HASTE: Final = 0.005  # chance worth a turn, which orders the options once the game is decided

# In a close game a turn is worth 10 to 20 points of chance. Where the game is so nearly decided
# that it is worth less than this, it counts for this much, but as an inaccuracy at worst.
LEAST_A_TURN: Final = 0.08
GRADES: Final = (
    (0.005, Grade.BEST),
    (0.03, Grade.GOOD),
    (0.06, Grade.INACCURACY),
    (0.12, Grade.MISTAKE),
    (math.inf, Grade.BLUNDER),
)
ACCURACY_SCALE: Final = 0.1  # the loss at which accuracy falls to 100 / e


@dataclass(eq=False)
class _Trial:
    """An option, and the mean of what came of it. Its first sight counts as one world."""

    option: Option
    win: float
    turns: float
    worlds: int = 0

    @property
    def merit(self) -> float:
        return self.chance - HASTE * self.turns

    @property
    def chance(self) -> float:
        return min(max(self.win, 0), 1)  # taking luck out can overshoot


class _Contest:
    """The options of one position, all tried in the same worlds, the better ones in more."""

    def __init__(self, view: Game, effort: float, stop: threading.Event | None) -> None:
        self._view, self._effort = checks.deciding_view(view), effort
        self._stop = stop or threading.Event()
        self._worker, self._budget = new_worker(self._view), Budget(None, None)
        self._trials: dict[tuple[Move, ...], _Trial] = {}

    def ranking(self, most: int) -> list[_Trial]:
        """Best first: the best of each errand, and other ways to do them if there are too few."""
        options = list_options(self._worker, self._view, OPTIONS)
        trials = list(dict.fromkeys(map(self._trial, options)))
        running = trials
        for errands, margin, worlds in HEATS:
            running = _leaders(running, errands, spare=errands // 2)
            leader = running[0]
            least = leader.merit - margin * (worth_of_a_turn(leader.chance, leader.turns) + 0.02)
            running = [trial for trial in running if trial.merit >= least]
            for trial in running:
                self._try(trial, worlds)
        best = _leaders(running, 1, spare=0)[0]
        others = [trial for trial in _leaders(trials, most, spare=0) if trial is not best]
        for trial in others[: most - 1]:
            self._try(trial, WORLDS)
        return [best, *sorted(others[: most - 1], key=lambda trial: -trial.merit)]

    def tried(self, moves: Sequence[Move]) -> _Trial:
        game = self._view.copy()
        for move in moves:
            if game.is_chance or game.seat != self._view.seat or move.is_chance:
                raise ValueError("the moves must stop at the turn's end or its first roll or draw")
            game.play(move)
        trial = self._trial(option_from(self._worker, self._view, moves))
        self._try(trial, WORLDS)
        return trial

    def candidate(self, trial: _Trial) -> Candidate:
        view, moves = self._view, trial.option.moves
        rehearsals = 1 if self._stop.is_set() else self._scaled(REHEARSALS)
        return Candidate(
            moves,
            sequel_of(self._worker, view, moves),
            trial.chance,
            view.round + trial.turns,
            plan_of(self._worker, view, trial.option, rehearsals),
        )

    def _trial(self, option: Option) -> _Trial:
        return self._trials.setdefault(option.moves, _Trial(option, option.win, option.turns))

    def _scaled(self, count: int) -> int:
        return max(round(count * self._effort), 1)

    def _try(self, trial: _Trial, worlds: int) -> None:
        while trial.worlds < self._scaled(worlds) and not self._stop.is_set():
            world = hash((trial.worlds,)) % 2**64
            stage = CALM if trial.worlds < CALM.worlds else WILD
            found = search(self._view, trial.option, stage, world, self._budget, self._worker)
            assert found, "the budget has no end"
            trial.worlds += 1
            trial.win += (found[0] - trial.win) / (trial.worlds + 1)
            trial.turns += (found[1] - trial.turns) / (trial.worlds + 1)


def _leaders(trials: list[_Trial], errands: int, spare: int) -> list[_Trial]:
    """The best of so many errands, with so many of the rest, or as many as make up the number."""
    ranked = sorted(trials, key=lambda trial: -trial.merit)
    firsts: dict[int, _Trial] = {}
    for trial in ranked:
        firsts.setdefault(trial.option.errand, trial)
    chosen = list(firsts.values())[:errands]
    chosen += [trial for trial in ranked if trial not in chosen][
        : max(spare, errands - len(chosen))
    ]
    return [trial for trial in ranked if trial in chosen]


def _grade(loss: float) -> Grade:
    return next(grade for most, grade in GRADES if loss < most)


def best_turns(
    view: Game, most: int = 3, *, effort: float = 1, stop: threading.Event | None = None
) -> list[Candidate]:
    """Best first. Raises ValueError unless a decision is due."""
    contest = _Contest(view, effort, stop)
    return [contest.candidate(trial) for trial in contest.ranking(most)]


def hint(view: Game, *, effort: float = 1, stop: threading.Event | None = None) -> Candidate:
    return best_turns(view, 1, effort=effort, stop=stop)[0]


def judge(
    view: Game, moves: Sequence[Move], *, effort: float = 1, stop: threading.Event | None = None
) -> Decision:
    """`moves` go no further than `end`, or the first roll or draw. Raises ValueError otherwise."""
    contest = _Contest(view, effort, stop)
    best = contest.ranking(1)[0]
    mine = contest.tried(moves)
    played = contest.candidate(mine)
    if mine.merit >= best.merit:
        return Decision(played, played, 0, 0, Grade.BEST, 100)
    better = contest.candidate(best)
    loss, delay = max(better.chance - played.chance, 0), max(mine.turns - best.turns, 0)
    a_turn = worth_of_a_turn(better.chance, best.turns)
    gravity = loss + max(LEAST_A_TURN - a_turn, 0) * delay
    grade = min(_grade(gravity), max(_grade(loss), Grade.INACCURACY))
    return Decision(played, better, loss, delay, grade, 100 * math.exp(-gravity / ACCURACY_SCALE))
