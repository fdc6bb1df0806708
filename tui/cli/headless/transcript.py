"""Prints a table's record as it is played."""

from ....core import Move
from ....core.record import RecordWriter
from ....net.session import Session
from ...i18n import _
from .. import console


async def print_record(session: Session) -> None:
    """Prints the game as this terminal may see it, from its first event. Returns at its end."""
    if not session.confirmed:
        console.say(_("Waiting for the game to start."))
    await session.until(lambda: session.confirmed)
    while not await _print_line_of_play(session):
        console.say(_("The game went on from an earlier point, so its record starts again."))


async def _print_line_of_play(session: Session) -> bool:
    """False if a new host has replaced events that were already printed."""
    record, number = session.record(), session.table.game
    writer = RecordWriter(record.start(), record.headers)
    printed: list[Move] = []
    events = session.events

    def has_news() -> bool:
        return session.events is not events or session.table.game != number

    console.write(writer.header())
    try:
        while session.table.game == number:
            events = session.events
            if not _agree(printed, list(events[: len(printed)])):
                return False
            fresh = session.events[len(printed) :]
            console.write("".join(map(writer.add, fresh)))
            printed += fresh
            if session.is_over:
                break
            await session.until(has_news)
    finally:
        console.write(writer.close())
    return True


def _agree(printed: list[Move], events: list[Move]) -> bool:
    return printed == events or [*map(Move.masked, printed)] == [*map(Move.masked, events)]
