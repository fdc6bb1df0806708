"""A node's part in discovery: what its table says of itself, and the search for its game."""

import asyncio
import contextlib
import time

from ..loop import Until
from ..machine.node import Node
from ..protocol.address import Address
from ..protocol.codec import VERSION
from ..protocol.notice import Notice
from .discovery import find_tables

_SEARCH = 1.5  # seconds
_LEISURE = 15.0  # between searches by a table at which everyone is present
_REMEMBERED = 45.0  # since broadcasts are often lost
_MOST = 8


def notice_of(node: Node) -> Notice | None:
    """A takeover is found too, while it waits for its players."""
    if not (hosted := node.hosted()):
        return None
    (side, table, log), (ip, port) = hosted, node.listening
    return Notice(
        table.id,
        side.name,
        port,
        seats=len(table.seats) + table.free_seats,
        free_seats=table.free_seats,
        round=side.round,
        over=bool(log and log.game.is_over),
        password=bool(node.journal.role.secret),
        version=VERSION,
        ip=ip,
        life=side.life,
    )


async def search_for_game(node: Node, until: Until) -> None:
    """Finds this game wherever else it is: on a new address, or in a copy of its save."""
    heard: dict[Address, float] = {}
    while True:
        await until(lambda: node.needs_discovery)
        assert node.peer.table
        table = node.peer.table
        tables, now = await find_tables(_SEARCH, lan=table.lan), time.monotonic()
        hosted = node.hosted()
        for address, notice in tables:
            if notice.table == table.id and not (hosted and notice.life == hosted.side.life):
                heard[address] = now
        latest = sorted(heard, key=heard.__getitem__)[-_MOST:]
        heard = {each: heard[each] for each in latest if now - heard[each] < _REMEMBERED}
        node.candidates = set(heard)
        if node.host and not node.host.table.held:
            await asyncio.sleep(_SEARCH)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LEISURE):
                    await until(lambda: not (node.host and node.host.table.is_complete))
