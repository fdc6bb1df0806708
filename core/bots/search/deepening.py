"""How `hard` spends its budget: it looks further and further ahead, at fewer and fewer options."""

import threading
import time
from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import Final, NamedTuple

from ...components import REACHES
from ...game import Game
from ...notation import Move
from .options import Budget, Option, list_options, option_from, search, win_of_a_turn
from .pool import Pool


class Stage(NamedTuple):
    """One pass over the options. See `lookahead.pxd` for the first three fields."""

    turns: int
    leeway: float
    wild: bool
    worlds: int  # guesses at the hidden cards, the deck and the dice
    margin: float  # an option that then trails by this many turns is dropped


# One world's verdict is noisy: averaging more of them gains more than looking a turn further does.
# So the worlds grow faster than the depth.
STAGES: Final = (
    Stage(1, 0.0, False, 1, 0.6),
    Stage(2, 0.15, False, 1, 0.45),
    Stage(2, 0.2, False, 2, 0.35),
    Stage(3, 0.15, False, 3, 0.3),
    Stage(3, 0.22, True, 6, 0.25),
    Stage(4, 0.22, True, 10, 0.2),
    Stage(4, 0.3, True, 20, 0.15),
    Stage(5, 0.3, True, 32, 0.1),
    Stage(6, 0.35, True, 64, 0.1),
    Stage(7, 0.4, True, 128, 0.05),
    Stage(8, 0.5, True, 256, 0.05),
)
FIRST_MARGIN: Final = 1.0  # turns, at first sight
FIRST_SIGHT: Final = 0.9  # how many worlds the network's own verdict counts for
ENDGAME: Final = 3.0  # turns to go, within which even a long shot may be the best chance
GROWTH: Final = 1.4  # what one world usually costs, against the stage before

# The chance of winning that the bot would give to finish a round sooner. With none it would
# dawdle once all was decided, and obstruct for any gain at all, which adds a round to a game.
ENDGAME_HASTE: Final = 0.03
USUAL_HASTE: Final = 0.15

ITERATION: Final = 150  # positions judged: about what planning one turn takes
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
    finish: float = 0  # the round in which the goal is reached

    def with_world(self, win: float, finish: float) -> "Verdict":
        share = 1 / (self.worlds + 1)
        win = self.win + share * (win - self.win)
        finish = self.finish + share * (finish - self.finish)
        return Verdict(self.option, self.worlds + 1, win, finish)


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
        elif seconds is not None:
            seconds -= SECONDS_TO_WIND_UP
        self._view, self._seed = view, seed
        self._budget = Budget(seconds, iterations and iterations * ITERATION)
        self._pool = Pool(view, threads, self._budget, stop)
        self._haste = 0.0
        # What the last stage took, for one option in one world.
        self._seconds = self._positions = 0.0

    def best(self) -> tuple[Move, ...]:
        """The moves to play, up to `end` or the next chance event."""
        return self._deepen([Verdict(option) for option in self._options()])[0].option.moves

    def compare(self, played: Sequence[Move]) -> tuple[Verdict, Verdict]:
        """The verdicts on the best option and on these moves, from equally deep searches."""
        kept = option_from(self._pool.worker, self._view, played)
        options = [kept, *(option for option in self._options() if option.moves != kept.moves)]
        verdicts = self._deepen([Verdict(option) for option in options], kept)
        return verdicts[0], next(verdict for verdict in verdicts if verdict.option is kept)

    def _options(self) -> list[Option]:
        """More of them for a larger budget: 7 for 100 iterations, and all 24 from 2,600."""
        budget = self._budget
        iterations = min(budget.positions / ITERATION, budget.seconds * ITERATIONS_A_SECOND)
        options = list_options(self._pool.worker, self._view, 1 + int(max(iterations, 1) ** 0.4))
        if options[0].turns < ENDGAME:
            return options
        return [option for option in options if option.cost < options[0].cost + FIRST_MARGIN]

    def _deepen(self, verdicts: list[Verdict], kept: Option | None = None) -> list[Verdict]:
        """Best first. `kept` is never dropped."""
        to_go = min(verdict.option.turns for verdict in verdicts)
        # Falls from 1 to 0 over the three turns around the start of the endgame.
        earliness = min(max(to_go / ENDGAME - 0.6, 0), 1)
        self._haste = ENDGAME_HASTE + earliness * (USUAL_HASTE - ENDGAME_HASTE)
        for number, stage in enumerate(STAGES):
            room = self._room()
            if room < 2 or len({verdict.option.moves for verdict in verdicts}) == 1:
                break
            most = max(room // max(stage.worlds // 2, 1), 2)
            chosen = [v for rank, v in enumerate(verdicts) if rank < most or v.option is kept]
            worlds = max(min(stage.worlds, room // len(chosen)), 1)
            revised = self._revise(chosen, number, worlds)
            if revised is None:
                break
            verdicts = self._survivors(revised, stage.margin, kept)
        return verdicts

    def _room(self) -> int:
        """How many searches the rest of the budget should pay for."""
        by_time = self._budget.seconds / (GROWTH * self._seconds + 1e-9)
        return int(min(by_time, self._budget.positions / (GROWTH * self._positions + 1)))

    def _revise(self, verdicts: list[Verdict], number: int, worlds: int) -> list[Verdict] | None:
        """Adds the worlds of this stage that every option finishes, if there is one."""
        seeds = [hash((self._seed, number, world)) % 2**64 for world in range(worlds)]
        jobs = [
            partial(search, self._view, v.option, STAGES[number], self._haste, seed, self._budget)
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
        for index, (win, finish, _) in zip(cycle(range(len(verdicts))), results):
            revised[index] = revised[index].with_world(win, finish)
        return revised

    def _survivors(
        self, verdicts: list[Verdict], margin: float, kept: Option | None
    ) -> list[Verdict]:
        """Best first, in turns: the search's verdict, drawn a little towards the first sight."""
        leader = max(verdicts, key=lambda verdict: verdict.win)
        a_turn = win_of_a_turn(leader.win, leader.option.turns) + self._haste

        def cost(verdict: Verdict) -> float:
            searched = (self._haste * verdict.finish - verdict.win) / a_turn
            share = FIRST_SIGHT / (verdict.worlds + FIRST_SIGHT)
            return share * verdict.option.cost + (1 - share) * searched

        ranked = sorted(verdicts, key=cost)
        most = cost(ranked[0]) + margin
        return [v for v in ranked if cost(v) <= most or v.option is kept]
