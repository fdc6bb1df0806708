"""Finds the tables on the local network. $ISTANBUL_DISCOVERY may be `loopback` or `off`."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from ..address import Address
from ..notice import Notice


@dataclass(frozen=True)
class Found:
    address: Address
    notice: Notice


def discovery_is_off() -> bool:
    raise NotImplementedError


async def browse() -> AsyncIterator[list[Found]]:
    """Yields the tables after a moment, even if none, then at each change. Cancel it to stop."""
    raise NotImplementedError
    yield []


async def find_tables(seconds: float = 0.7) -> list[Found]:
    raise NotImplementedError
