"""What a table shows and does while its game is also being played somewhere else."""

from collections import deque
from dataclasses import replace

from ..protocol.table import Presence
from .host import Host
from .sides import Other, is_smaller


class Rivalry:
    def __init__(self, host: Host, *, headless: bool) -> None:
        self._host = host
        self._headless = headless
        self._declined: deque[str] = deque(maxlen=8)  # by branch
        self._resumed = False  # it was held for its players before any rival was known

    def show(self, rival: Other | None) -> None:
        """The smaller side pauses, so that the two do not drift further apart."""
        host, table = self._host, self._host.table
        if not table.rival:
            self._resumed = table.held
        if not (rival or table.rival):
            return
        guests = (seat for seat in table.seats if not seat.bot and seat.key != table.host_key)
        held = self._resumed and not any(seat.presence is Presence.HERE for seat in guests)
        if not rival:
            host.show_rival(None, held=held)
            return
        declined = rival.branch in self._declined
        over = bool(host.log and host.log.game.is_over)
        pauses = is_smaller(host.side(), rival.side) and not (declined or over)
        shown = replace(rival.as_rival(), anyone_may_go=self._headless, declined=declined)
        host.show_rival(shown, held=held or pauses)

    def decline(self) -> None:
        self._resumed = False
        if rival := self._host.table.rival:
            self._declined.append(rival.branch)
