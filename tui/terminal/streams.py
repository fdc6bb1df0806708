"""The standard streams, which may be closed, gone, or unable to carry an accent."""

import contextlib
import io
import os
import sys
from typing import TextIO

from ...net.protocol.text import without_controls
from ..symbols import to_ascii
from .environment import local_traits

# Unlike a screen, a sentence need not keep its width.
_SPELLED = str.maketrans({"«": '"', "»": '"', "…": "...", "œ": "oe"})

_ascii_only = False


def prepare_streams() -> None:
    """Both carry UTF-8, of which `as_prose` and `as_record` may use only the ASCII."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def keep_to_ascii(wanted: bool) -> None:
    global _ascii_only
    _ascii_only = wanted


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        from .windows import console_mode

        with contextlib.suppress(OSError):  # a stream with no descriptor is taken at its word
            return console_mode(stream.fileno()) is not None  # NUL claims to be a terminal
    return True


def ascii_prose(text: str) -> str:
    return to_ascii(text.replace("«\xa0", "«").replace("\xa0»", "»").translate(_SPELLED))


def as_prose(text: str, stream: TextIO) -> str:
    """As whoever reads that stream is able to."""
    if sys.platform == "win32":
        # Whatever reads a pipe there guesses at a code page.
        is_piped = stream in (sys.__stdout__, sys.__stderr__) and not is_terminal(stream)
        asked = os.environ.get("PYTHONIOENCODING", "").lower().startswith(("utf-8", "utf8"))
        is_unicode = not is_piped or asked or os.environ.get("PYTHONUTF8") == "1"
    else:
        is_unicode = local_traits().encoding == "utf-8"
    return text if is_unicode and not _ascii_only else ascii_prose(text)


def as_record(text: str) -> str:
    """Records are UTF-8 wherever they are piped; a terminal gets what it is able to show."""
    return as_prose(text, sys.stdout) if _ascii_only or is_terminal(sys.stdout) else text


def say(sentence: str, end: str = "\n") -> None:
    """Writes one line to stderr, if anyone is there. What it quotes cannot steer the terminal."""
    text = "".join(c if c in "\xa0\u202f" else without_controls(c) or " " for c in sentence)
    try:
        print(as_prose(text, sys.stderr), end=end, file=sys.stderr, flush=True)
    except OSError:
        mute(sys.stderr)


def mute(stream: TextIO) -> None:
    """Python flushes once more on exit, and would complain."""
    with contextlib.suppress(OSError, ValueError), io.FileIO(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def readable(text: str) -> str:
    """An argument or a variable whose bytes Python could not decode, read as best can be."""
    if not any("\ud800" <= character <= "\udfff" for character in text):
        return text
    with contextlib.suppress(UnicodeError):
        data = text.encode(errors="surrogateescape")
        with contextlib.suppress(UnicodeError):
            return data.decode(local_traits().encoding)
        mostly_utf8 = data.decode(errors="ignore")
        return data.decode("latin-1") if mostly_utf8.isascii() else mostly_utf8
    return text.encode(errors="ignore").decode()
