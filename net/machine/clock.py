"""How long a turn has taken. It counts only while the player to move is able to."""

from ...core import Game
from ..protocol.limits import SLEPT
from ..protocol.log import Log, Timesheet
from ..protocol.table import Presence, Table


def is_running(table: Table, log: Log | None) -> bool:
    if not log or table.paused or table.held or table.halt or table.asking or log.game.is_over:
        return False
    seat = table.seats[log.game.seat]
    return seat.presence is Presence.HERE or bool(seat.stand_in)


def limit_on(table: Table, game: Game) -> int:
    """In seconds, for the turn under way; 0 if there is none."""
    if not table.options.clock or game.is_over:
        return 0
    seat = table.seats[game.seat]
    return 0 if seat.bot or seat.stand_in else table.options.clock


def warning_before(limit: int) -> float:
    """How many seconds are left when the player is warned."""
    return min(limit / 2, max(10, min(limit / 4, 30)))


class Stopwatch:
    def __init__(self, now: float, seconds: float = 0) -> None:
        self.seconds = seconds
        self._read = now

    def reading(self, now: float, running: bool) -> float:
        """`running` is how it has been since the last `advance`. A machine's sleep is left out."""
        lapse = now - self._read
        return self.seconds + (lapse if running and 0 < lapse <= SLEPT else 0)

    def advance(self, now: float, running: bool) -> None:
        self.seconds, self._read = self.reading(now, running), now


def ends_turn(before: Game, after: Game) -> bool:
    return after.is_over or after.seat != before.seat


def charged(log: Log, after: Game, seconds: float, *, stood_in: bool) -> Timesheet:
    """The time sheet once the seat to move has played up to `after`, so far into its turn."""
    game, sheet, turn = log.game, log.timesheet, round(seconds * 1000)
    zeros, ended = (0,) * game.players, ends_turn(game, after)
    # Totals that miss the beginning, as in a save of the first release, would mislead.
    millis = list(sheet.millis or (zeros if game.round <= 1 and game.seat == 0 else ()))
    if millis:
        millis[game.seat] += max(turn - sheet.turn, 0)
    sheet = sheet.with_stand_in(game.seat, game.players) if stood_in and ended else sheet
    return Timesheet(tuple(millis), sheet.stood_in, 0 if ended else turn)
