"""The `istanbul` command. Records go to stdout and everything else to stderr."""

import gc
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

        return run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        from ..signals import CRASHED, tell_of_crash

        tell_of_crash(error)
        return CRASHED
    finally:
        gc.enable()
