"""What anyone at a table may ask around the turns. Each command is sent, or raises `Failure`."""

import contextlib
import time
from collections.abc import Callable

from .machine import take_back
from .machine.node import Node
from .machine.steward import can_be_nudged
from .protocol.failures import Cause, Failure
from .protocol.messages import Answer, Away, Courtesy, Hint, Nudge, TakeBack
from .protocol.table import Asking


class Manners:
    def __init__(self, node: Node, notify: Callable[[], None]) -> None:
        self._node, self._peer, self._notify = node, node.peer, notify

    @property
    def are_known(self) -> bool:
        """To the host, which refuses them all if it is on the first release."""
        return not self._peer.host_is_first_release

    @property
    def nudgeable(self) -> int | None:
        """The seat to move, if it is another person's and they are free to play."""
        table, log = self._peer.table, self._peer.log
        if not (table and log) or log.game.is_over or log.game.seat in self._peer.seats:
            return None
        return log.game.seat if can_be_nudged(table, log.game.seat) else None

    def take_backs(self) -> list[Asking]:
        """What this terminal could ask for, the least first. Raises `Failure` with why nothing."""
        table, log = self._peer.table, self._peer.log
        if not (table and log):
            raise Failure(Cause.NOT_NOW)
        if not self.are_known:
            raise Failure(Cause.HOST_TOO_OLD)
        # Of several people at one keyboard, whoever played last.
        deciders = take_back.deciders(log, table.inherited)
        played = (seat for seat in reversed(deciders) if seat in self._peer.seats)
        seat = next(played, None)
        if seat is None:
            raise Failure(Cause.NOTHING_TO_TAKE_BACK)
        least, *further = take_back.points(log, seat, table.inherited)
        offers = [take_back.asking(table, log, seat, least)]
        with contextlib.suppress(Failure):
            offers += [take_back.asking(table, log, seat, at) for at in further]
        return offers

    def take_back(self, seat: int, at: int) -> None:
        """Done as soon as the others agree, which bots do at once."""
        assert self._peer.table
        self._send(TakeBack(self._peer.table.branch.id, seat, at))

    def answer(self, agrees: bool) -> None:
        """To `table.asking`. Whoever asked withdraws it by not agreeing."""
        table = self._peer.table
        if not (table and table.asking):
            raise Failure(Cause.NOT_NOW)
        self._send(Answer(table.asking.id, agrees))

    def step_away(self, seat: int, level: str) -> None:
        """A bot plays that seat until `Session.reclaim`."""
        self._send(Away(seat, level))

    def nudge(self) -> None:
        self._send(Nudge())

    def admit_hint(self) -> None:
        self._send(Hint())

    def _send(self, request: Courtesy) -> None:
        self._node.request(request, time.monotonic())
        self._notify()
