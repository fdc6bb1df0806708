"""Who may come in, and what their coming does to the table."""

from collections import deque
from dataclasses import replace

from ..protocol import past
from ..protocol.failures import Cause, Failure
from ..protocol.limits import MAX_SPECTATORS, MAX_WAITING
from ..protocol.messages import Wish
from ..protocol.table import Deed, Presence, Table
from ..protocol.text import unique_name
from . import lobby
from .presence import Member, Roster


class Admission:
    def __init__(self, roster: Roster, *, gives_seats: bool) -> None:
        """`gives_seats` is false where nobody is there to give one to those who wait."""
        self._roster = roster
        self._gives_seats = gives_seats
        self._removed: deque[str] = deque(maxlen=MAX_SPECTATORS)

    def remove(self, key: str) -> None:
        """Ends that person's reconnecting. It is no ban, since anyone can make a new key."""
        self._roster.leave(key)
        self._removed.append(key)

    def admit(self, table: Table, member: Member, *, returning: bool, at: int) -> Table:
        """Names a newcomer, and returns the table as it will be with them. Raises `Failure`."""
        if member.key in self._removed and returning:
            raise Failure(Cause.REMOVED)
        if member.key != table.host_key and not table.seats_of(member.key):
            self._check_room(table, member, returning)
        if member.key in self._removed:
            self._removed.remove(member.key)
        member.name = self.free_name(table, member, member.name)
        return _welcome(table, member, at)

    def free_name(self, table: Table, member: Member, name: str) -> str:
        """A player's name gives way to other players', and a spectator's to everyone's.

        Whoever waits for a seat may bear an absent player's name, since they may be that player.
        """
        seats = table.seats
        if table.started and member.wish is Wish.WAIT:
            seats = tuple(seat for seat in seats if seat.presence is Presence.HERE)
        others = [(seat.name, seat.key) for seat in seats]
        if member.wish is Wish.WATCH:
            others += [(other.name, other.key) for other in self._roster.spectators()]
        return unique_name(name, (other for other, key in others if key != member.key))

    def _check_room(self, table: Table, member: Member, returning: bool) -> None:
        known = member.key in self._roster.members
        if member.wish is Wish.WATCH:
            if not known and table.spectators >= MAX_SPECTATORS:
                raise Failure(Cause.TOO_CROWDED)
        elif not table.free_seats:
            hope = self._gives_seats and lobby.has_seat_to_give(table)
            may_wait = known or ((hope or returning) and len(table.waiting) < MAX_WAITING)
            if not (member.wish is Wish.WAIT and may_wait):
                raise Failure(Cause.TABLE_FULL)


def _welcome(table: Table, member: Member, at: int) -> Table:
    seats = table.seats_of(member.key)
    for n in seats:
        seat = table.seats[n]
        if seat.left:
            table = past.remark(table, Deed.BACK, n, at)
        # The machine of someone who has stepped away may reconnect without them.
        if member.just_opened or not seat.away:
            table = lobby.with_seat(table, n, stand_in="", away=False)
        table = lobby.with_seat(table, n, ip=member.ip, port=member.port, left=False)
        if member.key != table.host_key:
            table = lobby.with_seat(table, n, program=member.wish is Wish.PLAY)
    if not seats or member.key == table.host_key:
        return table
    if table.started:
        return table if table.rival else replace(table, held=False)
    return lobby.rename(table, seats[0], member.name)


def seat_waiting(table: Table, roster: Roster) -> Table:
    """Gives the free seats of a lobby to those who have waited longest."""
    for member in roster.waiting():
        if table.free_seats and not table.seats_of(member.key):
            table = lobby.sit(table, member.as_seat())
    return table
