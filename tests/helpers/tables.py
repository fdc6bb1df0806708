"""Tables and friends for the screen to meet: real sessions, on this machine only."""

import asyncio
import contextlib
from pathlib import Path

from istanbul.core import Bot
from istanbul.core.record import parse_record
from istanbul.net.guest_bot import play_seat
from istanbul.net.script import Script
from tests.helpers.pilot import PATIENCE
from tests.helpers.sessions import hosting, join, local_game, watch

EXAMPLE = parse_record((Path(__file__).parents[1] / "data/games/example.txt").read_bytes())


class Tables(contextlib.AsyncExitStack):
    """Closes, on leaving, every session that it opened."""

    async def host(self, name="Hana", seats=3, port=None, **more):
        return self._keep(await hosting(seats, name, port=port, **more))

    async def join(self, host, name="Bob", **more):
        return self._keep(await join(host.addresses[0], name, **more))

    async def watch(self, host, name="Wes"):
        return self._keep(await watch(host.addresses[0], name))

    async def local(self, record=EXAMPLE, events=None, people=("Ada",), level="easy"):
        """A game against bots that has followed a record so far, by default to its end."""
        bots, script = [level] * (record.players - len(people)), Script(record.events[:events])
        rules = {"layout": record.layout, "encounters": record.encounters}
        return self._keep(await local_game(people, bots, script=script, seed=1, **rules))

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
