"""From macOS 15, a terminal other than Apple's own needs leave to use the local network.

No call tells whether it has that. Without it, whatever is sent fails at once with EHOSTUNREACH.
"""

import errno
import sys
from collections.abc import Sequence

ASKS = sys.platform == "darwin"

_search_denied = False


def is_denial(error: OSError | None) -> bool:
    return bool(ASKS and error and error.errno == errno.EHOSTUNREACH)


def note_broadcast(errors: Sequence[OSError | None]) -> None:
    """Takes the outcome on each network."""
    global _search_denied
    _search_denied = bool(errors) and all(map(is_denial, errors))


def search_was_denied() -> bool:
    """Whether that is why the latest search for tables found none."""
    return _search_denied
