"""Who is let in to a table that has a password, and how long a wrong try makes them wait."""

import asyncio
import hmac
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from ...net.loop import in_thread
from ...net.storage.keys import table_secret
from .limits import FIRST_DELAY, LONGEST_DELAY, MAX_TRIES_WAITING

_FORGIVEN = 10 * 60  # seconds after an address's last wrong try


@dataclass
class _Caller:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    delay: float = 0
    wrong_at: float = 0


class TooManyTries(Exception):
    """That address has as many waiting as it may."""


class Gate:
    """An address's tries are judged one at a time, so making many at once gains nothing."""

    def __init__(self, secret: str, invitation: Callable[[], str]) -> None:
        self._secret, self._invitation = secret, invitation
        self._callers: dict[str, _Caller] = {}

    @property
    def is_guarded(self) -> bool:
        return bool(self._secret)

    async def admits(self, ip: str, word: str, *, password: bool = False) -> bool:
        """Whether that is the invitation, or the `password` if allowed. Raises `TooManyTries`."""
        return await self.judge(ip, partial(self._is_right, word, password))

    async def judge(self, ip: str, is_right: Callable[[], Awaitable[bool]]) -> bool:
        """One try at any secret, when that address's turn comes. Raises `TooManyTries`."""
        now = time.monotonic()
        self._callers = {
            address: caller
            for address, caller in self._callers.items()
            if caller.waiting or now - caller.wrong_at < _FORGIVEN
        }
        caller = self._callers.setdefault(ip, _Caller())
        if caller.waiting >= MAX_TRIES_WAITING:
            raise TooManyTries
        caller.waiting += 1
        try:
            async with caller.turn:
                await asyncio.sleep(caller.wrong_at + caller.delay - time.monotonic())
                right = False
                try:
                    right = await is_right()
                finally:  # hanging up before the answer spares nobody the wait
                    if not right:
                        caller.delay = min(2 * caller.delay or FIRST_DELAY, LONGEST_DELAY)
                        caller.wrong_at = time.monotonic()
                return right
        finally:
            caller.waiting -= 1

    async def _is_right(self, word: str, may_be_password: bool) -> bool:
        if hmac.compare_digest(ascii(word.strip().lower()), ascii(self._invitation())):
            return True
        if not may_be_password:
            return False
        return hmac.compare_digest(await in_thread(partial(table_secret, word)), self._secret)
