"""How `hard` spends its budget: it looks further and further ahead, at fewer and fewer options."""

import threading
import time
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Final, NamedTuple

from ..components import REACHES
from ..game import Game
from ..notation import Move
from .crew import Crew
from .options import Budget, Option, foresee, list_options, merit_of, merit_of_a_turn, option_from


class Stage(NamedTuple):
    turns: int  # of the bot's own, after this one
    leeway: float  # see `lookahead.pxd`
    worlds: int  # guesses at the rivals' cards and at the deck
    margin: float  # an option that then trails by this many turns is dropped


STAGES: Final = (
    Stage(1, 0.0, 1, 0.7),
    Stage(2, 0.25, 1, 0.5),
    Stage(3, 0.3, 1, 0.4),
    Stage(4, 0.35, 1, 0.35),
    Stage(4, 0.4, 3, 0.3),
    Stage(5, 0.45, 4, 0.2),
    Stage(5, 0.55, 8, 0.15),
    Stage(6, 0.6, 12, 0.1),
    Stage(7, 0.7, 16, 0.1),
    Stage(8, 0.8, 32, 0.1),
    Stage(8, 1.0, 64, 0.1),
)
FIRST_MARGIN: Final = 1.0  # turns, at first sight
ENDGAME: Final = 3.0  # turns to go, within which even a long shot may be the best chance
MEMORY: Final = 0.35  # the share of a verdict that earlier stages keep
GROWTH: Final = 1.5  # a stage seldom costs less than the last by this factor, for each option

ITERATION: Final = 150  # positions judged: about what planning one turn takes
ITERATIONS_A_SECOND: Final = 12_000  # roughly, for one thread

# With no limit given. The rest of a turn is thought through again after each chance event, of
# which there are a dozen at the very most.
SECONDS_TO_BEGIN: Final = 0.6
SECONDS_TO_GO_ON: Final = 0.03


class Verdict(NamedTuple):
    option: Option
    win: float = 0  # the chance of winning
    finish: float = 0  # the round in which the goal is reached

    @property
    def merit(self) -> float:
        return merit_of(self.win, self.finish)


class Deepening:
    """One search, of a seat's own view in which a decision is due. Its clock starts now."""

    def __init__(
        self,
        view: Game,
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
        self._view, self._seed = view, seed
        self._budget = Budget(seconds, iterations and iterations * ITERATION)
        self._crew = Crew(view, threads, self._budget, stop)
        self._seconds = self._positions = 0.0  # that the last stage took, for each option

    def best(self) -> tuple[Move, ...]:
        """The moves to play, up to `end` or the next chance event."""
        return self._deepen([Verdict(option) for option in self._options()])[0].option.moves

    def compare(self, played: Sequence[Move]) -> tuple[Verdict, Verdict]:
        """The verdicts on the best option and on these moves, from equally deep searches."""
        kept = option_from(self._crew.desk, self._view, played)
        options = [kept, *(option for option in self._options() if option.moves != kept.moves)]
        verdicts = self._deepen([Verdict(option) for option in options], kept)
        return verdicts[0], next(verdict for verdict in verdicts if verdict.option is kept)

    def _options(self) -> list[Option]:
        budget = self._budget
        iterations = min(budget.positions / ITERATION, budget.seconds * ITERATIONS_A_SECOND)
        options = list_options(self._crew.desk, self._view, 1 + int(max(iterations, 1) ** 0.4))
        if options[0].turns < ENDGAME:
            return options
        return [option for option in options if option.cost < options[0].cost + FIRST_MARGIN]

    def _deepen(self, verdicts: list[Verdict], kept: Option | None = None) -> list[Verdict]:
        """Best first. `kept` is never dropped."""
        for number, stage in enumerate(STAGES):
            affordable = self._affordable()
            if affordable < 2 or len({verdict.option.moves for verdict in verdicts}) == 1:
                break
            chosen = [v for rank, v in enumerate(verdicts) if rank < affordable or v.option is kept]
            revised = self._revise(chosen, number)
            if len(revised) < (len(chosen) if kept else 2):
                break
            verdicts = sorted(revised, key=lambda verdict: -verdict.merit)
            if len(revised) < len(chosen):
                break
            best = verdicts[0]
            least = best.merit - stage.margin * merit_of_a_turn(best.win, best.option.turns)
            verdicts = [v for v in verdicts if v.merit >= least or v.option is kept]
        return verdicts

    def _affordable(self) -> float:
        """How many options the next stage could finish."""
        return min(
            self._budget.seconds / (GROWTH * self._seconds + 1e-9),
            self._budget.positions / (GROWTH * self._positions + 1),
        )

    def _revise(self, verdicts: list[Verdict], number: int) -> list[Verdict]:
        """New verdicts from one stage, for as many of the first options as the budget allows."""
        stage = STAGES[number]
        worlds = [hash((self._seed, number, world)) % 2**64 for world in range(stage.worlds)]
        jobs = [
            partial(foresee, self._view, v.option, stage.turns, stage.leeway, world, self._budget)
            for v in verdicts
            for world in worlds
        ]
        began = time.perf_counter()
        results = self._crew.run(jobs, GROWTH * self._seconds * len(verdicts))
        self._seconds = (time.perf_counter() - began) / len(verdicts)
        judged = sum(positions for _, _, positions in results)
        self._positions = judged / len(verdicts)
        self._budget.spend(judged)

        memory = MEMORY if number else 0
        revised = []
        for index, old in enumerate(verdicts[: len(results) // len(worlds)]):
            wins, finishes, _ = zip(*results[index * len(worlds) :][: len(worlds)], strict=True)
            win = memory * old.win + (1 - memory) * fmean(wins)
            finish = memory * old.finish + (1 - memory) * fmean(finishes)
            revised.append(Verdict(old.option, win, finish))
        return revised
