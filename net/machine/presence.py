"""Who is connected to a host, how lately they were heard, and how much they may ask."""

from dataclasses import dataclass, replace

from ..protocol.limits import BEAT_PER_SPECTATOR, BURST, GONE, NAMED_SPECTATORS, QUIET, RATE
from ..protocol.messages import Wish
from ..protocol.table import Identity, Presence, Seat, Table
from .feed import NOTHING, Cursor


@dataclass(slots=True)
class Member:
    name: str
    key: str
    wish: Wish
    ip: str
    port: int
    heard: float
    has: Cursor = NOTHING  # by its own word
    sent: Cursor = NOTHING  # once all that is on its way arrives
    seats: tuple[int, ...] = ()
    quiet: bool = False
    just_opened: bool = False  # it came with a program that had only now been started
    first_release: bool = False

    def as_seat(self) -> Seat:
        return Seat(
            self.name, key=self.key, ip=self.ip, port=self.port, program=self.wish is Wish.PLAY
        )


class Roster:
    def __init__(self, own_key: str, now: float) -> None:
        self.members: dict[str, Member] = {}
        self._own_key = own_key
        self._opened = now
        self._departed: dict[str, Member] = {}  # players only
        self._expecting = True  # those seated before this host opened may be about to call

    def age(self, now: float) -> bool:
        """Notes who has fallen silent. Returns whether anyone's presence changed."""
        changed = self._expecting and now - self._opened > GONE
        self._expecting &= not changed
        leeway = BEAT_PER_SPECTATOR * len(self.members)
        for member in [m for m in self.members.values() if now - m.heard > QUIET]:
            if member.key == self._own_key:
                continue
            if now - member.heard > GONE + (leeway if member.wish is Wish.WATCH else 0):
                self.leave(member.key)
                changed = True
            elif member.wish is not Wish.WATCH and not member.quiet:
                member.quiet = changed = True
        return changed

    def listen_afresh(self, now: float) -> None:
        self._opened = now
        for member in (*self.members.values(), *self._departed.values()):
            member.heard = now

    def leave(self, key: str) -> None:
        member = self.members.pop(key, None)
        if member and member.seats:
            self._departed[key] = member

    def silence(self, key: str, now: float) -> float:
        member = self._last_seen(key)
        return now - (member.heard if member else self._opened)

    def has(self, key: str, tip: Cursor) -> bool:
        """Whether that person has said that they have every event."""
        member = self._last_seen(key)
        return bool(member and (member.has.branch, member.has.head) == (tip.branch, tip.head))

    def _last_seen(self, key: str) -> Member | None:
        return self.members.get(key) or self._departed.get(key)

    def _unseated(self) -> list[Member]:
        return [m for m in self.members.values() if not m.seats and m.key != self._own_key]

    def waiting(self) -> list[Member]:
        return [member for member in self._unseated() if member.wish is not Wish.WATCH]

    def spectators(self) -> list[Member]:
        return [member for member in self._unseated() if member.wish is Wish.WATCH]

    def mark(self, table: Table) -> Table:
        """Gives members their seats at `table`, and returns it showing who is there."""
        seated = {seat.key for seat in table.seats}
        self._departed = {key: member for key, member in self._departed.items() if key in seated}
        for member in self.members.values():
            member.seats = table.seats_of(member.key) if member.key in seated else ()
        spectators = self.spectators()
        return replace(
            table,
            seats=tuple(replace(seat, presence=self._presence(seat)) for seat in table.seats),
            waiting=tuple(Identity(member.name, member.key) for member in self.waiting()),
            spectators=len(spectators),
            spectator_names=tuple(member.name for member in spectators[:NAMED_SPECTATORS]),
        )

    def _presence(self, seat: Seat) -> Presence:
        if seat.bot or seat.key == self._own_key:
            return Presence.HERE
        if member := self.members.get(seat.key):
            return Presence.QUIET if member.quiet else Presence.HERE
        expected = self._expecting and seat.key not in self._departed
        return Presence.QUIET if expected else Presence.GONE


class Allowances:
    """A token bucket for each key. One that keeps asking when refused runs into debt."""

    def __init__(self) -> None:
        self._full_at: dict[str, float] = {}  # when each bucket will be full again

    def spend(self, key: str, cost: float, now: float) -> float:
        """Returns what is left, negative if overdrawn."""
        full_at = max(self._full_at.get(key, now), now) + cost / RATE
        self._full_at[key] = full_at
        return BURST - (full_at - now) * RATE

    def forget(self, now: float) -> None:
        if self._full_at:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
