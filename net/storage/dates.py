"""When a saved game was played, and the evening to which that belongs."""

import contextlib
import re
from datetime import date, datetime, time, timedelta

from .listing import SaveFile
from .outline import Outline

DAWN = time(6)  # until which it is still the evening before

_NAMED = re.compile(r"(\d{4})-(\d\d)-(\d\d)-(\d\d)(\d\d)-")
_LONGEST_SITTING = 12 * 3600  # seconds


def played_at(file: SaveFile, game: Outline) -> float:
    """When it ended, or was last played; failing that, when it began.

    Copying a file can make its own date later, so what it holds and its name come first.
    """
    if game.ended:
        return min(game.ended, file.modified)
    if named := _NAMED.match(file.path.name):
        with contextlib.suppress(ValueError, OverflowError, OSError):
            year, month, day, hour, minute = map(int, named.groups())
            begun = datetime(year, month, day, hour, minute).timestamp()
            if file.modified > begun + _LONGEST_SITTING:
                return begun
    return file.modified


def local_time(when: float) -> datetime:
    """A file can bear a date that the calendar lacks."""
    try:
        return datetime.fromtimestamp(when)
    except (ValueError, OverflowError, OSError):
        return datetime(1970, 1, 2)


def evening_of(when: float) -> date:
    moment = local_time(when)
    return moment.date() - timedelta(days=moment.time() < DAWN)
