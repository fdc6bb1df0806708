"""Listening TCP sockets of our own, as opposed to ZeroMQ's."""

import errno
import socket
from collections.abc import Iterable

from ..protocol.failures import Cause, Failure
from ..protocol.text import clean


def bound_socket(ip: str, ports: Iterable[int], *, both_families: bool = False) -> socket.socket:
    """On the first free one of `ports`, where 0 is any. Raises `Failure`.

    No `ip` means every IPv4 address, and with `both_families` every IPv6 one too.
    """
    both = both_families and not ip and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in ip else socket.AF_INET
    for port in ports:
        try:
            return socket.create_server((ip, port), family=family, dualstack_ipv6=both)
        except OSError as error:
            words = (error.strerror or "").partition(" (")[0]
            failure = cannot_bind(ip, port, words, busy=error.errno == errno.EADDRINUSE)
    raise failure


def cannot_bind(ip: str, port: int, detail: str, *, busy: bool) -> Failure:
    cause = Cause.PORT_BUSY if busy else Cause.CANNOT_LISTEN
    return Failure(cause, address=ip or "*", port=port, detail=clean(detail))
