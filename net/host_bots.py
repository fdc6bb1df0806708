"""The host's own bots and stand-ins."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from random import Random

from ..core import Bot, Game, Move
from ..core.bots.player import Player
from ..core.bots.search.pool import spare_threads
from .bot_turn import RETRY, Pacing, take_turn
from .loop import Until, either
from .machine import lobby
from .machine.host import Host
from .machine.node import Node
from .protocol.failures import UNPLAYABLE, Cause, Failure
from .protocol.table import STAND_IN_LEVEL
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
        self,
        node: Node,
        new_bot: BotFactory,
        programs: Mapping[str, Player],
        until: Until,
        notify: Callable[[], None],
    ) -> None:
        """`programs` are the user's own bots, by the names that their seats have as `hosted`."""
        self._node = node
        self._new_bot = new_bot
        self._programs = programs
        self._until = until
        self._notify = notify
        self._bots: dict[tuple[int, str], Player] = {}
        self._stuck: Failure | None = None  # why the bot to move cannot
        self._troubles: dict[tuple[int, int], Failure] = {}  # of programs, by game and seat
        self._pacing = Pacing(
            until,
            lambda: node.host.table.options.pace if node.host else 0,
            lambda: bool(node.host and node.host.table.paused),
        )

    @property
    def failure(self) -> Failure | None:
        """Why the bot to move cannot, or else the latest reason that a program does not play."""
        host = self._node.host
        if self._stuck or not (host and self._troubles):
            return self._stuck
        table = host.table
        troubles = reversed(self._troubles.items())
        current = (
            why for (game, n), why in troubles if game == table.game and table.seats[n].hosted
        )
        return next(current, None)

    async def run(self) -> None:
        node = self._node
        while True:
            await self._until(lambda: node.host and node.host.bot_to_move())
            assert node.host
            await self._move(node.host)

    async def _move(self, host: Host) -> None:
        assert host.log
        seat, level = host.log.game.seat, host.bot_to_move()
        program = _program_to_move(host)

        def position() -> Game | None:
            is_due = self._node.host is host and host.bot_to_move() == level
            is_due = is_due and _program_to_move(host) == program
            return host.log.game if is_due and host.log else None

        if program:
            await self._ask_program(host, seat, position)
            return
        if (seat, level) not in self._bots:
            self._bots[seat, level] = self._new_bot(level)
        try:
            await take_turn(self._bots[seat, level], self._pacing, position, self._play)
        except Failure as failure:
            self._stuck, stuck_at = failure, position()
            self._notify()
            await self._until(lambda: not stuck_at or position() is not stuck_at)
            self._stuck = None

    async def _ask_program(
        self, host: Host, seat: int, position: Callable[[], Game | None]
    ) -> None:
        """One that fails has a stand-in at once. One that hangs is left once it has one."""
        sitter, turn = host.table.seats[seat], (host.table.game, seat)

        def note(failure: Failure) -> None:
            failure.bot = sitter.name
            self._troubles[turn] = failure
            self._notify()

        async def play() -> None:
            if sitter.hosted not in self._programs:
                raise Failure(Cause.BOT_MISSING)
            await take_turn(self._programs[sitter.hosted], self._pacing, position, self._play, note)
            self._troubles.pop(turn, None)

        self._troubles.pop(turn, None)
        try:
            await either(play(), self._until(lambda: not position()))
        except Failure as failure:
            note(failure)
            try:
                with self._node.as_host(time.monotonic()) as hosting:
                    hosting.change(lobby.stand_in(hosting.table, seat, STAND_IN_LEVEL))
            except Failure:  # the disk is full, or the table has gone elsewhere
                await asyncio.sleep(RETRY)
        self._notify()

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


def _program_to_move(host: Host) -> str:
    seat = host.table.seats[host.log.game.seat] if host.log else None
    return seat.hosted if seat and not seat.stand_in else ""
