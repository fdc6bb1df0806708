"""What a table keeps of its game besides the events: remarks, handovers and take-backs."""

import re
from collections.abc import Iterable
from dataclasses import replace

from .limits import HANDOVERS_KEPT, REMARKS_KEPT, TAKE_BACKS_KEPT
from .log import Log, mark_of, write_events
from .table import STAND_IN_LEVEL, Branch, ChatLine, Deed, Handover, Remark, Seat, Table, TakenBack

# The first release keeps nothing of a take-back but its branch's id, so that says what it was.
_TAKE_BACK_ID = re.compile(r"[0-9a-f]+/([!-~]+)/([0-9]{1,5})/([0-9]{1,5})")


def remark(table: Table, deed: Deed, seat: int, at: int, by: str = "") -> Table:
    number = table.remarks[-1].number + 1 if table.remarks else 1
    return with_remark(table, Remark(deed.value, seat, table.seats[seat].name, at, number, by))


def with_remark(table: Table, new: Remark) -> Table:
    return replace(table, remarks=(*table.remarks, new)[-REMARKS_KEPT:])


def handed_over(table: Table, seat: int, former: Seat, at: int) -> Table:
    handover = Handover(seat, former.name, at, former.bot, former.program)
    return replace(table, handovers=(*table.handovers, handover)[-HANDOVERS_KEPT:])


def take_back_id(random: str, table: Table, log: Log, at: int) -> str:
    return f"{random}/{_short(table.branch)}/{at}/{len(log.events)}"


def taken_back(table: Table, log: Log, at: int, id: str) -> Table:
    """On the branch `id`. What happened after that many events now stands just after them."""
    branch, mark = Branch(id, table.branch.id, at, table.branch.depth + 1), mark_of(table, log)
    events = write_events(log.seen_by((), at))
    new = TakenBack(at, events, id, branch.depth, mark.taken_back, mark.decisions + 1)
    return replace(
        table,
        branch=branch,
        taken_back=(*table.taken_back, new)[-TAKE_BACKS_KEPT:],
        remarks=tuple(replace(each, at=min(each.at, at)) for each in table.remarks),
        handovers=tuple(replace(each, at=min(each.at, at)) for each in table.handovers),
        set_aside=tuple(replace(each, at=min(each.at, at)) for each in table.set_aside),
    )


def said_by(chat: Iterable[ChatLine], at: int) -> list[ChatLine]:
    """Likewise for what was said."""
    return [replace(line, at=min(line.at, at)) for line in chat]


def remembering(table: Table, known: Table | None, log: Log | None) -> Table:
    """`table` has been through the first release, which drops what it does not know of.

    That is put back from `known` and its `log`, unless `table` is from before a take-back.
    """
    if not (known and log and table.started and table.game == known.game):
        return table
    for id in (table.branch.parent, table.branch.id):
        missed = _TAKE_BACK_ID.fullmatch(id)
        if missed and missed[1] == _short(known.branch) and len(log.events) <= int(missed[3]):
            known = taken_back(known, log, int(missed[2]), id)
    for latest in known.taken_back[-1:]:
        if table.branch.id != latest.branch and table.branch.depth <= latest.depth:
            return table
    table = replace(
        table,
        taken_back=known.taken_back,
        remarks=known.remarks,
        handovers=known.handovers,
        played_on=known.played_on,
        inherited=known.inherited,
    )
    seats = list(table.seats)
    for n, (seat, former) in enumerate(zip(table.seats, known.seats, strict=False)):
        if seat.key != former.key and seat.name != former.name:
            table = handed_over(table, n, former, len(log.events))
        else:
            seats[n] = replace(seat, wins=former.wins, program=former.program)
            if former.hosted and seat.bot:  # which is all that the first release plays there
                seats[n] = replace(seats[n], hosted=former.hosted, stand_in=seat.bot)
    return replace(table, seats=tuple(seats))


def with_levels(table: Table, known: Table) -> Table:
    """A player on the first release has `medium` for every level that it does not know."""
    if (table.game, len(table.seats)) != (known.game, len(known.seats)):
        return table
    seats = (
        replace(seat, bot=ours.bot) if seat.bot == STAND_IN_LEVEL and ours.bot else seat
        for seat, ours in zip(table.seats, known.seats, strict=True)
    )
    return replace(table, seats=tuple(seats))


def _short(branch: Branch) -> str:
    return branch.id[:16]
