"""Runs each command, with a screen or without. What is slow to import waits until it is needed."""

import gc
import os
from argparse import Namespace
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from ...net.protocol.failures import Failure
from .. import launch
from ..i18n import _, set_language
from ..present.words.failures import explain
from ..routes import Opening, ShowHome
from ..settings import Overrides, Settings, load_settings
from ..signals import Stopped, interrupting
from ..terminal.environment import is_dumb
from ..terminal.streams import prepare_streams
from . import console
from .console import CommandError, ReaderGone, UsageError
from .parser import home_parser, language_asked, parse
from .values import is_own_bot


def run(argv: Sequence[str]) -> int:
    """Returns the exit status. A failure is one sentence on stderr."""
    prepare_streams()
    settings, _broken = load_settings()
    set_language(language_asked(argv) or settings.language)
    console.keep_to_ascii("--ascii" in argv)
    try:
        with interrupting():
            return _dispatch(parse(argv), settings)
    except Stopped as stopped:
        return stopped.status
    except ReaderGone:
        return 0
    except Failure as failure:
        console.say(explain(failure))
        return CommandError.status
    except CommandError as error:
        console.say(str(error))
        return error.status


def _dispatch(args: Namespace, settings: Settings) -> int:
    if args.command not in ("arena", "bench", "stats") and _wants_screen(args):
        _show(args)
        return 0
    gc.enable()
    if args.command == "arena":
        return _arena(args)
    if args.command == "bench":
        from .bench import report

        console.show(report(args.seconds, as_json=args.json))
    elif args.command == "analyse":
        from .analyse import run_analyse

        run_analyse(args)
    elif args.command == "stats":
        from .stats import run_stats

        run_stats(args)
    elif getattr(args, "version", False):
        from importlib.metadata import version

        console.write(f"istanbul {version('istanbul')}\n")
    elif args.command is None:
        console.show(home_parser().format_help())
    else:
        from .headless.command import run_headless

        with _with_own_bots(_opening(args), has_screen=False) as opening:
            run_headless(opening, settings, _overrides(args))
    return 0


def _wants_screen(args: Namespace) -> bool:
    if any(getattr(args, flag, None) for flag in ("plain", "json", "headless", "bot", "version")):
        return False
    if getattr(args, "stand_in", None) is not None or getattr(args, "take_over", False):
        raise UsageError(
            _("--stand-in and --take-over need --headless or --bot; a screen asks you instead.")
        )
    needs_one = args.command in ("play", "host", "resume")
    if needs_one and console.can_ask() and is_dumb(os.environ):
        raise UsageError(
            _("TERM or TTY_COMPATIBLE says that this terminal cannot show a screen; use another.")
        )
    return console.has_terminal()


def _opening(args: Namespace) -> "Opening":
    if args.command is None:
        return ShowHome()
    if args.command == "analyse":
        from .analyse import analysis_route

        return analysis_route(args)
    from .starts import opening_of

    return opening_of(args)


def _overrides(args: Namespace) -> Overrides:
    name, language, ascii_only, pace = (
        getattr(args, flag, None) for flag in ("name", "lang", "ascii", "pace")
    )
    return Overrides(name=name, language=language, ascii=ascii_only, pace=pace)


def _show(args: Namespace) -> None:
    with _with_own_bots(_opening(args), has_screen=True) as opening:
        if failure := launch.show(opening, _overrides(args)):
            raise CommandError(failure)


def _with_own_bots(opening: "Opening", *, has_screen: bool) -> "AbstractContextManager[Opening]":
    if not any(map(is_own_bot, getattr(opening, "bots", ()))):
        return nullcontext(opening)
    from .programs import seated

    return seated(opening, has_screen=has_screen)


def _arena(args: Namespace) -> int:
    from .arena import command as arena

    try:
        return arena.run(args)
    except ValueError as error:
        raise CommandError(str(error)) from error
