"""Discovery's two datagrams: the query, and a table's answer."""

from dataclasses import dataclass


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
