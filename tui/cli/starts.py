"""Turns parsed flags into what the screen, or a command without one, is to open."""

import getpass
from argparse import Namespace

from ...net.limits import MAX_SEATS, MIN_SEATS
from .. import launch
from ..i18n import _
from .console import CommandError, UsageError, can_ask
from .grammar import ASK


def start_of(args: Namespace) -> launch.Start:
    """Raises CommandError for flags that do not go together, and Failure for an unsound save."""
    match args.command:
        case "play":
            return _play(args)
        case "host":
            return _host(args)
        case "join" | "watch":
            return launch.Join(args.address, _password(args), watch=args.command == "watch")
        case "resume":
            return launch.Resume(args.file, args.port, args.bind, _password(args))
        case "replay":
            from .records import load_record

            return launch.Replay(load_record(args.file))
        case "demo":
            bots = launch.Demo().bots if args.bots is None else args.bots
            _check_players(len(bots))
            return launch.Demo(bots, args.layout, args.encounters, args.seed)
    return launch.Home()


def ask_password() -> str:
    if not can_ask():
        raise UsageError(
            _("There is no terminal to ask for the password; put it after --password.")
        )
    try:
        return getpass.getpass(_("Password: "))
    except EOFError:
        raise CommandError(_("No password was typed; try again.")) from None


def _password(args: Namespace) -> str | None:
    return ask_password() if args.password is ASK else args.password


def _play(args: Namespace) -> launch.Play:
    bots = args.bots
    if bots is None:
        bots = launch.Play().bots if args.humans < MIN_SEATS else ()
    _check_players(args.humans + len(bots))
    return launch.Play(bots, args.humans, args.layout, args.encounters, args.seed)


def _host(args: Namespace) -> launch.Host:
    bots = args.bots or ()
    taken = len(bots) + (not args.headless)
    if taken > args.seats:
        sentence = _(
            "{taken} players do not fit in {seats} seats; raise --seats or name fewer bots."
        )
        raise UsageError(sentence.format(taken=taken, seats=args.seats))
    return launch.Host(
        seats=args.seats,
        bots=bots,
        layout=args.layout,
        encounters=args.encounters,
        seed=args.seed,
        port=args.port,
        bind=args.bind,
        password=_password(args),
        save=args.save,
        hints=not args.no_hints,
    )


def _check_players(count: int) -> None:
    if not MIN_SEATS <= count <= MAX_SEATS:
        sentence = _("A game takes {fewest} to {most} players, not {count}; change --bots.")
        raise UsageError(sentence.format(fewest=MIN_SEATS, most=MAX_SEATS, count=count))
