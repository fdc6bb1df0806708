"""`istanbul arena`: plays bots against each other, and compares them."""

import json
import secrets
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress
from dataclasses import replace
from typing import Final

from ....core.bots import LEVELS
from ....core.bots.search.pool import MOST_THREADS, cores
from ....core.components import SETUPS
from ....core.game import ENCOUNTER_ORDERS
from ...i18n import _
from ...terminal.streams import is_terminal
from .. import console, values
from . import scores
from .lineup import USUAL_BOTS, read_iterations, read_lineup, read_seconds
from .matches import Match, MatchFailed, Result, play_match
from .patience import TIMEOUT, TIMEOUT_TIMES
from .records import Records

MOST_JOBS: Final = 60  # the most that Windows can wait on
BAR_WIDTH: Final = 30
EXAMPLES: Final = (
    "arena hard medium",
    "arena mybot:MyBot easy --players 4 --games 400 --layout random",
    "arena hard@0.1 hard@0.01 --json",
    "arena old/bot.py:choose new/bot.py:choose --seed 1 --records games",
    "arena hard@new.bin hard",
)


def add_arguments(parser: ArgumentParser) -> None:
    examples = (f"  istanbul {example}" for example in EXAMPLES)
    parser.epilog = "\n".join([_("examples:"), *examples])
    add = parser.add_argument
    add(
        "contenders",
        nargs="*",
        metavar="BOT",
        help=_(
            "a level ({levels}), or your own as module:name or file.py:name (default: {usual}); "
            "add @FILE for a level's weights, then @0.1 for a bot's own seconds, "
            "or @500i for its own iterations"
        ).format(levels=", ".join(LEVELS), usual=" ".join(USUAL_BOTS)),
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
    add(
        "--records",
        type=values.path,
        metavar="FOLDER",
        help=_("keep each game there as a text record, for replay"),
    )
    add("--json", action="store_true", help=_("print the figures as JSON"))


def _add_effort(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seconds", type=read_seconds, help=_("thinking time for a decision (default: 0.01)"))
    add(
        "--iterations",
        type=read_iterations,
        metavar="N",
        help=_("a fixed amount of thought instead, which makes a seeded match repeatable"),
    )
    add(
        "--timeout",
        type=values.seconds(86400),
        metavar="SECONDS",
        help=_(
            "stop if your bot takes longer over a decision, or 0 for no limit "
            "(default: {usual}, plus {times} times its seconds)"
        ).format(usual=TIMEOUT, times=TIMEOUT_TIMES),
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
        read_lineup([*args.contenders, args.bots], args.players, args.seconds, args.iterations),
        args.games,
        tuple(args.layout or ["short"]),
        args.encounters,
        secrets.randbelow(10**6) if args.seed is None else args.seed,
        args.threads,
        args.timeout,
        recorded=args.records is not None,
    )
    records = Records(args.records, match) if match.recorded else None
    if records:
        console.say(_("Keeping the games as {files}").format(files=records.pattern))
    jobs = args.jobs or min(max(cores() // args.threads, 1), MOST_JOBS)
    results: list[Result] = []
    try:
        _play(match, jobs, results, records)
    except MatchFailed as failed:
        if records and failed.events:
            with suppress(ValueError):  # the bot's failure matters more
                file = records.keep(failed.number, failed.events, str(failed))
                console.say(_("The unfinished game is in {file}").format(file=file))
        raise
    except KeyboardInterrupt:
        _report(match, results, args.json)  # what has been learned so far is not lost
        raise
    _report(match, results, args.json)
    return 0


def _play(match: Match, jobs: int, results: list[Result], records: Records | None) -> None:
    """A terminal gets a live bar. A log gets a line for each tenth."""
    live, began, shown = is_terminal(sys.stderr), time.monotonic(), 0
    steps = min(match.games, 500 if live else 10)
    blank = " " * len(_bar(match.games, match.games, 0))

    def tell(sentence: str) -> None:
        console.say(sentence.ljust(len(blank)) if live else sentence)

    try:
        if live:
            console.say(_bar(0, match.games, 0), end="\r")
        with closing(play_match(match, jobs, tell)) as games:
            for result in games:
                if records:
                    records.keep(result.number, result.events)
                results.append(replace(result, events=()))
                if (step := len(results) * steps // match.games) > shown:
                    shown, bar = step, _bar(len(results), match.games, time.monotonic() - began)
                    console.say(bar, end="\r" if live else "\n")
    finally:
        if live:
            console.say(blank, end="\r")


def _bar(done: int, total: int, spent: float) -> str:
    filled = "#" * (BAR_WIDTH * done // total)
    minutes, seconds = divmod(round(spent * (total - done) / max(done, 1)), 60)
    left = _("{time} left").format(time=f"{minutes}:{seconds:02}") if 0 < done < total else ""
    return f"[{filled:.<{BAR_WIDTH}}] {done}/{total}  {left:<16}"


def _report(match: Match, results: list[Result], as_json: bool) -> None:
    if results:
        found = scores.summary(match, results)
        console.show(json.dumps(found) + "\n" if as_json else scores.table(found))
