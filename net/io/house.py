"""The host's own bots and stand-ins."""

import asyncio
from collections.abc import Callable, Sequence
from random import Random

from ...core import Bot, Game, Move
from ...core.bots.crew import spare_threads
from ..failures import Cause, Failure
from ..host import Host
from ..node import Node
from .script import Cues
from .thinking import Player, Tempo, Until, think

Hire = Callable[[str], Player]  # makes a bot of a level

_RETRY = 1.0  # seconds, after a move that could not be saved


def hiring(seed: int | None, cues: Sequence[Move | str] = ()) -> Hire:
    """Bots that play `cues` first, and otherwise think."""
    seeds, script = Random(seed), Cues(cues)
    return lambda level: _CuedBot(Bot(level, seeds.getrandbits(32), spare_threads()), script)


class _CuedBot:
    def __init__(self, bot: Bot, cues: Cues) -> None:
        self._bot, self._cues, self.stop = bot, cues, bot.stop

    def choose(self, view: Game) -> Move:
        return self._cues.next(view, self._bot.choose)


class House:
    def __init__(self, node: Node, hire: Hire, until: Until, changed: Callable[[], None]) -> None:
        self.failure: Failure | None = None  # why the bot to move cannot
        self._node = node
        self._hire = hire
        self._until = until
        self._changed = changed
        self._bots: dict[tuple[int, str], Player] = {}
        self._tempo = Tempo(
            until,
            lambda: node.host.table.options.pace if node.host else 0,
            lambda: bool(node.host and node.host.table.paused),
        )

    async def run(self) -> None:
        node = self._node
        while True:
            await self._until(lambda: node.host and node.host.bot_to_move())
            assert node.host
            await self._take_turn(node.host)

    async def _take_turn(self, host: Host) -> None:
        log, level = host.log, host.bot_to_move()
        assert log
        seat = log.game.seat

        def abandoned() -> bool:
            return self._node.host is not host or host.log is not log or host.bot_to_move() != level

        if (seat, level) not in self._bots:
            self._bots[seat, level] = self._hire(level)
        self._tempo.begin(log.game)
        try:
            moves = await think(self._bots[seat, level], log.game.seen_by(seat))
            while moves and await self._tempo.linger(moves, abandoned):
                if played := self._play(host, moves):
                    moves, log = moves[played:], host.log
                else:
                    await asyncio.sleep(_RETRY)
        except Failure as failure:
            self.failure = failure
            self._changed()
            await self._until(abandoned)
            self.failure = None

    def _play(self, host: Host, moves: list[Move]) -> int:
        """Returns how many of the moves were played: none if they could not be saved."""
        count = 1 if self._tempo.pace() else len(moves)
        try:
            host.play(moves[:count])
        except Failure as failure:
            if failure.cause in (Cause.ILLEGAL, Cause.GAME_TOO_LONG):
                raise
            count = 0
        self._changed()
        return count
