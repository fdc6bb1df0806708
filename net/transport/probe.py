"""First contact with a typed address: finds the table there, or exactly why not."""

import asyncio
import contextlib
import errno
import itertools
import os
import time

import zmq

from ..protocol.address import Address
from ..protocol.codec import pack
from ..protocol.failures import Cause, Failure
from ..protocol.limits import HANDSHAKE
from ..protocol.messages import About, Ask, parse_reply
from ..storage.keys import Key, table_key, throwaway_key
from .channel import Dialer, Socket, Stage
from .names import resolve
from .permission import is_denial

GRACE = 3.5  # seconds: a host that is still starting gets this long

# A host closes a slow handshake just as it does one with the wrong key, and the least patient
# release does so after 3 s. Only what comes sooner than that says anything.
_AT_ONCE = 2.5
_REJECTIONS = 3
_UNSENT = 0.5  # an error that comes sooner is this machine's own
_PAUSE = 0.25  # between attempts, and as much again for each that is under way
_LOOK = 4.0  # for one look at a greeting
_LOOK_AGAIN = 2.0  # after one that showed a table

# Not EHOSTUNREACH or EHOSTDOWN, which are what a few lost ARP packets look like.
_NO_WAY = (errno.ENETUNREACH, errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, errno.EINVAL)

# ZMTP 3.1: a signature, the version, the mechanism, and padding. ZeroMQ ignores the blank line in
# that, without which a web server would wait in silence for the rest of its request.
_GREETING = b"\xff" + bytes(8) + b"\x7f\x03\x01" + b"CURVE".ljust(48, b"\0") + b"\r\n\r\n"
_TELLING = (0, *range(12, 18))  # the bytes that every table's greeting shares with it


async def probe(typed: Address, secret: str, patience: float | None) -> tuple[Address, About]:
    """Returns the IP address that answered, and its answer.

    Raises `Failure` as soon as a cause is known, or after `patience` seconds of silence.
    """
    began = time.monotonic()
    table = table_key(secret)
    context: zmq.Context[Socket] = zmq.Context()
    contacts = []
    try:
        ips = await resolve(typed.host, patience)
        for ip in ips:
            contact = _Contact(context, Address(ip, typed.port), table, began + GRACE)
            contacts.append(asyncio.create_task(contact.make()))
        left = None if patience is None else began + patience - time.monotonic()
        return await _first_table(contacts, left)
    except Failure as failure:
        if failure.cause is Cause.WRONG_PASSWORD and not secret:
            raise Failure(Cause.PASSWORD_NEEDED, address=str(typed)) from None
        failure.address = str(typed)
        raise
    finally:
        for task in contacts:
            task.cancel()
        await asyncio.gather(*contacts, return_exceptions=True)
        context.term()


async def _first_table(
    contacts: list[asyncio.Task[tuple[Address, About]]], patience: float | None
) -> tuple[Address, About]:
    """Only a table speaks for all of a name's addresses: anything else leaves the rest to try."""
    failure = Failure(Cause.NOBODY_THERE)
    with contextlib.suppress(TimeoutError):
        for contact in asyncio.as_completed(contacts, timeout=patience):
            try:
                return await contact
            except Failure as found:
                if found.cause not in (Cause.NOBODY_THERE, Cause.NOT_A_TABLE, Cause.LAN_DENIED):
                    raise
                if found.cause is not Cause.NOBODY_THERE:
                    failure = found
    raise failure


class _Contact:
    """Asks one IP address, over as many connections as it takes.

    ZeroMQ reports a wrong key and a web server alike, and does not say why it cannot connect, so
    a plain connection beside them looks at what is there.
    """

    def __init__(
        self, context: zmq.Context[Socket], address: Address, table: Key, grace_ends: float
    ) -> None:
        self._context, self._address, self._table = context, address, table
        self._grace_ends = grace_ends
        self._outcome: asyncio.Future[bytes | Cause] = asyncio.get_running_loop().create_future()
        self._dialers: list[Dialer] = []
        self._hurry = asyncio.Event()
        self._greets_as_a_table = False
        self._rejections: list[tuple[float, float]] = []  # when each began and ended

    async def make(self) -> tuple[Address, About]:
        try:
            async with asyncio.TaskGroup() as group:
                tasks = group.create_task(self._keep_asking()), group.create_task(self._watch())
                outcome = await self._outcome
                for task in tasks:
                    task.cancel()
        finally:
            for dialer in self._dialers:
                dialer.close()
        if isinstance(outcome, Cause):
            denied = outcome is Cause.LAN_DENIED
            raise Failure(outcome, detail=os.strerror(errno.EHOSTUNREACH) if denied else "")
        return self._address, _about(outcome)

    def _conclude(self, outcome: bytes | Cause) -> None:
        if not self._outcome.done():
            self._outcome.set_result(outcome)

    async def _keep_asking(self) -> None:
        while not self._outcome.done():
            self._ask()
            self._hurry.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_PAUSE * (1 + len(self._dialers))):
                    await self._hurry.wait()
            for dialer in list(self._dialers):
                if time.monotonic() - dialer.began > 2 * HANDSHAKE:
                    self._drop(dialer)

    def _ask(self) -> None:
        dialer = Dialer(self._context, self._address, throwaway_key(), self._table, self._conclude)
        dialer.on_break = lambda reached: self._broke(dialer, reached)
        self._dialers.append(dialer)
        dialer.send(pack(Ask()))

    def _drop(self, dialer: Dialer) -> None:
        self._dialers.remove(dialer)
        dialer.close()

    def _broke(self, dialer: Dialer, reached: Stage) -> None:
        self._drop(dialer)
        now = time.monotonic()
        if reached is Stage.OPEN:
            self._rejections.clear()
        elif reached is Stage.SHAKING_HANDS and now - dialer.began < _AT_ONCE:
            self._rejections.append((dialer.began, now))
            if len(self._rejections) < _REJECTIONS:
                self._hurry.set()
            self._judge_the_key()

    def _judge_the_key(self) -> None:
        if not self._greets_as_a_table or len(self._rejections) < _REJECTIONS:
            return
        # A host that is killed breaks all that are under way; a wrong key breaks later ones too.
        (_, first_ended), (last_began, _) = self._rejections[0], self._rejections[-1]
        if last_began >= first_ended and all(d.stage is not Stage.OPEN for d in self._dialers):
            self._conclude(Cause.WRONG_PASSWORD)

    async def _watch(self) -> None:
        hang_ups = 0  # in a row: one may be a host that was killed
        denials = 0  # from the first look on: lost packets are slow to give the same error
        for looks in itertools.count(1):
            if self._outcome.done():
                return
            await asyncio.sleep(_PAUSE)
            began = time.monotonic()
            try:
                async with asyncio.timeout(_LOOK):
                    is_table = await _greets_as_a_table(self._address)
            except (EOFError, ConnectionResetError, ConnectionAbortedError, BrokenPipeError):
                hang_ups += time.monotonic() - began < _AT_ONCE
                if hang_ups > 1:
                    self._conclude(Cause.NOT_A_TABLE)
            except OSError as error:
                denials += is_denial(error) and time.monotonic() - began < _UNSENT
                if denials == looks and time.monotonic() > self._grace_ends:
                    self._conclude(Cause.LAN_DENIED)
                if isinstance(error, ConnectionRefusedError) or error.errno in _NO_WAY:
                    hang_ups, self._greets_as_a_table = 0, False
                    self._rejections.clear()
                    if time.monotonic() > self._grace_ends:
                        self._conclude(Cause.NOBODY_THERE)
            else:
                hang_ups, self._greets_as_a_table = 0, is_table
                if not is_table:
                    self._conclude(Cause.NOT_A_TABLE)
                self._judge_the_key()
                await asyncio.sleep(_LOOK_AGAIN)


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


async def _greets_as_a_table(address: Address) -> bool:
    """Raises `OSError`, or `EOFError` if the connection is closed before that is clear."""
    reader, writer = await asyncio.open_connection(*address)
    try:
        writer.write(_GREETING)
        for index in range(_TELLING[-1] + 1):
            [byte] = await reader.readexactly(1)
            if index in _TELLING and byte != _GREETING[index]:
                return False
        return True
    finally:
        writer.close()
