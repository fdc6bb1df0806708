"""The `istanbul` command. Records go to stdout and everything else to stderr."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import Final

INTERRUPTED: Final = 130  # as shells report Ctrl-C


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command and returns its exit status."""
    # Until a command is under way nearly every object made is there to stay, and collecting would
    # only delay it. The screen resumes after its first paint, and the other commands at once.
    gc.disable()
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
    finally:
        gc.enable()
    return status
