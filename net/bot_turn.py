"""A bot's turn: thought out off the event loop, then played at a pace that people can follow."""

import asyncio
import contextlib
from collections.abc import Callable
from time import monotonic

from ..core import Game, Move
from ..core.actions import is_final
from ..core.bots.player import BotChoseIllegally, BotRaised, Player, checked_choice
from .loop import Until, in_thread
from .protocol import limits
from .protocol.failures import Cause, Failure
from .protocol.text import clean

RETRY = 1.0  # seconds, after moves that could not be saved


class Pacing:
    """Spreads a turn's moves over `pace` seconds, thinking included."""

    def __init__(self, until: Until, pace: Callable[[], float], paused: Callable[[], bool]) -> None:
        self.pace = pace
        self._until = until
        self._paused = paused
        self._turn: tuple[int, int] | None = None
        self._began = 0.0

    def begin(self, game: Game) -> None:
        if self._turn != (game.round, game.seat):
            self._turn, self._began = (game.round, game.seat), monotonic()

    async def linger(self, moves: list[Move], abandoned: Callable[[], bool]) -> bool:
        """Waits for the moment to play the first of `moves`. False if they are no longer wanted."""
        # A turn that goes on after a roll or a draw keeps time for about two more moves.
        shares = len(moves) + (0 if moves[-1].verb == "end" else 2)
        pace = self.pace()
        delay = (self._began + pace - monotonic()) / shares
        if delay > 0:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(delay):
                    await self._until(lambda: abandoned() or self.pace() < pace)
        if self._paused():
            stopped = monotonic()
            await self._until(lambda: abandoned() or not self._paused())
            self._began += monotonic() - stopped
        return not abandoned()


async def take_turn(
    player: Player,
    pacing: Pacing,
    position: Callable[[], Game | None],
    play: Callable[[list[Move]], int],
    slow: Callable[[Failure], object] = lambda _failure: None,
) -> None:
    """Plays up to a final move, unless the game moves on meanwhile. Raises `Failure`.

    `position` gives the game for as long as this bot is to move. `play` plays the first of the
    moves, or more, and returns how many: none if they are to be tried again. `slow` is told of a
    bot that thinks for long, and where it is if it has a `where()`.
    """
    game = position()
    if not game:
        return

    def abandoned() -> bool:
        return position() is not game

    pacing.begin(game)
    warning = asyncio.get_running_loop().call_later(
        limits.SLOW_PROGRAM, lambda: slow(Failure(Cause.BOT_SLOW, detail=_where(player)))
    )
    try:
        moves = await _think(player, game.seen_by(game.seat))
    finally:
        warning.cancel()
    while moves and await pacing.linger(moves, abandoned):
        if played := play(moves):
            moves, game = moves[played:], position()
        else:
            await asyncio.sleep(RETRY)


def _where(player: Player) -> str:
    return clean(getattr(player, "where", lambda: "")())


async def _think(player: Player, view: Game) -> list[Move]:
    wanted = True

    def plan() -> list[Move]:
        moves: list[Move] = []
        while (
            wanted and len(moves) < limits.MAX_BATCH and not (moves and is_final(moves[-1], view))
        ):
            moves.append(checked_choice(player.choose, view))
            view.play(moves[-1])
        return moves

    try:
        return await in_thread(plan)
    except BotRaised as raised:
        if isinstance(raised.error, Failure):  # of a bot in another process
            raise raised.error from None
        raise Failure(Cause.BOT_RAISED, detail=clean(str(raised))) from raised.error
    except BotChoseIllegally as chosen:
        raise Failure(Cause.BOT_ILLEGAL, detail=clean(str(chosen), 60)) from None
    except asyncio.CancelledError:
        wanted = False
        getattr(player, "stop", lambda: None)()
        raise
