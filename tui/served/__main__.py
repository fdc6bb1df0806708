"""Started by `remote.process`, with the guest's own folder as $ISTANBUL_HOME."""

import gc
import os
import sys
from typing import BinaryIO

from ...net.storage.files import open_locked
from ...net.storage.folders import data_folder
from ..launch import prepare_textual
from ..remote.wire import Arrival
from ..signals import CRASHED, Stopped
from ..stops import Stops
from .pipes import Pipes

_PATIENCE = 10  # seconds
_OF_THE_GUEST = ("TERM", "COLORTERM", "NO_COLOR")  # any other variable is the host's


def main() -> int:
    gc.disable()  # as in `cli.main`
    pipes = Pipes()
    arrival = Arrival(*pipes.next()[0])
    os.environ["LANGUAGE"] = arrival.language
    with _sole_use_of_home(), (data_folder() / "errors.txt").open("ab") as errors:
        if errors.tell() > 1 << 16:
            errors.truncate(0)
        os.dup2(errors.fileno(), 2)  # a traceback is for the host to read, never the guest
        terminal = {name: os.environ.get(name, "") for name in _OF_THE_GUEST}
        prepare_textual(terminal, frames=1000)  # the network's delay comes on top of a frame's
        try:
            from .app import run

            run(pipes, arrival, Stops(_keep_details))
        except Stopped as stopped:
            return stopped.status
        except Exception as error:
            _keep_details(error)
            return CRASHED
    return 0


def _keep_details(error: BaseException) -> None:
    from ..crashes import details

    os.write(2, details(error).encode(errors="replace"))


def _sole_use_of_home() -> BinaryIO:
    """The last process may still be leaving, and holds the key to the seat until it has."""
    return open_locked(data_folder() / "lock", create=True, patience=_PATIENCE)


if __name__ == "__main__":
    sys.exit(main())
