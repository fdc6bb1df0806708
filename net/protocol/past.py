"""What a table keeps of its game besides the events: remarks, handovers and take-backs."""

from collections.abc import Iterable
from dataclasses import replace

from .limits import HANDOVERS_KEPT, REMARKS_KEPT
from .table import ChatLine, Deed, Handover, Remark, Seat, Table


def remark(table: Table, deed: Deed, seat: int, at: int, by: str = "") -> Table:
    number = table.remarks[-1].number + 1 if table.remarks else 1
    new = Remark(deed.value, seat, table.seats[seat].name, at, number, by)
    return replace(table, remarks=(*table.remarks, new)[-REMARKS_KEPT:])


def handed_over(table: Table, seat: int, former: Seat, at: int) -> Table:
    handover = Handover(seat, former.name, at, former.bot)
    return replace(table, handovers=(*table.handovers, handover)[-HANDOVERS_KEPT:])


def cut_back(table: Table, at: int) -> Table:
    """What happened after that many events now stands just after them."""
    return replace(
        table,
        remarks=tuple(replace(each, at=min(each.at, at)) for each in table.remarks),
        handovers=tuple(replace(each, at=min(each.at, at)) for each in table.handovers),
        set_aside=tuple(replace(each, at=min(each.at, at)) for each in table.set_aside),
    )


def said_by(chat: Iterable[ChatLine], at: int) -> list[ChatLine]:
    """Likewise for what was said."""
    return [replace(line, at=min(line.at, at)) for line in chat]


def remembering(table: Table, known: Table | None, at: int) -> Table:
    """`table` has been through the first release, which drops what it does not know of.

    That is put back from `known`, unless the table is from before its latest take-back.
    """
    if not (known and known.started and table.started and table.game == known.game):
        return table
    for latest in known.taken_back[-1:]:
        if table.branch.id != latest.branch and table.branch.depth <= latest.depth:
            return table
    table = replace(
        table,
        taken_back=known.taken_back,
        remarks=known.remarks,
        handovers=known.handovers,
        played_on=known.played_on,
    )
    seats = list(table.seats)
    for n, (seat, former) in enumerate(zip(table.seats, known.seats, strict=False)):
        if seat.key != former.key and seat.name != former.name:
            table = handed_over(table, n, former, at)
        else:
            seats[n] = replace(seat, wins=former.wins, program=former.program)
    return replace(table, seats=tuple(seats))
