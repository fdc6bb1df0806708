"""`istanbul arena`: plays bots against each other, and compares them."""

import json
import secrets
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing, redirect_stdout
from typing import Final

from ....core.bots import LEVELS
from ....core.bots.search.pool import MOST_THREADS, cores
from ....core.components import SETUPS
from ....core.game import ENCOUNTER_ORDERS
from ...i18n import _
from ...terminal.streams import is_terminal
from .. import console, values
from ..user_bots import load_bot
from . import scores
from .matches import Entrant, Match, Result, play_match

USUAL_SECONDS: Final = 0.01
MOST_JOBS: Final = 60  # the most that Windows can wait on
BAR_WIDTH: Final = 30
EXAMPLES: Final = (
    "arena hard medium",
    "arena mybot:MyBot easy --players 4 --games 400 --layout random",
    "arena hard@0.1 hard@0.01 --json",
)

_read_seconds = values.seconds(3600)
_read_iterations = values.whole(1, 10**9)


def add_arguments(parser: ArgumentParser) -> None:
    examples = (f"  istanbul {example}" for example in EXAMPLES)
    parser.epilog = "\n".join([_("examples:"), *examples])
    add = parser.add_argument
    add(
        "contenders",
        nargs="*",
        metavar="BOT",
        help=_(
            "easy, medium, hard or your own module:name (default: the three levels); "
            "add @0.1 for its own seconds, or @500i for its own iterations"
        ),
    )
    add("--bots", default="", metavar="BOT,...", help=_("another way to name the bots"))
    add(
        "--players",
        type=values.whole(min(SETUPS), max(SETUPS)),
        metavar="N",
        help=_("seats in each game; the last bot fills those left over"),
    )
    add(
        "--games",
        type=values.whole(1, 10**7),
        default=120,
        metavar="N",
        help=_("how many games to play (default: 120)"),
    )
    add(
        "--layout",
        type=values.layout,
        action="append",
        help=_("short (the default), long, ordered, random or 16 numbers; repeat it to alternate"),
    )
    add(
        "--encounters",
        type=values.one_of(ENCOUNTER_ORDERS),
        default=ENCOUNTER_ORDERS[0],
        metavar="|".join(ENCOUNTER_ORDERS),
        help=_("whether encounters come before the Place's action (the default) or after it"),
    )
    _add_effort(parser)
    add("--seed", type=values.seed, metavar="N", help=_("sets the dice, the layouts and the bots"))
    add("--json", action="store_true", help=_("print the figures as JSON"))


def _add_effort(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seconds", type=_read_seconds, help=_("thinking time for a decision (default: 0.01)"))
    add(
        "--iterations",
        type=_read_iterations,
        metavar="N",
        help=_("a fixed amount of thought instead, which makes a seeded match repeatable"),
    )
    add(
        "--threads",
        type=values.whole(1, MOST_THREADS),
        default=1,
        metavar="N",
        help=_("threads for each hard bot (default: 1)"),
    )
    add(
        "--jobs",
        type=values.whole(1, MOST_JOBS),
        metavar="N",
        help=_("games at a time (default: enough to use every core)"),
    )


def run(args: Namespace) -> int:
    """Raises ValueError with a sentence for the user."""
    match = Match(
        _lineup(args),
        args.games,
        tuple(args.layout or ["short"]),
        args.encounters,
        secrets.randbelow(10**6) if args.seed is None else args.seed,
        args.threads,
    )
    results: list[Result] = []
    try:
        _play(match, args.jobs or min(max(cores() // args.threads, 1), MOST_JOBS), results)
    except KeyboardInterrupt:
        _report(match, results, args.json)  # what has been learned so far is not lost
        raise
    _report(match, results, args.json)
    return 0


def _lineup(args: Namespace) -> tuple[Entrant, ...]:
    typed = ",".join([*args.contenders, args.bots]).split(",")
    names = [name.strip() for name in typed if name.strip()] or LEVELS[::-1][: args.players]
    players = args.players or min(max(len(names), min(SETUPS)), max(SETUPS))
    if len(names) > players:
        sentence = _("{bots} bots do not fit in {players} seats; name fewer.")
        raise ValueError(sentence.format(bots=len(names), players=players))
    entrants = [_entrant(name, args.seconds, args.iterations) for name in names]
    with redirect_stdout(sys.stderr):
        for entrant in entrants:
            load_bot(entrant.bot)
    return (*entrants, *[entrants[-1]] * (players - len(entrants)))


def _entrant(name: str, seconds: float | None, iterations: int | None) -> Entrant:
    bot, at, limit = name.rpartition("@")
    if not at or ":" in limit:  # a path may hold an @
        usual = USUAL_SECONDS if seconds is None and iterations is None else seconds
        return Entrant(name, name, usual, iterations)
    try:
        if limit.endswith("i"):
            return Entrant(name, bot, None, _read_iterations(limit[:-1]))
        return Entrant(name, bot, _read_seconds(limit.removesuffix("s")), None)
    except ArgumentTypeError:
        sentence = _("“{bot}” has no usable limit; write seconds as @0.1, or iterations as @500i.")
        raise ValueError(sentence.format(bot=name[:60])) from None


def _play(match: Match, jobs: int, results: list[Result]) -> None:
    """A terminal gets a live bar. A log gets a line for each tenth."""
    live, began, shown = is_terminal(sys.stderr), time.monotonic(), 0
    steps = min(match.games, 500 if live else 10)
    try:
        if live:
            console.say(_bar(0, match.games, 0), end="\r")
        with closing(play_match(match, jobs)) as games:
            for result in games:
                results.append(result)
                if (step := len(results) * steps // match.games) > shown:
                    shown, bar = step, _bar(len(results), match.games, time.monotonic() - began)
                    console.say(bar, end="\r" if live else "\n")
    finally:
        if live:
            console.say(" " * len(_bar(match.games, match.games, 0)), end="\r")


def _bar(done: int, total: int, spent: float) -> str:
    filled = "#" * (BAR_WIDTH * done // total)
    minutes, seconds = divmod(round(spent * (total - done) / max(done, 1)), 60)
    left = _("{time} left").format(time=f"{minutes}:{seconds:02}") if 0 < done < total else ""
    return f"[{filled:.<{BAR_WIDTH}}] {done}/{total}  {left:<16}"


def _report(match: Match, results: list[Result], as_json: bool) -> None:
    if results:
        found = scores.summary(match, results)
        console.show(json.dumps(found) + "\n" if as_json else scores.table(found))
