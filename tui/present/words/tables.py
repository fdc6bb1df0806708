"""Words for a table's people and options."""

from collections.abc import Iterable, Sequence

from ....core.layouts import layout_name
from ....net.protocol.table import Presence, SetAside, Table
from ...i18n import N_, _, ngettext
from ..namesakes import told_apart
from .levels import bot_label
from .names import listed

NAME_WIDTH = 20  # cells

_LAYOUTS = {
    "short": (N_("Short paths"), N_("Places that work together lie close: best for a first game.")),
    "long": (
        N_("Long paths"),
        N_("Places that work together lie far apart: routes need planning."),
    ),
    "ordered": (N_("In order"), N_("The Places by their numbers, from 1 to 16.")),
    None: (N_("Shuffled"), N_("A bazaar that nobody knows. Come round to it again for another.")),
}


def shown_name(name: str, table: Table, width: int = NAME_WIDTH) -> str:
    """In at most `width` cells, and unlike that of anyone else who plays there."""
    return shown_names([name], table, width)[0]


def shown_names(names: Iterable[str], table: Table, width: int = NAME_WIDTH) -> list[str]:
    """Likewise, and unlike each other."""
    names = list(names)
    company = list(dict.fromkeys([*(seat.name for seat in table.seats), *names]))
    shown = dict(zip(company, told_apart(company, width), strict=True))
    return [shown[name] for name in names]


def seat_names(table: Table, width: int = NAME_WIDTH) -> tuple[str, ...]:
    return told_apart([seat.name for seat in table.seats], width)


def layout_label(layout: Sequence[int]) -> str:
    return _(_LAYOUTS[layout_name(layout)][0])


def layout_description(layout: Sequence[int]) -> str:
    return _(_LAYOUTS[layout_name(layout)][1])


def seat_note(table: Table, number: int, mine: Sequence[int]) -> str:
    """What there is to say of a seat beside its name, if anything."""
    seat = table.seats[number]
    if seat.level:
        return bot_label(seat.level)
    if seat.stand_in:
        return _("a bot stands in")
    if seat.left:
        return _("has left")
    if seat.presence is not Presence.HERE:
        return _("gone quiet") if seat.presence is Presence.QUIET else _("away")
    if seat.program:
        return _("program")
    if number in mine:
        return _("you") if len(mine) == 1 else _("here")
    return _("host") if seat.key == table.host_key else ""


def onlookers(table: Table) -> str:
    """Who is watching; empty if nobody is."""
    names = shown_names(table.spectator_names[:3], table, 12)
    if (more := table.spectators - len(names)) > 0:
        names.append(ngettext("{count} other", "{count} others", more).format(count=more))
    return _("Watching: {names}").format(names=listed(names)) if names else ""


def aside_notice(aside: SetAside) -> str:
    sentence = _("{name}'s other game, at round {round}, was set aside and is kept as a save.")
    return sentence.format(name=told_apart([aside.name], NAME_WIDTH)[0], round=aside.round)
