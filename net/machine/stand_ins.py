"""When a bot plays for a person: only while some seat's owner is there to play against it.

With nobody there, it may be the host's machine that is away.
"""

from ..protocol.table import STAND_IN_LEVEL, Presence, Seat, Table
from .presence import Roster


class StandIns:
    def __init__(self, unattended: str | None, patience: float | None, now: float) -> None:
        """`unattended` is the host's own key, if nobody there plays its seats."""
        self._unattended = unattended
        self._patience = patience
        self._attended = now  # since when some owner has been here

    def level_for(self, seat: Seat) -> str:
        return seat.stand_in or (STAND_IN_LEVEL if seat.key == self._unattended else "")

    def owners_at(self, table: Table) -> list[str]:
        here = (seat for seat in table.seats if seat.presence is Presence.HERE and not seat.bot)
        return [seat.name for seat in here if seat.key != self._unattended]

    def is_deserted(self, table: Table) -> bool:
        return not (table.is_complete or self.owners_at(table))

    def due(self, table: Table, roster: Roster, now: float) -> list[int]:
        """The seats whose owners have been away too long. Call it at each tick."""
        if self._patience is None or not table.started:
            return []
        if not self.owners_at(table):
            self._attended = now
        return [
            n
            for n, seat in enumerate(table.seats)
            if seat.presence is not Presence.HERE
            and not seat.stand_in
            and min(roster.silence(seat.key, now), now - self._attended) > self._patience
        ]
