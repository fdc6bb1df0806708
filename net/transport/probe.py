"""First contact with a typed address: finds the table there, or exactly why not."""

import asyncio
import contextlib
import socket

import zmq

from ..loop import in_thread
from ..protocol.address import Address, is_ip
from ..protocol.codec import pack
from ..protocol.failures import Cause, Failure
from ..protocol.messages import About, Ask, parse_reply
from ..storage.keys import Key, table_key, throwaway_key
from .channel import Channel, Dialer, Socket, monitor_of

PATIENCE = 3.5  # seconds: a host that is still starting gets this long
_LEAST_PATIENCE = 1.0  # after a name that was slow to resolve
_DIAGNOSIS = 0.7

_HANDSHAKE_FAILED = zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL | zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL
# ZMTP 3.1: a signature, the version, the mechanism, and padding.
_GREETING = b"\xff" + bytes(8) + b"\x7f\x03\x01" + b"CURVE".ljust(52, b"\0")


async def probe(typed: Address, secret: str, patience: float | None) -> tuple[Address, About]:
    """Returns the IP address that answered, and its answer. Raises `Failure` within 6 seconds."""
    clock = asyncio.get_running_loop().time
    began = clock()
    table = table_key(secret)
    context: zmq.Context[Socket] = zmq.Context()
    attempts = []
    try:
        ips = await resolve(typed.host)
        deadline = max(began + PATIENCE, clock() + _LEAST_PATIENCE)
        for ip in ips:
            address = Address(ip, typed.port)
            attempts.append(asyncio.create_task(_ask(context, address, table, deadline)))
        failure = Failure(Cause.NOBODY_THERE)
        for attempt in asyncio.as_completed(attempts):
            try:
                return await attempt
            except Failure as found:
                failure = failure if found.cause is Cause.NOBODY_THERE else found
                if found.cause not in (Cause.NOBODY_THERE, Cause.NOT_A_TABLE):
                    break
        if failure.cause is Cause.WRONG_PASSWORD and not secret:
            failure = Failure(Cause.PASSWORD_NEEDED)
        raise failure
    except Failure as failure:
        failure.address = str(typed)
        raise
    finally:
        for task in attempts:
            task.cancel()
        await asyncio.gather(*attempts, return_exceptions=True)
        context.term()


async def resolve(host: str) -> list[str]:
    """A name's IP addresses, IPv4 first. Raises `Failure` (UNKNOWN_HOST)."""
    if is_ip(host):
        # What a server is bound to, typed back as its address.
        return [{"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)]
    try:
        async with asyncio.timeout(PATIENCE):
            found = await in_thread(lambda: socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise Failure(Cause.UNKNOWN_HOST, address=host) from None
    ips = dict.fromkeys(str(address[0]) for *_, address in found)
    return sorted(ips, key=lambda ip: ":" in ip)[:8]


async def _ask(
    context: zmq.Context[Socket], address: Address, table: Key, deadline: float
) -> tuple[Address, About]:
    news: asyncio.Queue[bytes | None] = asyncio.Queue()  # None for a failed handshake
    dialer = Dialer(context, address, throwaway_key(), table, news.put_nowait)
    dialer.socket.linger = 0
    monitor = monitor_of(dialer.socket, _HANDSHAKE_FAILED)

    def handshake_failed() -> None:
        monitor.recv_multipart()
        news.put_nowait(None)

    watcher = Channel(monitor, handshake_failed)
    failures = 0
    try:
        dialer.connect()
        # One failure may be a host that was killed or very busy; a wrong key fails every time.
        while failures < 3 and asyncio.get_running_loop().time() < deadline:
            dialer.send(pack(Ask()))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(0.25):
                    if (answer := await news.get()) is not None:
                        return address, _about(answer)
                    failures += 1
    finally:
        dialer.socket.disable_monitor()
        watcher.close()
        dialer.close()
    raise Failure(await _diagnose(address, rejected=failures > 1))


def _about(answer: bytes) -> About:
    try:
        about = parse_reply(answer)
    except Failure as failure:
        if failure.cause is Cause.WRONG_VERSION:
            raise
        about = None
    if not isinstance(about, About):
        raise Failure(Cause.NOT_A_TABLE)
    return about


async def _diagnose(address: Address, *, rejected: bool) -> Cause:
    """ZeroMQ reports a wrong key and a web server alike. Their greetings differ."""
    writer = None
    try:
        async with asyncio.timeout(_DIAGNOSIS):
            reader, writer = await asyncio.open_connection(*address)
            writer.write(_GREETING)
            greeting = await reader.readexactly(len(_GREETING))
    except (OSError, EOFError):
        return Cause.NOT_A_TABLE if writer else Cause.NOBODY_THERE
    finally:
        if writer:
            writer.close()
    if greeting[12:18] != _GREETING[12:18]:
        return Cause.NOT_A_TABLE
    return Cause.WRONG_PASSWORD if rejected else Cause.NOBODY_THERE
