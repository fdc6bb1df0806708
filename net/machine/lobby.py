"""Who sits where. Each function returns a changed table, or raises `Failure`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from ...core.bots import LEVELS
from ..protocol import past
from ..protocol.failures import Cause, Failure
from ..protocol.limits import MAX_SEATS, MIN_SEATS, SET_ASIDE_KEPT
from ..protocol.table import STAND_IN_LEVEL, Branch, Deed, Options, Presence, Seat, SetAside, Table
from ..protocol.text import MAX_NAME, clean, clean_name, name_key, unique_name
from ..protocol.validation import check_options

BOT_NAMES = ("Ayla", "Emre", "Leyla", "Kemal", "Nur")


def new_id(rng: Random) -> str:
    return f"{rng.getrandbits(64):016x}"


def new_table(name: str, key: str, options: Options, rng: Random, *, lan: bool = False) -> Table:
    check_options(options)
    return Table(new_id(rng), Branch(new_id(rng)), clean_name(name), key, options, lan=lan)


def set_options(table: Table, options: Options) -> Table:
    check_options(options)
    _require(not table.started or _fixed(options) == _fixed(table.options))
    if options.seats < len(table.seats):
        raise Failure(Cause.BAD_OPTIONS, detail="seats")
    return replace(table, options=options)


def sit(table: Table, seat: Seat) -> Table:
    """Adds a chair if all are taken."""
    _require(not table.started)
    if len(table.seats) == MAX_SEATS:
        raise Failure(Cause.TABLE_FULL)
    seats = (*table.seats, replace(seat, name=unique_name(seat.name, _names(table))))
    options = replace(table.options, seats=max(table.options.seats, len(seats)))
    return replace(table, seats=seats, options=options)


def bot_name(taken: Sequence[str]) -> str:
    # The board marks each player by an initial.
    initials = {name[0].upper() for name in taken}
    return min(BOT_NAMES, key=lambda name: name[0] in initials)


def bot_seat(level: str, name: str = "") -> Seat:
    return Seat(name, bot=_checked_level(level))


def program_seat(name: str) -> Seat:
    """For someone's own bot, which the host runs."""
    return Seat(name, bot=STAND_IN_LEVEL, program=True, hosted=name)


def add_bot(table: Table, level: str) -> Table:
    return sit(table, bot_seat(level, bot_name(_names(table))))


def with_programs(table: Table, names: Collection[str]) -> Table:
    """These are running again, and take their seats back."""
    for name in names:
        seat = next((n for n, seat in enumerate(table.seats) if seat.hosted == name), None)
        if seat is None:
            raise Failure(Cause.BOT_UNSEATED, bot=name)
        table = with_seat(table, seat, stand_in="")
    return table


def set_bot(table: Table, seat: int, level: str) -> Table:
    _require(bool(seat_at(table, seat).level))
    return with_seat(table, seat, bot=_checked_level(level))


def stand_in(table: Table, seat: int, level: str) -> Table:
    _require(table.started and not seat_at(table, seat).level)
    return with_seat(table, seat, stand_in=level and _checked_level(level), away=False)


def reclaim(table: Table, key: str, at: int) -> Table:
    for seat in table.seats_of(key):
        if table.seats[seat].away:
            table = past.remark(table, Deed.BACK, seat, at)
        table = with_seat(table, seat, stand_in="", away=False)
    return table


def leave(table: Table, key: str, at: int) -> Table:
    """During a game."""
    for seat in table.seats_of(key):
        table = past.remark(with_seat(table, seat, left=True), Deed.LEFT, seat, at)
    return table


def rename(table: Table, seat: int, name: str) -> Table:
    seat_at(table, seat)
    others = (other.name for n, other in enumerate(table.seats) if n != seat)
    return with_seat(table, seat, name=unique_name(name, others))


def can_be_given(seat: Seat) -> bool:
    return bool(seat.bot) or seat.presence is not Presence.HERE


def has_seat_to_give(table: Table) -> bool:
    return any(map(can_be_given, table.seats))


def give(table: Table, seat: int, newcomer: Seat, at: int) -> Table:
    former = seat_at(table, seat)
    _require(can_be_given(former))
    if name_key(former.name) == name_key(newcomer.name) and not former.bot:
        newcomer = replace(newcomer, wins=former.wins)  # the same person, on another device
    elif table.started:
        table = past.handed_over(table, seat, former, at)
    seats = (*table.seats[:seat], newcomer, *table.seats[seat + 1 :])
    return rename(replace(table, seats=seats), seat, newcomer.name)


def remove(table: Table, seat: int) -> Table:
    seat_at(table, seat)
    _require(not table.started)
    return replace(table, seats=table.seats[:seat] + table.seats[seat + 1 :])


def move_seat(table: Table, seat: int, to: int) -> Table:
    seat_at(table, to)
    others = remove(table, seat).seats
    return replace(table, seats=(*others[:to], table.seats[seat], *others[to:]))


def start(table: Table, rng: Random) -> Table:
    _require(not table.started)
    if len(table.seats) < MIN_SEATS:
        raise Failure(Cause.TOO_FEW_PLAYERS)
    seats = list(table.seats)
    if table.options.shuffle:
        rng.shuffle(seats)
    return replace(table, seats=tuple(seats), started=True, branch=fork(table.branch, 0, rng))


def rematch(table: Table, winners: Sequence[int], rng: Random) -> Table:
    """Those who have left lose their seats."""
    for n in winners:
        table = with_seat(table, n, wins=table.seats[n].wins + 1 / len(winners))
    seats = tuple(
        replace(seat, stand_in="", away=False, refusals=0, refused_at=0)
        for seat in table.seats
        if seat.presence is not Presence.GONE
    )
    branch = fork(table.branch, 0, rng)
    table = replace(table, seats=seats, game=table.game + 1, branch=branch, set_aside=())
    table = replace(table, handovers=(), taken_back=(), remarks=(), played_on=False, inherited=0)
    return replace(table, started=False, paused=False)


def set_aside(table: Table, aside: SetAside) -> Table:
    if table.has_set_aside(aside.key, aside.branch, aside.head):
        return table
    return replace(table, set_aside=(*table.set_aside, aside)[-SET_ASIDE_KEPT:])


def fork(parent: Branch, at: int, rng: Random) -> Branch:
    return Branch(new_id(rng), parent.id, at, parent.depth + 1)


def seat_at(table: Table, seat: int) -> Seat:
    _require(0 <= seat < len(table.seats))
    return table.seats[seat]


def with_seat(table: Table, seat: int, **changes: Any) -> Table:
    seats = list(table.seats)
    seats[seat] = replace(seats[seat], **changes)
    return replace(table, seats=tuple(seats))


def _fixed(options: Options) -> tuple[object, ...]:
    return options.seats, options.layout, options.encounters, options.shuffle


def _checked_level(level: str) -> str:
    if level not in LEVELS:
        raise Failure(Cause.BAD_OPTIONS, detail=clean(level, MAX_NAME))
    return level


def _names(table: Table) -> list[str]:
    return [seat.name for seat in table.seats]


def _require(applies: bool) -> None:
    if not applies:
        raise Failure(Cause.NOT_NOW)
