"""A bot's turn: thought out off the event loop, then played at a pace that people can follow."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Protocol

from ...core import Game, IllegalMove, Move
from ..dealer import closes_batch
from ..failures import Cause, Failure
from ..limits import MAX_BATCH
from ..text import clean
from .loop import in_thread

Until = Callable[[Callable[[], object]], Awaitable[None]]


class Player(Protocol):
    """If it also has `stop()`, that is called from another thread to cut its thinking short."""

    def choose(self, view: Game, /) -> Move | str: ...


async def think(player: Player, view: Game) -> list[Move]:
    """The moves up to the next chance event or the turn's end. Raises `Failure`."""
    wanted = True

    def plan() -> list[Move]:
        moves: list[Move] = []
        while wanted and len(moves) < MAX_BATCH and not (moves and closes_batch(moves[-1], view)):
            moves.append(_choice(player, view))
            view.play(moves[-1])
        return moves

    try:
        return await in_thread(plan)
    except asyncio.CancelledError:
        wanted = False
        getattr(player, "stop", lambda: None)()
        raise


def _choice(player: Player, view: Game) -> Move:
    try:
        chosen: object = player.choose(view.copy())
    except (Exception, SystemExit) as error:
        detail = clean(f"{type(error).__name__}: {error}")
        raise Failure(Cause.BOT_RAISED, detail=detail) from error
    with contextlib.suppress(IllegalMove):
        move = Move(chosen) if isinstance(chosen, str) else chosen
        if isinstance(move, Move) and not move.is_chance and view.is_legal(move):
            return move
    raise Failure(Cause.BOT_ILLEGAL, detail=clean(str(chosen), 60))


class Tempo:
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
