"""A way to one address that outlasts lost packets.

TCP doubles its wait at each loss in a row, so on bad Wi-Fi some connections stall for many seconds
while a new one would get through. Starting again throws away those that were nearly there. So
attempts overlap, and the first to be answered stays.
"""

import time
from collections.abc import Callable

import zmq

from ..protocol.address import Address
from ..protocol.limits import IDLE, MAX_REQUEST
from ..storage.keys import Key
from .channel import CONNECT, Dialer, Socket, Stage

MAX_ATTEMPTS = 6  # at one for each REDIAL, each has the whole of HANDSHAKE


class Call:
    def __init__(
        self,
        context: zmq.Context[Socket],
        address: Address,
        own: Callable[[], Key],
        table: Key,
        received: Callable[[bytes], None],
    ) -> None:
        """`own` gives the key for each attempt."""
        self.address = address
        self._context, self._own, self._table, self._received = context, own, table, received
        self._attempts: list[Dialer] = []  # oldest first
        # One that was given a long message, and when. It may lose to an attempt that has had only
        # a short one to carry, and is then left to finish.
        self._laden: tuple[Dialer, float] | None = None
        self._heard = self._tried = time.monotonic()
        self._add()

    @property
    def waited(self) -> float:
        """Since the last answer or the last attempt."""
        return time.monotonic() - max(self._heard, self._tried)

    def try_again(self) -> None:
        now = time.monotonic()
        for attempt in list(self._attempts):
            # Nothing is lost with these, and an address where nobody listens then costs only one.
            if attempt.stage is Stage.CALLING and now - attempt.began >= CONNECT:
                self._drop(attempt)
        if len(self._attempts) >= MAX_ATTEMPTS:
            # The oldest open one may be most of the way through a whole game.
            spared = next((a for a in self._attempts if a.stage is Stage.OPEN), None)
            if spared and now - max(spared.began, self._heard) > IDLE:
                spared = None
            self._drop(next(attempt for attempt in self._attempts if attempt is not spared))
        self._add()

    def send(self, message: bytes) -> None:
        for attempt in self._attempts:
            attempt.send(message)
        finishing = self._laden and self._laden[0] not in self._attempts
        if len(message) > MAX_REQUEST and not finishing:
            self._laden = self._attempts[0], time.monotonic()

    def tick(self) -> None:
        if self._laden and time.monotonic() - self._laden[1] > IDLE:
            self._unload()

    def close(self, *, linger: bool = False) -> None:
        self._unload()
        while self._attempts:
            self._attempts.pop().close(linger=linger)

    def _add(self) -> None:
        def received(message: bytes) -> None:
            self._answered(attempt, message)

        attempt = Dialer(self._context, self.address, self._own(), self._table, received)
        self._attempts.append(attempt)
        self._tried = attempt.began

    def _answered(self, attempt: Dialer, message: bytes) -> None:
        if attempt in self._attempts:
            self._heard = time.monotonic()
            for other in [other for other in self._attempts if other is not attempt]:
                self._drop(other)
        self._received(message)

    def _drop(self, attempt: Dialer) -> None:
        self._attempts.remove(attempt)
        if not (self._laden and self._laden[0] is attempt):
            attempt.close()

    def _unload(self) -> None:
        if self._laden and self._laden[0] not in self._attempts:
            self._laden[0].close()
        self._laden = None
