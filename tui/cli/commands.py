"""Runs each command, with a screen or without. What is slow to import waits until it is needed."""

from argparse import Namespace
from collections.abc import Sequence

from ...net.protocol.failures import Failure
from .. import launch
from ..i18n import _, set_language
from ..present.words.failures import explain
from ..settings import Overrides, Settings, load_settings
from . import console
from .console import CommandError, UsageError
from .parser import home_parser, language_asked, parse
from .starts import opening_of


def run(argv: Sequence[str]) -> int:
    """Returns the exit status. A failure is one sentence on stderr."""
    console.prepare_streams()
    settings, _broken = load_settings()
    set_language(language_asked(argv) or settings.language)
    console.keep_to_ascii("--ascii" in argv)
    try:
        return _dispatch(parse(argv), settings)
    except Failure as failure:
        console.say(explain(failure))
        return CommandError.status
    except CommandError as error:
        console.say(str(error))
        return error.status


def _dispatch(args: Namespace, settings: Settings) -> int:
    if args.command == "arena":
        return _arena(args)
    if args.command == "bench":
        from .bench import report

        console.write(report(args.seconds, as_json=args.json))
    elif getattr(args, "version", False):
        from importlib.metadata import version

        console.write(f"istanbul {version('istanbul')}\n")
    elif _wants_screen(args):
        _show(args)
    elif args.command is None:
        console.write(home_parser().format_help())
    else:
        from .headless.command import run_headless

        run_headless(opening_of(args), settings, _overrides(args))
    return 0


def _wants_screen(args: Namespace) -> bool:
    if any(getattr(args, flag, None) for flag in ("plain", "headless", "bot")):
        return False
    if getattr(args, "stand_in", None) is not None or getattr(args, "take_over", False):
        raise UsageError(
            _("--stand-in and --take-over need --headless or --bot; a screen asks you instead.")
        )
    return console.has_terminal()


def _overrides(args: Namespace) -> Overrides:
    name, language, ascii_only, pace = (
        getattr(args, flag, None) for flag in ("name", "lang", "ascii", "pace")
    )
    return Overrides(name=name, language=language, ascii=ascii_only, pace=pace)


def _show(args: Namespace) -> None:
    if failure := launch.show(opening_of(args), _overrides(args)):
        raise CommandError(failure)


def _arena(args: Namespace) -> int:
    from .arena import command as arena

    try:
        return arena.run(args)
    except ValueError as error:
        raise CommandError(str(error)) from error
