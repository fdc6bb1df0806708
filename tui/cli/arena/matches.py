"""Plays a match of many games between bots, in as many processes as asked."""

import inspect
import multiprocessing
import random
import signal
import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import wait
from typing import Any, Final

from ....core import Game
from ....core.bots.player import BotChoseIllegally, BotRaised, Choose, checked_choice
from ....core.layouts import resolve_layout
from ...i18n import _, language, set_language
from ..user_bots import load_bot

LONGEST_GAME: Final = 500  # rounds; random moves take about 200


@dataclass(frozen=True)
class Entrant:
    name: str  # as typed
    bot: str  # for `load_bot`
    seconds: float | None  # for a decision
    iterations: int | None


@dataclass(frozen=True)
class Match:
    lineup: tuple[Entrant, ...]  # one for each seat of the first game
    games: int
    layouts: tuple[str, ...]
    encounters: str
    seed: int
    threads: int  # for each bot

    def seating(self, number: int) -> tuple[Entrant, ...]:
        turn = number % len(self.lineup)
        return self.lineup[turn:] + self.lineup[:turn]

    def layout(self, number: int) -> str:
        """Each is kept until every bot has sat in every seat."""
        return self.layouts[number // len(self.lineup) % len(self.layouts)]


@dataclass(frozen=True)
class Result:
    number: int
    winners: tuple[int, ...]  # none if the game was given up
    rounds: int


def play_match(match: Match, jobs: int) -> Generator[Result, None, None]:
    """In the order that the games end. Raises ValueError with a sentence if a bot fails."""
    jobs = min(jobs, match.games)
    if jobs == 1:
        yield from (play_game(match, number) for number in range(match.games))
        return
    context = multiprocessing.get_context("spawn")  # as on macOS and Windows
    workers: dict[Any, Any] = {}
    try:
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            numbers = range(job, match.games, jobs)
            worker = context.Process(target=_work, args=(match, numbers, language(), theirs))
            with theirs, _deaf_to_ctrl_c():
                worker.start()
                workers[ours] = worker
        yield from _gather(list(workers))
    finally:
        for pipe, worker in workers.items():
            worker.kill()
            worker.join()
            pipe.close()


def play_game(match: Match, number: int) -> Result:
    rng = random.Random(f"{match.seed} {number}")
    seating = match.seating(number)
    game = Game(len(seating), resolve_layout(match.layout(number), rng), match.encounters)
    random.seed(rng.random())  # for users' bots
    with redirect_stdout(sys.stderr):
        choosers = [chooser(entrant, rng.getrandbits(64), match.threads) for entrant in seating]
        while not game.is_over and game.round <= LONGEST_GAME:
            if game.is_chance:
                game.play(game.sample_chance(rng))
            else:
                _decide(game, choosers[game.seat], seating[game.seat].name, number)
    return Result(number, tuple(game.winners), game.round)


def chooser(entrant: Entrant, seed: int, threads: int) -> Choose:
    """A new bot's `choose`, given whichever limits it has a parameter for."""
    choose = load_bot(entrant.bot, seed, threads).choose
    limits = {"seconds": entrant.seconds, "iterations": entrant.iterations}
    try:
        taken = inspect.signature(choose).parameters.keys()
    except ValueError:  # a compiled function may not say
        return choose
    return partial(
        choose, **{key: limits[key] for key in taken & limits if limits[key] is not None}
    )


def _decide(game: Game, choose: Choose, name: str, number: int) -> None:
    where = {"bot": name, "game": number + 1, "round": game.round}
    try:
        game.play(checked_choice(choose, game))
    except BotRaised as raised:
        sentence = _("{bot} raised {error} in round {round} of game {game}; check its code.")
        raise ValueError(sentence.format(error=repr(raised.error)[:200], **where)) from raised.error
    except BotChoseIllegally as chosen:
        sentence = _(
            "{bot} chose “{move}” in round {round} of game {game}; "
            "it must return one of view.legal_moves()."
        )
        raise ValueError(sentence.format(move=str(chosen)[:60], **where)) from None


def _work(match: Match, numbers: range, spoken: str, pipe: Any) -> None:
    """Sends each Result, and last None or the sentence for what went wrong."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    set_language(spoken)
    with suppress(OSError):  # the arena has gone
        try:
            for number in numbers:
                pipe.send(play_game(match, number))
        except ValueError as error:
            pipe.send(str(error))
        except OSError:
            raise
        except Exception as error:
            from ...crashes import report

            pipe.send(report(error))
        else:
            pipe.send(None)


def _gather(pipes: list[Any]) -> Iterator[Result]:
    while pipes:
        # On Windows, Ctrl-C is only noticed between waits.
        ready: list[Any] = wait(pipes, timeout=0.2)
        for pipe in ready:
            try:
                news = pipe.recv()
            except (EOFError, OSError):
                sentence = _("A process died in the middle of a game; try --jobs 1 to see why.")
                raise ValueError(sentence) from None
            if isinstance(news, str):
                raise ValueError(news)
            if news is None:
                pipes.remove(pipe)
            else:
                yield news


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started meanwhile stays so, and prints no traceback while it is still importing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
