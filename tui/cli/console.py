"""Plain text in and out, and the error that ends a command."""

import errno
import io
import sys

from ..i18n import _
from ..symbols import to_ascii

_ascii_only = False


class CommandError(Exception):
    """Its text is the one sentence that the user sees."""

    status = 1


class UsageError(CommandError):
    status = 2


def prepare_streams() -> None:
    """Records are UTF-8 wherever they are piped; a terminal gets what it is able to show."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")


def keep_to_ascii(wanted: bool) -> None:
    global _ascii_only
    _ascii_only = wanted


def has_terminal() -> bool:
    return can_ask() and sys.stdout.isatty()


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def say(sentence: str) -> None:
    """Writes one line to stderr. What it quotes cannot steer the terminal."""
    text = "".join(c if c.isprintable() or c in "\xa0\u202f" else " " for c in sentence)
    print(to_ascii(text) if _ascii_only else text, file=sys.stderr, flush=True)


def write(text: str) -> None:
    """Writes to stdout at once. Raises BrokenPipeError once nobody reads it."""
    try:
        sys.stdout.write(to_ascii(text) if _ascii_only else text)
        sys.stdout.flush()
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise BrokenPipeError from error
        sentence = _("Cannot write the output ({detail}); check where it is sent.")
        raise CommandError(sentence.format(detail=error.strerror)) from error
