"""The options of the last lobby, for the next one of its kind."""

from collections.abc import Collection, Mapping
from copy import copy
from typing import Any, TypeVar

from ..core.bots import LEVELS
from ..core.game import ENCOUNTER_ORDERS
from ..core.layouts import LAYOUTS, layout_name
from ..net import starts
from ..net.protocol.limits import MAX_CLOCK, MAX_SEATS, MIN_CLOCK
from ..net.protocol.table import Table

Lobby = TypeVar("Lobby", bound=starts.Play | starts.Host)

_ALLOWED: dict[str, Collection[object]] = {
    "layout": (*LAYOUTS, "random"),
    "encounters": ENCOUNTER_ORDERS,
    "shuffle": (True, False),
    "hints": (True, False),
    "take_backs": (True, False),
    "clock": (0, *range(MIN_CLOCK, MAX_CLOCK + 1)),
}


def noted(habits: Mapping[str, Any], table: Table, *, local: bool) -> dict[str, Any]:
    """With this table's options. At a hosted one, bots would take the friends' seats next time."""
    options = {name: getattr(table.options, name) for name in _ALLOWED}
    options["layout"] = layout_name(table.options.layout) or "random"
    bots = [seat.level for seat in table.seats if seat.level]
    if not local:
        return {**habits, "host": {**options, "seats": table.options.seats}}
    kind = "keyboard" if sum(not seat.bot for seat in table.seats) > 1 else "play"
    return {**habits, kind: {**options, "bots": bots}}


def recalled(start: Lobby, habits: Mapping[str, Any], given: Collection[str] = ()) -> Lobby:
    """Leaves the fields `given`, and passes over whatever a hand has spoilt in the file."""
    kind = ("keyboard" if start.others else "play") if isinstance(start, starts.Play) else "host"
    last = habits.get(kind)
    if not isinstance(last, dict):
        return start
    usual: dict[str, Any] = {
        name: value
        for name, value in last.items()
        if name not in given
        and type(value) is type(getattr(starts.NewGame, name, None))
        and value in _ALLOWED.get(name, ())
    }
    bots = last.get("bots")
    if isinstance(start, starts.Play) and isinstance(bots, list):
        known = tuple(level for level in bots if isinstance(level, str) and level in LEVELS)
        usual["bots"] = known[: MAX_SEATS - 1 - len(start.others)] or start.bots
    seats = last.get("seats")
    if isinstance(start, starts.Host) and "seats" not in given and type(seats) is int:
        # With a seat for a friend, however many bots are named this time.
        usual["seats"] = min(max(seats, len(start.bots) + 2), MAX_SEATS)
    start = copy(start)
    vars(start).update(usual)
    return start
