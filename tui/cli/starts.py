"""Turns parsed flags into what the screen, or a command without one, is to open."""

import getpass
import sys
from argparse import Namespace
from dataclasses import fields, replace
from typing import Any

from ...net import starts
from ...net.protocol.limits import MAX_SEATS, MIN_SEATS
from ..habits import recalled
from ..i18n import _
from ..present.user_text import unnamed_player
from ..routes import Opening, ShowReplay
from ..settings import load_settings
from ..terminal.streams import as_prose, readable
from .console import CommandError, UsageError, can_ask
from .flags import ASK
from .values import is_own_bot

_STARTS: dict[str, type[starts.Play | starts.Host | starts.Join | starts.Resume | starts.Demo]] = {
    "play": starts.Play,
    "host": starts.Host,
    "join": starts.Join,
    "watch": starts.Join,
    "resume": starts.Resume,
    "demo": starts.Demo,
}


def opening_of(args: Namespace) -> "Opening":
    """Raises CommandError for flags that do not go together, and Failure for an unsound save."""
    if args.command == "replay":
        from .records import load_record

        return ShowReplay(load_record(args.file))
    if args.command == "play" and args.source:
        from .play_on import play_on

        return play_on(args)
    if args.command == "play" and (args.at, args.seat) != (None, None):
        raise UsageError(_("--at and --seat need a game to play on from; add --from FILE."))
    # A flag sets the field of its own name, and one that was not given leaves the default.
    kind = _STARTS[args.command]
    given: dict[str, Any] = {field.name: getattr(args, field.name, None) for field in fields(kind)}
    start = kind(**{name: value for name, value in given.items() if value is not None})
    match start:
        case starts.Play():
            humans = 1 if args.humans is None else args.humans
            return _with_people(start, humans, usual_bots=args.bots is None)
        case starts.Resume() if not all(map(is_own_bot, args.bots or ())):
            raise UsageError(_("A saved game keeps its levels; name only your own bots in --bots."))
        case starts.Demo():
            _check_players(len(start.bots))
            return start
        case starts.Host():
            _check_seats(start)
            if not start.headless:
                flagged = [name for name, value in given.items() if value not in (None, True)]
                start = recalled(start, load_settings()[0].lobby, flagged)
    return replace(start, password=ask_password()) if args.password is ASK else start


def ask_password() -> str:
    if not can_ask():
        raise UsageError(
            _("There is no terminal to ask for the password; put it after --password.")
        )
    try:
        return readable(getpass.getpass(as_prose(_("Password: "), sys.stderr)))
    except UnicodeError:
        sentence = _("That password is not in the locale's encoding; put it after --password.")
        raise CommandError(sentence) from None
    except Exception:  # the end of input, or whichever error this system has for a lost terminal
        raise CommandError(_("No password was typed; try again.")) from None


def _with_people(start: starts.Play, humans: int, *, usual_bots: bool) -> starts.Play:
    bots = () if usual_bots and humans >= MIN_SEATS else start.bots
    _check_players(humans + len(bots))
    others = tuple(map(unnamed_player, range(2, humans + 1)))
    return replace(start, bots=bots, seated=humans > 0, others=others)


def _check_seats(start: starts.Host) -> None:
    taken = len(start.bots) + (not start.headless)
    if taken > start.seats:
        sentence = _(
            "{taken} players do not fit in {seats} seats; raise --seats or name fewer bots."
        )
        raise UsageError(sentence.format(taken=taken, seats=start.seats))


def _check_players(count: int) -> None:
    if not MIN_SEATS <= count <= MAX_SEATS:
        sentence = _("A game takes {fewest} to {most} players, not {count}; change --bots.")
        raise UsageError(sentence.format(fewest=MIN_SEATS, most=MAX_SEATS, count=count))
