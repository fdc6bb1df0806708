"""Tables and friends for the screen to meet: real sessions, on this machine only."""

import asyncio
import contextlib
from pathlib import Path

from driving import PATIENCE

from istanbul.core import Bot
from istanbul.core.record import parse_record
from istanbul.net.io import openers
from istanbul.net.io.bots import play_seat
from istanbul.net.table import Options

EXAMPLE = parse_record((Path(__file__).parents[1] / "data/games/example.txt").read_bytes())
IN_ORDER = Options(seats=3, shuffle=False, pace=0)


class Company(contextlib.AsyncExitStack):
    """Closes, on leaving, every session that it opened."""

    async def host(self, name="Hana", options=IN_ORDER, **more):
        return self._keep(await openers.open_host(name, options, bind="127.0.0.1", **more))

    async def join(self, host, name="Bob", **more):
        return self._keep(await openers.join(host.addresses[0], name, **more))

    async def watch(self, host, name="Wes"):
        return self._keep(await openers.watch(host.addresses[0], name))

    async def local(self, record=EXAMPLE, events=None, people=("Ada",), level="easy"):
        """A game against bots that has followed a record so far, by default to its end."""
        options = Options(record.players, record.layout, record.encounters, shuffle=False, pace=0)
        bots = [level] * (record.players - len(people))
        script = openers.Script(opening=record.events[:events])
        return self._keep(await openers.open_local(people, bots, options, script=script, seed=1))

    def _keep(self, session):
        self.push_async_callback(session.close)
        return session


def typed(text):
    """The keys that type this text."""
    return ["space" if character == " " else character for character in str(text)]


def names_at(session):
    return [seat.name for seat in session.table.seats]


async def play_out(*sessions):
    """Lets a bot play the seats of each of these sessions until the game is over."""
    async with asyncio.timeout(PATIENCE):
        await asyncio.gather(*(play_seat(session, Bot("easy", seed=1)) for session in sessions))
