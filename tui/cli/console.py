"""Plain text in and out, and the error that ends a command."""

import errno
import os
import sys

from ..i18n import _
from ..terminal.environment import is_dumb
from ..terminal.streams import as_prose, as_record, is_terminal, mute
from ..terminal.streams import keep_to_ascii as keep_to_ascii
from ..terminal.streams import say as say


class CommandError(Exception):
    """Its text is the one sentence that the user sees."""

    status = 1


class UsageError(CommandError):
    status = 2


class ReaderGone(BrokenPipeError):
    """Whoever reads the output has seen enough, which is no failure."""


def has_terminal() -> bool:
    """One that can show a screen."""
    return can_ask() and is_terminal(sys.stdout) and not is_dumb(os.environ)


def can_ask() -> bool:
    return is_terminal(sys.stdin)


def show(text: str) -> None:
    """Writes prose, such as help, as `write` does a record."""
    write(as_prose(text, sys.stdout))


def write(text: str) -> None:
    """Writes to stdout at once. Raises `ReaderGone` once nobody reads it."""
    try:
        sys.stdout.write(as_record(text))
        sys.stdout.flush()
    except OSError as error:
        if sys.__stdout__ and sys.stdout is sys.__stdout__:
            mute(sys.__stdout__)
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise ReaderGone from error
        sentence = _("Cannot write the output ({detail}); check where it is sent.")
        raise CommandError(sentence.format(detail=error.strerror)) from error
