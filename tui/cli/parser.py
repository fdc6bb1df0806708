"""Reads the command line by `grammar`, with help and errors in the user's language."""

import argparse
import difflib
import os
import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NoReturn

from ..i18n import LANGUAGES, _
from ..terminal.streams import is_terminal, readable
from .console import UsageError, show
from .grammar import COMMANDS, SPELLINGS, add_display

_TEXTS = ("name", "password", "address", "bind")  # unlike a path, whose bytes must stay


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # argparse would put COLUMNS before the terminal's own word.
        columns = os.get_terminal_size(sys.stdout.fileno())[0] if is_terminal(sys.stdout) else 0
        super().__init__(prog, width=columns - 2 if columns else None)

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
        super().add_usage(usage, actions, groups, _("usage: "))

    def format_help(self) -> str:
        """argparse puts its own colon after a heading, where French wants a space first."""
        text = super().format_help()
        headings = {"options:": _("options:"), "positional arguments:": _("arguments:")}
        for english, heading in headings.items():
            text = text.replace(f"\n{english}\n", f"\n{heading}\n")
        return text


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, examples: Iterable[str]) -> None:
        lines = [f"  istanbul {example}".rstrip() for example in examples]
        super().__init__(
            prog=prog,
            description=description,
            epilog="\n".join([_("examples:"), *lines]) if lines else None,
            formatter_class=_Formatter,
            add_help=False,
            allow_abbrev=False,  # an abbreviation would stop working once a flag was added
        )
        self.add_argument("-h", "--help", action="help", help=_("show this help"))

    def print_help(self, file: object = None) -> None:
        show(self.format_help())

    def read(self, words: Sequence[str], command: str | None) -> argparse.Namespace:
        args = self.parse_args(words, argparse.Namespace(command=command))
        for flag in _TEXTS:
            if isinstance(text := getattr(args, flag, None), str):
                setattr(args, flag, readable(text))
        return args

    def error(self, message: str) -> NoReturn:
        raise UsageError(
            _("{problem}; see “{command} --help”.").format(
                problem=_reworded(message), command=self.prog
            )
        )


def _reworded(message: str) -> str:
    """argparse gives its own complaints only as English text."""
    subject, _colon, rest = message.removeprefix("argument ").partition(": ")
    if subject == "the following arguments are required":
        return _("{argument} is missing").format(argument=rest)
    if subject == "unrecognized arguments":
        return _("“{words}” is not understood here").format(words=rest[:60])
    if rest == "expected one argument":
        return _("{flag} needs a value").format(flag=subject)
    if rest == "expected 2 arguments":
        return _("{flag} needs two values").format(flag=subject)
    if other := rest.partition("not allowed with argument ")[2]:
        return _("{flag} cannot go with {other}").format(flag=subject, other=other)
    return f"{subject} {rest}".strip()


def language_asked(argv: Sequence[str]) -> str | None:
    """The value of --lang, which is needed before the parser's own texts are made."""
    words = [part for word in argv for part in word.split("=", 1)]
    asked = [value.lower() for flag, value in pairwise(words) if flag == "--lang"]
    return next((code for code in reversed(asked) if code in LANGUAGES), None)


def home_parser() -> Parser:
    lines = [f"  {name:<8}{_(command.summary)}" for name, command in COMMANDS.items()]
    about = _("Istanbul, the board game, for friends on a local network.")
    alone = _("With no command it opens the home screen. Each command has its own --help.")
    parser = Parser(
        "istanbul",
        "\n".join([about, alone, "", _("commands:"), *lines]),
        ("", "play --bots easy,hard", "host --seats 5", "join", "watch 192.168.1.20"),
    )
    parser.usage = "istanbul [COMMAND] [OPTIONS]"
    parser.add_argument("--version", action="store_true", help=_("show the version"))
    parser.add_argument("--name", help=_("your name at the table"))
    add_display(parser)
    return parser


def command_parser(name: str) -> Parser:
    from .flags import ADD_FLAGS  # with the rules, which the home screen starts without

    command = COMMANDS[name]
    summary = _(command.summary)
    parser = Parser(f"istanbul {name}", f"{summary[0].upper()}{summary[1:]}.", command.examples)
    ADD_FLAGS[name](parser)
    add_display(parser)
    return parser


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The flags, with `command` set to its name or None. Raises UsageError."""
    at = _command_position(argv)
    if at is None:
        return home_parser().read(argv, None)
    name = SPELLINGS.get(argv[at], argv[at])
    if name == "help":
        return parse([*argv[:at], *argv[at + 1 :], "--help"])
    if name not in COMMANDS:
        problem = _("“{name}” is not a command").format(name=name[:60])
        for near in difflib.get_close_matches(name.lower()[:60], COMMANDS, n=1):
            problem += _(" (did you mean “{near}”?)").format(near=near)
        home_parser().error(problem)
    flags = [*argv[:at], *argv[at + 1 :]]
    return command_parser(name).read(flags, name)


def _command_position(argv: Sequence[str]) -> int | None:
    for at, word in enumerate(argv):
        is_value = at > 0 and argv[at - 1] in ("--lang", "--name")
        if not word.startswith("-") and not is_value:
            return at
    return None
