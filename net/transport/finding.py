"""A node's part in discovery: what its table says of itself, and the search for a lost game."""

import asyncio

from ..loop import Until
from ..machine.node import Node
from ..machine.status import Status
from ..protocol.codec import VERSION
from ..protocol.notice import Notice
from .discovery import find_tables

_SEARCH = 1.5  # seconds
_LEISURE = 15.0  # between searches by a table that is playing on without someone


def notice_of(node: Node) -> Notice | None:
    if not node.host:
        return None
    table, game, role = node.host.table, node.host.log and node.host.log.game, node.journal.role
    return Notice(
        table.id,
        table.host_name,
        role.port,
        seats=len(table.seats) + table.free_seats,
        free_seats=table.free_seats,
        round=game.round if game else 0,
        over=bool(game and game.is_over),
        password=bool(role.secret),
        version=VERSION,
        ip=role.ip,
    )


async def search_while_lost(node: Node, until: Until) -> None:
    """Finds a table whose port or address has changed, as a laptop's may in its sleep."""
    peer = node.peer
    while True:
        await until(lambda: node.is_searching and peer.status is not Status.RECONNECTING)
        assert peer.table
        tables = await find_tables(_SEARCH, lan=peer.table.lan)
        node.candidates = {found.address for found in tables if found.notice.table == peer.table.id}
        if node.host and not node.host.table.held:
            await asyncio.sleep(_LEISURE)
