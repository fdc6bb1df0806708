"""Lets any bot play a session's seats, as a person would."""

from ..core import Move
from ..core.bots.player import Player
from .bot_turn import Pacing, take_turn
from .protocol.failures import UNPLAYABLE, Failure
from .session import Session


async def play_seat(session: Session, player: Player, pace: float | None = 0) -> None:
    """Plays the session's seats until the game is over, through any loss of the host.

    A `pace` of None follows the table's. Raises `Failure`: BOT_RAISED, BOT_ILLEGAL, or whatever
    ended the session.
    """

    def play(moves: list[Move]) -> int:
        session.play(moves[0])
        return 1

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
            await take_turn(
                player, pacing, lambda: session.game if session.can_play else None, play
            )
    finally:
        stop()
