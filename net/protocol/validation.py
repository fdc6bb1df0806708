"""Checks a table's options, and any table that comes from the wire or from a file."""

import re
from dataclasses import replace

from ...core.bots import LEVELS
from ...core.components import Place
from ...core.game import ENCOUNTER_ORDERS
from .address import is_ip
from .failures import Cause, Failure
from .limits import (
    HANDOVERS_KEPT,
    MAX_CLOCK,
    MAX_GAME_EVENTS,
    MAX_PACE,
    MAX_SEATS,
    MIN_CLOCK,
    MIN_SEATS,
    REMARKS_KEPT,
    SET_ASIDE_KEPT,
    TAKE_BACKS_KEPT,
)
from .messages import Side
from .table import STAND_IN_LEVEL, Endpoint, Identity, Options, Rival, Seat, SetAside, Table
from .text import clean_name, unique_name


def check_options(options: Options) -> None:
    valid = {
        "seats": MIN_SEATS <= options.seats <= MAX_SEATS,
        "layout": type(options.layout) is tuple and sorted(options.layout) == list(Place),
        "encounters": options.encounters in ENCOUNTER_ORDERS,
        "pace": 0 <= options.pace <= MAX_PACE,
        "clock": not options.clock or MIN_CLOCK <= options.clock <= MAX_CLOCK,
    }
    for name, is_valid in valid.items():
        if not is_valid:
            raise Failure(Cause.BAD_OPTIONS, detail=name)


def vetted(table: Table) -> Table:
    """A table from the wire or from a file, made safe to show and to play at."""
    check_options(table.options)
    endpoints = (*(Endpoint(seat.ip, seat.port) for seat in table.seats), *table.former_hosts)
    keys = [seat.key for seat in table.seats] + [guest.key for guest in table.waiting]
    tokens = (table.id, table.branch.id, table.branch.parent, table.host_key, *keys)
    if not (
        MIN_SEATS * table.started <= len(table.seats) <= table.options.seats
        and all(map(is_token, tokens))
        and all(map(_is_endpoint, endpoints))
        and _has_sound_past(table)
        and table.id
        and table.branch.id
    ):
        raise Failure(Cause.MALFORMED)
    return replace(
        table,
        host_name=clean_name(table.host_name),
        seats=_distinct([_vetted_seat(seat) for seat in table.seats]),
        waiting=tuple(Identity(clean_name(guest.name), guest.key) for guest in table.waiting),
        spectator_names=tuple(map(clean_name, table.spectator_names)),
        set_aside=tuple(map(vetted_aside, table.set_aside[-SET_ASIDE_KEPT:])),
        taken_back=table.taken_back[-TAKE_BACKS_KEPT:],
        handovers=tuple(
            replace(each, name=clean_name(each.name), bot=_known_level(each.bot))
            for each in table.handovers[-HANDOVERS_KEPT:]
        ),
        remarks=tuple(
            replace(each, name=clean_name(each.name), by=each.by and clean_name(each.by))
            for each in table.remarks[-REMARKS_KEPT:]
        ),
        link=table.link if re.fullmatch("http://[][0-9a-f.:]{1,53}", table.link) else "",
        rival=table.rival and _vetted_rival(table.rival),
    )


def vetted_aside(aside: SetAside) -> SetAside:
    if aside.round > MAX_GAME_EVENTS or not all(
        map(is_token, (aside.branch, aside.into, aside.key))
    ):
        raise Failure(Cause.MALFORMED)
    return replace(aside, name=clean_name(aside.name))


def vetted_side(side: Side) -> Side:
    if side.round > MAX_GAME_EVENTS or not is_token(side.life):
        raise Failure(Cause.MALFORMED)
    players, awaited = _vetted_names(side.players), _vetted_names(side.awaited)
    return replace(side, name=clean_name(side.name), players=players, awaited=awaited)


def is_token(text: str) -> bool:
    """The form of ids and keys."""
    return bool(re.fullmatch("[!-~]{0,64}", text))


def _has_sound_past(table: Table) -> bool:
    asking = table.asking
    seats = [
        *(each.seat for each in table.remarks),
        *(each.seat for each in table.handovers),
        *((asking.seat, *asking.awaited) if asking else ()),
    ]
    tokens = [token for each in table.taken_back for token in (each.branch, each.after)]
    return all(seat < len(table.seats) for seat in seats) and all(map(is_token, tokens))


def _known_level(level: str) -> str:
    """A later release may have levels that this one lacks."""
    return level if not level or level in LEVELS else STAND_IN_LEVEL


def _vetted_seat(seat: Seat) -> Seat:
    bot, stand_in = _known_level(seat.bot), _known_level(seat.stand_in)
    hosted = clean_name(seat.hosted) if seat.hosted and bot else ""
    return replace(seat, name=clean_name(seat.name), bot=bot, stand_in=stand_in, hosted=hosted)


def _distinct(seats: list[Seat]) -> tuple[Seat, ...]:
    """The first release lets names differ by invisibles alone, which cleaning has just removed."""
    # The number goes by key, so that it stays with its player when the seats are shuffled.
    for n in sorted(range(len(seats)), key=lambda n: seats[n].key, reverse=True):
        names = [seat.name for seat in seats]
        if names.count(names[n]) > 1:
            seats[n] = replace(seats[n], name=unique_name(names[n], names))
    return tuple(seats)


def _vetted_rival(rival: Rival) -> Rival:
    if not is_token(rival.branch) or (rival.at and not _is_endpoint(rival.at)):
        raise Failure(Cause.MALFORMED)
    return replace(rival, name=clean_name(rival.name), players=_vetted_names(rival.players))


def _vetted_names(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(clean_name, names[:MAX_SEATS]))


def _is_endpoint(endpoint: Endpoint) -> bool:
    return endpoint.port < 65536 and (not endpoint.ip or is_ip(endpoint.ip))
