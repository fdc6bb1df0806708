"""Plays a match of many games between bots, in as many processes as asked."""

import inspect
import random
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Final

from ....core import Game, Move
from ....core.bots.player import BotChoseIllegally, BotRaised, Choose, checked_choice
from ....core.layouts import Layout, resolve_layout
from ...i18n import _
from .. import console
from ..user_bots import find_bot
from .lineup import Entrant as Entrant
from .patience import Patience, obituary
from .progress import Progress
from .surroundings import printing_to_stderr, seed_generators
from .workers import Died, Failed, Trouble, Waiting, run_workers

LONGEST_GAME: Final = 500  # rounds; random moves take about 200


@dataclass(frozen=True)
class Match:
    lineup: tuple[Entrant, ...]  # one for each seat of the first game
    games: int
    layouts: tuple[str, ...]
    encounters: str
    seed: int
    threads: int  # for each bot
    timeout: float | None = None  # see `Patience`
    recorded: bool = False

    def seating(self, number: int) -> tuple[Entrant, ...]:
        turn = number % len(self.lineup)
        return self.lineup[turn:] + self.lineup[:turn]

    def layout(self, number: int) -> str:
        """Each is kept until every bot has sat in every seat."""
        return self.layouts[number // len(self.lineup) % len(self.layouts)]

    def start(self, number: int) -> tuple[Layout, random.Random]:
        """A game's Places, and the generator of all the rest of its luck."""
        rng = random.Random(f"{self.seed} {number}")
        return resolve_layout(self.layout(number), rng), rng


@dataclass(frozen=True)
class Result:
    number: int
    winners: tuple[int, ...]  # none if the game was given up
    rounds: int
    events: tuple[Move, ...] = field(default=(), repr=False)  # if the match is recorded


class MatchFailed(ValueError):
    """Its text is a sentence for the user. It holds the game so far, if the match is recorded."""

    def __init__(self, sentence: str, progress: Progress) -> None:
        super().__init__(sentence)
        self.number, self.events = progress.number, progress.events()


def play_match(
    match: Match, jobs: int, tell: Callable[[str], object] = console.say
) -> Generator[Result, None, None]:
    """In the order that the games end. `tell` hears of a slow bot. Raises MatchFailed."""
    if jobs > 1 or (any(entrant.is_users for entrant in match.lineup) and not _is_observed()):
        yield from _play_elsewhere(match, jobs, Patience(match.timeout, tell))
        return
    progress = Progress()
    try:
        yield from _play_games(match, range(match.games), progress)
    except ValueError as error:
        raise MatchFailed(str(error), progress) from error


def _is_observed() -> bool:
    """By a debugger, a profiler or a program that reads the output: none would see a worker."""
    monitoring = getattr(sys, "monitoring", None)  # which they use from Python 3.12 on
    monitored = monitoring and any(map(monitoring.get_tool, range(6)))
    return bool(sys.gettrace() or sys.getprofile() or monitored or sys.stdout is not sys.__stdout__)


def _play_elsewhere(match: Match, jobs: int, patience: Patience) -> Iterator[Result]:
    count = min(jobs, match.games)
    shares = [partial(_play_games, match, range(job, match.games, count)) for job in range(count)]
    with closing(run_workers(shares, stdin=jobs == 1)) as news:
        for item in news:
            if not isinstance(item, Trouble):
                yield item
                continue
            entrant = match.seating(item.progress.number)[item.progress.seat]
            if isinstance(item, Waiting):
                try:
                    patience.bear(entrant, item)
                except ValueError as error:
                    raise MatchFailed(str(error), item.progress) from None
            elif isinstance(item, Died):
                raise MatchFailed(obituary(entrant, item), item.progress)
            elif isinstance(item, Failed):
                raise MatchFailed(item.sentence, item.progress)


def _play_games(match: Match, numbers: range, progress: Progress) -> Iterator[Result]:
    # Imported first, since only one game in each process would meet what an import draws or seeds.
    with printing_to_stderr():
        for seat, entrant in enumerate(match.lineup):
            if entrant.is_users:
                seed_generators(str(match.seed))
                with progress.calling(seat):
                    find_bot(entrant.bot)
    for number in numbers:
        with printing_to_stderr():
            result = play_game(match, number, progress)
        yield result


def play_game(match: Match, number: int, progress: Progress) -> Result:
    """Raises ValueError with a sentence if a bot fails."""
    layout, rng = match.start(number)
    seating = match.seating(number)
    game = Game(len(seating), layout, match.encounters)
    progress.begin_game(number)
    seed_generators(rng.random())  # for users' bots
    watched = [entrant.is_users for entrant in seating]
    choosers = []
    for seat, entrant in enumerate(seating):
        with progress.calling(seat) if watched[seat] else nullcontext():
            choosers.append(chooser(entrant, rng.getrandbits(64), match.threads))
    while not game.is_over and game.round <= LONGEST_GAME:
        progress.round, seat = game.round, game.seat
        if game.is_chance:
            event = game.sample_chance(rng)
        else:
            with progress.calling(seat) if watched[seat] else nullcontext():
                event = _decide(game, choosers[seat], seating[seat].name, number)
        game.play(event)
        if match.recorded:
            progress.add(event)
    return Result(number, tuple(game.winners), game.round, progress.events())


def chooser(entrant: Entrant, seed: int, threads: int) -> Choose:
    """A new bot's `choose`, given whichever limits it has a parameter for."""
    choose = entrant.new_bot(seed, threads).choose
    limits = {"seconds": entrant.seconds, "iterations": entrant.iterations}
    try:
        taken = inspect.signature(choose).parameters.keys()
    except ValueError:  # a compiled function may not say
        return choose
    return partial(
        choose, **{key: limits[key] for key in taken & limits if limits[key] is not None}
    )


def _decide(game: Game, choose: Choose, name: str, number: int) -> Move:
    where = {"bot": name, "game": number + 1, "round": game.round}
    try:
        return checked_choice(choose, game)
    except BotRaised as raised:
        sentence = _("{bot} raised {error} in round {round} of game {game}; check its code.")
        raise ValueError(sentence.format(error=raised, **where)) from raised.error
    except BotChoseIllegally as chosen:
        sentence = _(
            "{bot} chose “{move}” in round {round} of game {game}; "
            "it must return one of view.legal_moves()."
        )
        raise ValueError(sentence.format(move=str(chosen)[:60], **where)) from None
