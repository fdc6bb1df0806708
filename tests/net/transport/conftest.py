import asyncio
import contextlib

import pytest

from istanbul.net.protocol.address import Address
from tests.helpers.sessions import LOOPBACK


class Link:
    """One connection through a relay. Nothing crosses it until it is released."""

    def __init__(self, writer):
        self._writer = writer
        self._flowing = asyncio.Event()
        self.release, self.hold = self._flowing.set, self._flowing.clear
        self.hung_up = False  # by the caller

    def cut(self):
        self._writer.close()

    async def carry(self, reader, writer, from_caller=False):
        pending = asyncio.Queue()

        async def take():
            with contextlib.suppress(ConnectionError):
                while data := await reader.read(65536):
                    pending.put_nowait(data)
            self.hung_up |= from_caller
            pending.put_nowait(b"")

        async def give():
            while await self._flowing.wait() and (data := await pending.get()):
                await self._flowing.wait()
                writer.write(data)
            writer.close()

        await asyncio.gather(take(), give())


@contextlib.asynccontextmanager
async def serving(handle):
    tasks, writers = [], []

    def accept(reader, writer):
        writers.append(writer)
        tasks.append(asyncio.create_task(handle(reader, writer)))

    server = await asyncio.start_server(accept, LOOPBACK, 0)
    try:
        yield Address(*server.sockets[0].getsockname())
    finally:
        server.close()
        for writer in writers:
            writer.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


@contextlib.asynccontextmanager
async def relaying(target):
    links = []

    async def handle(reader, writer):
        links.append(link := Link(writer))
        back, onward = await asyncio.open_connection(*target)
        with contextlib.closing(onward):
            await asyncio.gather(link.carry(reader, onward, True), link.carry(back, writer))

    async with serving(handle) as address:
        yield address, links


@pytest.fixture
def server():
    return serving


@pytest.fixture
def relay():
    return relaying
