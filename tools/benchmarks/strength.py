"""How the levels stand to each other, under the default rules. It takes 10 minutes of two cores.

    python -m tools.benchmarks.strength [effort ladder table] [--share 0.1]

Timed play is only as good as the machine is quiet, so each line says how much of a core its games
had. The seed here was never used for tuning.
"""

import argparse
import os
import random
import sys
import time
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from istanbul.core import Bot, Game
from istanbul.core.bots import LEVELS
from istanbul.core.bots.search.pool import cores
from istanbul.net.starts import NewGame
from istanbul.tui.cli.arena.matches import Entrant, Match, play_match
from istanbul.tui.cli.arena.scores import summary

SEED = 9001
SECONDS = 0.01


def entrant(level: str, seconds: float | None = SECONDS) -> Entrant:
    return Entrant(level, level, seconds, None)


@dataclass(frozen=True)
class Trials:
    share: float  # of the games
    jobs: int

    def ladder(self) -> None:
        for weaker, level in pairwise(LEVELS):
            games = 400 if level in ("tough", "hard") else 1000
            self._match(f"{level} against {weaker}", [entrant(level), entrant(weaker)], games)

    def table(self) -> None:
        """`hard` thinks for longer at a table than in the arena."""
        self._match(
            "hard, unhurried, against tough", [entrant("hard", None), entrant("tough")], 100
        )

    def effort(self) -> None:
        """The time and memory of whole turns, with no limit given."""
        rng, game, bot = random.Random(SEED), Game(4), Bot("hard", SEED)
        turns, spent, worked = [], 0.0, time.process_time()
        while not game.is_over:
            began = time.perf_counter()
            move = game.sample_chance(rng) if game.is_chance else bot.choose(game)
            spent += time.perf_counter() - began
            game.play(move)
            if move.verb == "end":
                turns.append(spent)
                spent = 0
        print(f"a turn of hard: {fmean(turns):.2f} s on average and {max(turns):.2f} s at most")
        print(f"cores kept busy: {(time.process_time() - worked) / sum(turns):.1f} of {cores()}")
        if sys.platform != "win32":
            from .measure import megabytes

            print(f"peak memory: {megabytes():.0f} MB")

    def _match(self, label: str, lineup: list[Entrant], games: int) -> None:
        games, rules = max(round(games * self.share), len(lineup)), NewGame()
        match = Match(tuple(lineup), games, (str(rules.layout),), rules.encounters, SEED, 1)
        began, before = time.monotonic(), os.times()
        found = summary(match, list(play_match(match, self.jobs)))
        used = sum(os.times()[:4]) - sum(before[:4])
        line = f"{label:<34} {games:5} games  {found['mean_rounds']:5.2f} ± "
        line += f"{found['rounds_margin']:.2f} rounds"
        if len(found["bots"]) > 1:
            first = found["bots"][0]
            line += "  wins {:.1%} ({:.1%} to {:.1%})".format(first["win_rate"], *first["interval"])
        share = used / (time.monotonic() - began) / self.jobs
        print(f"{line}  [{share:.0%} of a core a job]", flush=True)


def main() -> None:
    parts = ["effort", "ladder", "table"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="|".join(parts), default=parts)
    parser.add_argument("--share", type=float, default=1, help="play this share of the games")
    parser.add_argument("--jobs", type=int, default=cores())
    args = parser.parse_args()
    if not set(args.parts) <= set(parts):
        parser.error(f"the parts are {', '.join(parts)}")
    for part in args.parts:
        getattr(Trials(args.share, args.jobs), part)()


if __name__ == "__main__":
    main()
