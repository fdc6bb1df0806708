"""What is kept of an error that nothing expected. It is made to be sent to strangers."""

import contextlib
import errno
import linecache
import os
import platform
import string
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from types import CodeType

from ..net.storage.folders import data_folder
from .i18n import _

KEPT = 10  # files
_MOST_ERRORS, _MOST_FRAMES, _MOST_WORDS = 8, 40, 40
_PACKAGES = ("istanbul", "textual", "pyzmq")
_VARIABLES = ("TERM", "COLORTERM", "TERM_PROGRAM", "LANG", "LC_ALL", "LC_CTYPE")


def crashes_folder() -> Path:
    return data_folder() / "crashes"


def report(error: BaseException) -> str:
    """Keeps its details in a file, and returns the sentence that names it."""
    text = details(error)
    for keep in (_keep_with_the_others, _keep):
        with contextlib.suppress(OSError, RuntimeError):  # the second, for a user with no home
            sentence = _("Istanbul stopped on an unexpected error; the details are in {file}")
            return sentence.format(file=keep(text))
    sentence = _("Istanbul stopped on an unexpected error ({error}), and cannot keep the details.")
    return sentence.format(error=type(error).__name__)


def details(error: BaseException) -> str:
    """Where it happened, and nothing that the program was holding: no value, argument or path."""
    lines = [
        time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime()),
        ", ".join(f"{package} {_version(package)}" for package in _PACKAGES),
        f"Python {platform.python_version()} on {sys.platform} {platform.machine()}",
        " ".join(f"{name}={os.environ[name][:40]!a}" for name in _VARIABLES if name in os.environ),
    ]
    for each in reversed(_chain(error)):
        lines += ["", "Traceback (most recent call last):", *_frames(each), _summary(each)]
    return "\n".join(lines) + "\n"


def _keep_with_the_others(text: str) -> Path:
    folder = crashes_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = _keep(text, folder)
    with contextlib.suppress(OSError):
        others = sorted(set(folder.glob("istanbul-crash-*.txt")) - {path}, reverse=True)
        for old in others[KEPT - 1 :]:
            old.unlink()
    return path


def _keep(text: str, folder: Path | None = None) -> Path:
    """In a private file, by default among the system's temporary ones."""
    prefix = time.strftime("istanbul-crash-%Y%m%d-%H%M%S-", time.gmtime())
    descriptor, name = tempfile.mkstemp(".txt", prefix, folder)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except OSError:
        Path(name).unlink()
        raise
    return folder / Path(name).name if folder else Path(name)


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "?"


def _chain(error: BaseException) -> list[BaseException]:
    """The error, then whatever led to it."""
    chain = [error]
    for each in chain:
        members = each.exceptions if isinstance(each, BaseExceptionGroup) else ()
        for cause in (each.__cause__ or each.__context__, *members):
            if cause and cause not in chain and len(chain) < _MOST_ERRORS:
                chain.append(cause)
    return chain


def _frames(error: BaseException) -> Iterator[str]:
    for frame, line in list(traceback.walk_tb(error.__traceback__))[-_MOST_FRAMES:]:
        module, code = frame.f_globals.get("__name__", "?"), frame.f_code
        yield f"  {module}, line {line}, in {code.co_qualname}"
        if code.co_filename.endswith(".py") and line:
            yield f"    {linecache.getline(code.co_filename, line).strip()[:100]}"


def _summary(error: BaseException) -> str:
    """A message may quote anything, so only the words written in the code that raised it stay."""
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    known = _words_of(frames[-1].f_code) if frames else set()
    try:
        words = str(error).split()[:_MOST_WORDS]
    except Exception:
        words = []
    bare = (word.strip(string.punctuation) for word in words)
    message = " ".join(word[:40] if word and word in known else "_" for word in bare)
    if isinstance(error, OSError) and isinstance(error.errno, int):
        message = errno.errorcode.get(error.errno, str(error.errno))
    return f"{type(error).__qualname__}: {message}"


def _words_of(code: CodeType) -> set[str]:
    texts = (each for each in (*code.co_consts, *code.co_names) if isinstance(each, str))
    return {word.strip(string.punctuation) for text in texts for word in text.split()}
