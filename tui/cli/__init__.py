"""The `istanbul` command. Records go to stdout and everything else to stderr."""

import os
import sys
from collections.abc import Sequence
from typing import Final

INTERRUPTED: Final = 130  # as shells report Ctrl-C


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command and returns its exit status."""
    try:
        # Imported here so that Ctrl-C during the imports is as quiet as at any other time.
        from .commands import run

        status = run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has seen enough. Python flushes once more on exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
