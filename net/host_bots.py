"""The host's own bots and stand-ins."""

import time
from collections.abc import Callable, Sequence
from random import Random

from ..core import Bot, Game, Move
from ..core.bots.player import Player
from ..core.bots.search.pool import spare_threads
from .bot_turn import Pacing, take_turn
from .loop import Until
from .machine.host import Host
from .machine.node import Node
from .protocol.failures import UNPLAYABLE, Failure
from .script import Cues

BotFactory = Callable[[str], Player]  # from a level


def bot_factory(seed: int | None, cues: Sequence[Move | str] = ()) -> BotFactory:
    """Of bots that play `cues` first, and otherwise think."""
    seeds, script = Random(seed), Cues(cues)
    return lambda level: _CuedBot(Bot(level, seeds.getrandbits(32), spare_threads()), script)


class _CuedBot:
    def __init__(self, bot: Bot, cues: Cues) -> None:
        self._bot, self._cues, self.stop = bot, cues, bot.stop

    def choose(self, view: Game) -> Move:
        return self._cues.next(view, self._bot.choose)


class HostBots:
    def __init__(
        self, node: Node, new_bot: BotFactory, until: Until, notify: Callable[[], None]
    ) -> None:
        self.failure: Failure | None = None  # why the bot to move cannot
        self._node = node
        self._new_bot = new_bot
        self._until = until
        self._notify = notify
        self._bots: dict[tuple[int, str], Player] = {}
        self._pacing = Pacing(
            until,
            lambda: node.host.table.options.pace if node.host else 0,
            lambda: bool(node.host and node.host.table.paused),
        )

    async def run(self) -> None:
        node = self._node
        while True:
            await self._until(lambda: node.host and node.host.bot_to_move())
            assert node.host
            await self._move(node.host)

    async def _move(self, host: Host) -> None:
        assert host.log
        seat, level = host.log.game.seat, host.bot_to_move()

        def position() -> Game | None:
            is_due = self._node.host is host and host.bot_to_move() == level
            return host.log.game if is_due and host.log else None

        if (seat, level) not in self._bots:
            self._bots[seat, level] = self._new_bot(level)
        try:
            await take_turn(self._bots[seat, level], self._pacing, position, self._play)
        except Failure as failure:
            self.failure, stuck_at = failure, position()
            self._notify()
            await self._until(lambda: not stuck_at or position() is not stuck_at)
            self.failure = None

    def _play(self, moves: list[Move]) -> int:
        moves = moves[:1] if self._pacing.pace() else moves
        try:
            with self._node.as_host(time.monotonic()) as host:
                host.play(moves)
        except Failure as failure:
            if failure.cause in UNPLAYABLE:
                raise
            return 0
        finally:
            self._notify()
        return len(moves)
