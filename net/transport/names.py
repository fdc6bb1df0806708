"""From a machine's name to its IP addresses."""

import asyncio
import socket
import time

from ..loop import in_thread
from ..protocol.address import is_ip
from ..protocol.failures import Cause, Failure

_SLOWLY = 2.5  # seconds: a failure that takes this long comes of lost packets

# Seconds to wait for the other family, once this one has answered. They are asked apart since
# macOS can wait 5 s for an IPv6 answer to a `.local` name.
_HEAD_START = {socket.AF_INET: 0.1, socket.AF_INET6: 2.0}


async def resolve(host: str, patience: float | None) -> list[str]:
    """A name's IP addresses, IPv4 first. Raises `Failure` (UNKNOWN_HOST)."""
    if is_ip(host):
        # What a server is bound to, typed back as its address.
        return [{"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)]
    ips: list[str] = []
    families = {asyncio.create_task(_look_up(host, family)): family for family in _HEAD_START}
    pending, began = set(families), time.monotonic()
    try:
        while pending:
            left = None if patience is None else began + patience - time.monotonic()
            done, pending = await asyncio.wait(
                pending, timeout=left, return_when=asyncio.FIRST_COMPLETED
            )
            if not done:
                break
            for task in done:
                if found := task.result():
                    ips += found
                    began, patience = time.monotonic(), _HEAD_START[families[task]]
    finally:
        for task in pending:
            task.cancel()
    if not ips:
        raise Failure(Cause.UNKNOWN_HOST, address=host)
    return sorted(dict.fromkeys(ips), key=lambda ip: ":" in ip)[:8]


async def _look_up(host: str, family: int) -> list[str]:
    while True:
        began = time.monotonic()
        try:
            found = await in_thread(lambda: socket.getaddrinfo(host, 0, family, socket.SOCK_STREAM))
            return [str(address[0]) for *_, address in found]
        except (OSError, UnicodeError) as error:
            # "Try again" comes slowly when packets were lost, and at once with no one to ask.
            try_again = isinstance(error, socket.gaierror) and error.errno == socket.EAI_AGAIN
            if not try_again or time.monotonic() - began < _SLOWLY:
                return []
