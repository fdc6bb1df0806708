"""Lets any bot play a peer's seat."""

from ..failures import Cause, Failure
from .session import Session
from .thinking import Player, Tempo, think

__all__ = ["Player", "play_seat"]


async def play_seat(session: Session, player: Player, pace: float | None = 0) -> None:
    """Plays the session's seats until the game is over, through any loss of the host.

    A `pace` of None follows the table's. Raises `Failure`: BOT_RAISED, BOT_ILLEGAL, or whatever
    ended the session.
    """
    tempo = Tempo(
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
                if (refusal := refusals.pop()).cause in (Cause.ILLEGAL, Cause.GAME_TOO_LONG):
                    raise refusal
            await _take_turn(session, player, tempo)
    finally:
        stop()


async def _take_turn(session: Session, player: Player, tempo: Tempo) -> None:
    game = session.game
    assert game

    def abandoned() -> bool:
        return session.game is not game or not session.can_play

    tempo.begin(game)
    moves = await think(player, session.view(game.seat))
    while moves and await tempo.linger(moves, abandoned):
        session.play(moves.pop(0))
        game = session.game
