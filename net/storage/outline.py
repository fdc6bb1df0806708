"""What a list needs to know of a save, read several times faster than the whole of it."""

import contextlib
import functools
import json
import re
import zlib
from collections import Counter, deque
from operator import itemgetter
from typing import NamedTuple, TypeVar

from ...core import Game, Move
from ..protocol.failures import Failure
from ..protocol.limits import MAX_GAME_EVENTS, MAX_SAVE
from ..protocol.log import Timesheet
from ..protocol.schema import from_data
from ..protocol.table import Table
from ..protocol.validation import vetted
from .journal import HEADING, Kind, Role, Saved, parse_journal

T = TypeVar("T")

_JSON = json.JSONDecoder()
# An entry's own events, and not those in its table's list of what was taken back.
_EVENTS = re.compile(r'at":(?<![\[,]\{"at":)(\d+),"events":"([^"]*)"')
_ENDED = re.compile(rb'"ended":(\d{1,10}),')
_STAND_IN = re.compile(r'"stand_in":"(\w*)"')
_CHECKSUM = 9  # characters before the JSON
_SUM, _BODY = itemgetter(slice(_CHECKSUM)), itemgetter(slice(_CHECKSUM, None))
_move = functools.lru_cache(maxsize=4096)(Move)
_ODDITIES = (ValueError, LookupError, TypeError, ArithmeticError, RecursionError, Failure)


class Outline(NamedTuple):
    kind: Kind
    table: Table
    seats: tuple[int, ...]  # this user's
    round: int  # 0 in the lobby
    ranks: tuple[int, ...]  # by seat; empty until the end
    aside: bool
    events: int
    stood_in: tuple[int, ...]  # as in a `Timesheet`
    rubies: tuple[int, ...] = ()  # by seat; empty until the end
    ended: int = 0  # seconds since the epoch, if the save says

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)


def read_outline(data: bytes) -> Outline:
    """Raises `Failure` as `parse_journal` does, which has the last word on whatever is unusual."""
    outline = skimmed(data) or outline_of(parse_journal(data)[0])
    ended = _ENDED.search(data) if outline.ranks else None
    return outline._replace(ended=int(ended[1])) if ended else outline


def outline_of(saved: Saved) -> Outline:
    log = saved.log
    outline = _outline(saved.role, saved.table, log.game if log else None)
    outline = outline._replace(aside=saved.aside)
    if log is None:
        return outline
    return outline._replace(events=len(log.events), stood_in=log.timesheet.stood_in)


def skimmed(data: bytes) -> Outline | None:
    """By its checksums, its last table and its events. None unless it is an ordinary game's."""
    if not (data.startswith(HEADING) and data.endswith(b"}\n") and len(data) <= MAX_SAVE):
        return None
    with contextlib.suppress(*_ODDITIES):
        if not _is_intact(data[len(HEADING) : -1].split(b"\n")):
            return None
        text = data.decode("ascii")
        timed = text.rfind('"timesheet":{')
        # What these come to is left to the parser.
        if '"aside":true' in text or (timed >= 0 and _EVENTS.search(text, timed)):
            return None
        role, table, events = _last(Role, text), vetted(_last(Table, text)), _events(text)
        stood_in = _last(Timesheet, text).stood_in if timed >= 0 else _inferred_stand_ins(text)
        if table.started and (role.kind is Kind.GUEST or role.key == table.host_key):
            game = Game(len(table.seats), table.options.layout, table.options.encounters)
            deque(map(game.play, map(_move, events)), 0)
            return _outline(role, table, game)._replace(events=len(events), stood_in=stood_in)
    return None


def _outline(role: Role, table: Table, game: Game | None) -> Outline:
    ranks = tuple(game.ranks) if game and game.is_over else ()
    round_ = game.round if game else 0
    rubies = tuple(seat["rubies"] for seat in game.snapshot()["seats"]) if game and ranks else ()
    return Outline(role.kind, table, table.seats_of(role.key), round_, ranks, False, 0, (), rubies)


def _is_intact(lines: list[bytes]) -> bool:
    sums = tuple(map(zlib.crc32, map(_BODY, lines)))
    return b"%08x " * len(lines) % sums == b"".join(map(_SUM, lines))


def _last(kind: type[T], text: str) -> T:
    """From the last entry with the field of that name. In a text, its quotes would be escaped."""
    field = f'"{kind.__name__.lower()}":'
    return from_data(kind, _JSON.raw_decode(text, text.rindex(field) + len(field))[0])


def _inferred_stand_ins(text: str) -> tuple[int, ...]:
    """As the parser has them from the first release's tables, which kept no `Timesheet`."""
    if not any(_STAND_IN.findall(text)):
        return ()
    levels: list[str] = []
    turns, ended = Counter[int](), 0
    for line in text.split("\n"):
        before = levels
        if '"table":{' in line:
            levels = _STAND_IN.findall(line)
        if entry := _EVENTS.search(line):
            if entry[1] == "0":
                turns, ended, before = Counter(), 0, []
            for _turn in range(entry[2].split(";").count("end")):
                seat, ended = ended % len(levels), ended + 1
                if before and before[seat] and levels[seat]:
                    turns[seat] += 1
    return tuple(turns[seat] for seat in range(len(levels))) if turns else ()


def _events(text: str) -> list[str]:
    """Since they were last replaced. Raises ValueError if a line is missing or there twice."""
    entries = _EVENTS.findall(text)
    places = list(map(itemgetter(0), entries))
    start = len(places) - 1 - places[::-1].index("0")
    notation = ";".join(filter(None, map(itemgetter(1), entries[start:])))
    events = notation.split(";") if notation else []
    at, last = entries[-1]
    if len(events) != int(at) + last.count(";") + bool(last) or len(events) > MAX_GAME_EVENTS:
        raise ValueError("events out of sequence")
    return events
