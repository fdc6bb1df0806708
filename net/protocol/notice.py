"""Discovery's two datagrams: the query, and a table's answer.

Both are read whatever their version, so that a table of another release is still listed.
"""

from dataclasses import dataclass, replace

from .address import is_ip
from .codec import by_name, pack, read, unpack_map
from .failures import Cause, Failure
from .limits import MAX_GAME_EVENTS, MAX_SEATS
from .text import clean, clean_name

DISCOVERY_PORT = 14529
MAX_DATAGRAM = 1024
_QUERY_SIZE = 320  # no smaller than an answer, so that a forged sender gains nothing


@dataclass(frozen=True, slots=True)
class Query:
    padding: str = " " * _QUERY_SIZE


@dataclass(frozen=True, slots=True)
class Notice:
    table: str  # its id
    host_name: str
    port: int
    seats: int
    free_seats: int
    round: int  # 0 in the lobby
    over: bool
    password: bool
    version: int  # of the protocol that it speaks
    ip: str = ""  # the one that it is bound to; empty for any, so that the sender's will do
    life: str = ""  # tells two hosts of one table apart


QUERY = pack(Query())


def parse_query(datagram: bytes) -> Query:
    """Raises `Failure` (MALFORMED)."""
    if len(datagram) < _QUERY_SIZE:
        raise Failure(Cause.MALFORMED)
    return read(unpack_map(datagram, MAX_DATAGRAM), by_name(Query))


def parse_notice(datagram: bytes) -> Notice:
    """Raises `Failure` (MALFORMED)."""
    notice = read(unpack_map(datagram, MAX_DATAGRAM), by_name(Notice))
    if not (
        0 < notice.port < 65536
        and notice.free_seats <= notice.seats <= MAX_SEATS
        and notice.round <= MAX_GAME_EVENTS
        and (not notice.ip or is_ip(notice.ip))
    ):
        raise Failure(Cause.MALFORMED)
    table, life = clean(notice.table, 32), clean(notice.life, 32)
    return replace(notice, table=table, life=life, host_name=clean_name(notice.host_name))
