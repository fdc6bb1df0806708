"""Lets any bot play a session's seats, as a person would."""

import asyncio
import contextlib
from collections.abc import Callable

from ..core import Game, Move
from ..core.bots.player import Player
from .bot_turn import Pacing, take_turn
from .loop import either
from .machine import echoes
from .protocol import limits
from .protocol.failures import UNPLAYABLE, Cause, Failure
from .session import Session


async def play_seat(
    session: Session,
    player: Player,
    pace: float | None = 0,
    warn: Callable[[Failure], object] = lambda _failure: None,
) -> None:
    """Plays the session's seats until the game is over, through any loss of the host.

    A `pace` of None follows the table's, and `warn` is told of a bot that is slow. Raises
    `Failure`: what the bot did wrong, or whatever ended the session.
    """
    pacing = Pacing(
        session.until,
        lambda: session.table.options.pace if pace is None else pace,
        lambda: session.table.paused,
    )
    refusals: list[Failure] = []
    stop = session.on_refusal(refusals.append)
    try:
        while True:
            await session.until(lambda: session.can_play or session.is_over)
            if session.is_over:
                return
            while refusals:
                if (refusal := refusals.pop()).cause in UNPLAYABLE:
                    raise refusal
            await _take_turn(session, player, pacing, warn)
    finally:
        stop()


async def _take_turn(
    session: Session, player: Player, pacing: Pacing, warn: Callable[[Failure], object]
) -> None:
    """A slow bot thinks on while another stands in, and has its seat back once it answers."""
    slow: asyncio.Future[Failure] = asyncio.get_running_loop().create_future()

    def play(moves: list[Move]) -> int:
        session.play(moves[0])
        return 1

    async def watch() -> None:
        failure = await slow
        warn(failure)
        await either(
            session.until(lambda: session.is_over), _on_the_first_release(session, failure)
        )

    def position() -> Game | None:
        return session.game if session.can_play else None

    await either(take_turn(player, pacing, position, play, slow.set_result), watch())
    stood_in = any(session.table.seats[seat].stand_in for seat in session.seats)
    if stood_in and not (slow.cancelled() or session.is_over):
        with contextlib.suppress(Failure):  # a host takes a returning player back anyway
            session.reclaim()


async def _on_the_first_release(session: Session, slow: Failure) -> None:
    """Such a host does not notice a stuck program, and offers a stand-in only for the absent."""
    await session.until(lambda: not session.manners.are_known)
    with contextlib.suppress(Failure):
        session.say(echoes.SLOW.format(name=session.table.seats[session.seats[0]].name))
    await asyncio.sleep(limits.STUCK_PROGRAM - limits.SLOW_PROGRAM)
    raise Failure(Cause.BOT_STUCK, detail=slow.detail)
