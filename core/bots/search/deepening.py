"""How `hard` spends its budget: it looks further and further ahead, at fewer and fewer options."""

import threading
import time
from functools import partial
from itertools import cycle
from typing import Final, NamedTuple

from ...components import REACHES
from ...game import Game
from ...notation import Move
from ..eval.network import Network
from .options import Budget, Option, list_options, search, worth_of_a_turn
from .pool import Pool
from .worker import AMBITION, new_worker


class Stage(NamedTuple):
    """One pass over the options. See `lookahead.pxd` for the first three fields."""

    turns: int
    leeway: float
    wild: bool
    worlds: int  # guesses at the hidden cards, the deck and the dice
    margin: float  # an option that then trails by this many turns is dropped


# One world's verdict is noisy: averaging more of them gains more than looking a turn further does,
# and much more than trying other lines on the way. So leeway waits until there is time to spare.
STAGES: Final = (
    Stage(1, 0.0, False, 1, 0.5),
    Stage(2, 0.0, False, 2, 0.35),
    Stage(3, 0.0, False, 4, 0.25),
    Stage(4, 0.0, False, 8, 0.2),
    Stage(4, 0.0, True, 16, 0.15),
    Stage(4, 0.15, True, 32, 0.1),
    Stage(5, 0.22, True, 64, 0.1),
    Stage(6, 0.3, True, 128, 0.05),
    Stage(8, 0.4, True, 256, 0.05),
)
FIRST_MARGIN: Final = 1.0  # turns, at first sight
# How many worlds the network's own verdict counts for, for each rival: each makes a world noisier.
FIRST_SIGHT: Final = 0.8
ENDGAME: Final = 3.0  # turns to go, within which even a long shot may be the best chance
GROWTH: Final = 1.4  # what one world usually costs, against the stage before

ITERATION: Final = 100  # positions judged: about what planning one turn takes
ITERATIONS_A_SECOND: Final = 12_000  # roughly, for one thread

# With no limit given. The rest of a turn is thought through again after each chance event, of
# which there are a dozen at the very most.
SECONDS_TO_BEGIN: Final = 0.6
SECONDS_TO_GO_ON: Final = 0.03

SECONDS_TO_WIND_UP: Final = 0.0005  # kept back from a caller's limit


class Verdict(NamedTuple):
    """The mean over the worlds in which an option has been tried."""

    option: Option
    worlds: int = 0
    win: float = 0  # the chance of winning
    turns: float = 0  # still needed after this one

    def with_world(self, win: float, turns: float) -> "Verdict":
        share = 1 / (self.worlds + 1)
        win = self.win + share * (win - self.win)
        turns = self.turns + share * (turns - self.turns)
        return Verdict(self.option, self.worlds + 1, win, turns)


class Deepening:
    """One search, of a seat's own view in which a decision is due. Its clock starts now."""

    def __init__(
        self,
        view: Game,
        network: Network,
        seconds: float | None,
        iterations: int | None,
        threads: int | None,
        seed: int,
        stop: threading.Event,
    ) -> None:
        if seconds is None and iterations is None:
            now = view.snapshot()
            beginning = now["step"] == "move" and tuple(now["reach"]) == REACHES[0]
            seconds = SECONDS_TO_BEGIN if beginning else SECONDS_TO_GO_ON
        elif seconds is not None:
            seconds -= SECONDS_TO_WIND_UP
        self._view, self._seed = view, seed
        self._budget = Budget(seconds, iterations and iterations * ITERATION)
        self._pool = Pool(partial(new_worker, view, network), threads, self._budget, stop)
        # What the last stage took, for one option in one world.
        self._seconds = self._positions = 0.0

    def best(self) -> tuple[Move, ...]:
        """The moves to play, up to `end` or the next chance event."""
        return self._deepen([Verdict(option) for option in self._options()])[0].option.moves

    def _options(self) -> list[Option]:
        """More of them for a larger budget: 7 for 100 iterations, and all 24 from 2,600."""
        budget = self._budget
        iterations = min(budget.positions / ITERATION, budget.seconds * ITERATIONS_A_SECOND)
        options = list_options(self._pool.worker, self._view, 1 + int(max(iterations, 1) ** 0.4))
        if options[0].turns < ENDGAME:
            return options
        most = options[0].cost + FIRST_MARGIN * _cost_of_a_turn(options[0])
        return [option for option in options if option.cost < most]

    def _deepen(self, verdicts: list[Verdict]) -> list[Verdict]:
        """Best first."""
        for number, stage in enumerate(STAGES):
            room = self._room()
            if room < 2 or len({verdict.option.moves for verdict in verdicts}) == 1:
                break
            most = max(room // max(stage.worlds // 2, 1), 2)
            chosen = verdicts[:most]
            worlds = max(min(stage.worlds, room // len(chosen)), 1)
            revised = self._revise(chosen, number, worlds)
            if revised is None:
                break
            verdicts = _survivors(revised, stage.margin, self._view.players - 1)
        return verdicts

    def _room(self) -> int:
        """How many searches the rest of the budget should pay for."""
        by_time = self._budget.seconds / (GROWTH * self._seconds + 1e-9)
        return int(min(by_time, self._budget.positions / (GROWTH * self._positions + 1)))

    def _revise(self, verdicts: list[Verdict], number: int, worlds: int) -> list[Verdict] | None:
        """Adds the worlds of this stage that every option finishes, if there is one."""
        seeds = [hash((self._seed, number, world)) % 2**64 for world in range(worlds)]
        jobs = [
            partial(search, self._view, v.option, STAGES[number], seed, self._budget)
            for seed in seeds
            for v in verdicts
        ]
        began = time.perf_counter()
        results = self._pool.run(jobs, GROWTH * self._seconds * len(jobs))
        if len(results) < len(verdicts):
            return None
        judged = sum(positions for _, _, positions in results)
        self._budget.spend(judged if len(results) == len(jobs) else self._budget.positions)
        self._positions = judged / len(results)
        self._seconds = (time.perf_counter() - began) / len(results)

        revised = verdicts.copy()
        del results[len(results) // len(verdicts) * len(verdicts) :]
        for index, (win, turns, _) in zip(cycle(range(len(verdicts))), results):
            revised[index] = revised[index].with_world(win, turns)
        return revised


def _cost_of_a_turn(option: Option) -> float:
    return 1 + AMBITION * worth_of_a_turn(option.win, option.turns)


def _survivors(verdicts: list[Verdict], margin: float, rivals: int) -> list[Verdict]:
    """Best first, by the search's verdict, drawn towards the first sight."""
    weight = FIRST_SIGHT * rivals

    def cost(verdict: Verdict) -> float:
        share = weight / (verdict.worlds + weight)
        return share * verdict.option.cost + (1 - share) * (verdict.turns - AMBITION * verdict.win)

    ranked = sorted(verdicts, key=cost)
    most = cost(ranked[0]) + margin * _cost_of_a_turn(ranked[0].option)
    return [verdict for verdict in ranked if cost(verdict) <= most]
