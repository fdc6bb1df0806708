"""What `hard` tells a player: a hint for this turn, and a review of a game.

Both see only what the player could see at the time. Both block, without the GIL: call them in a
thread, and set `stop` to cut them short.
"""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from ...actions import is_final
from ...game import Game
from ...notation import Move
from ...record import Record
from .. import checks
from ..search.deepening import Deepening
from ..search.pool import spare_threads
from .aims import Aim, Goal, aim_of

__all__ = ["Aim", "Goal", "Hint", "Lapse", "hint", "review"]

# Iterations: a quick look at every choice, then a long one at the most suspect.
QUICK_LOOK: Final = 250
LONG_LOOK: Final = 4000
SUSPECTS_A_LAPSE: Final = 2
# A lapse gives up at least one of these.
NOTABLE_LOSS: Final = 0.04
NOTABLE_TURNS: Final = 0.4
TURN_AS_LOSS: Final = 0.03


@dataclass(frozen=True)
class Hint:
    moves: tuple[Move, ...]  # the rest of the turn, up to `end` or the next chance event
    aim: Aim


@dataclass(frozen=True)
class Lapse:
    index: int  # how many of the record's events came before the choice
    round: int
    played: tuple[Move, ...]  # as far as a Hint's moves would go
    better: Hint
    loss: float  # chance of winning given up, from 0 to 1
    turns: float  # of progress given up; 0 if the loss was all in what rivals could then do


class _Choice(NamedTuple):
    at: int
    view: Game
    played: tuple[Move, ...]


class _Finding(NamedTuple):
    choice: _Choice
    better: tuple[Move, ...]
    loss: float
    turns: float

    @property
    def gravity(self) -> float:
        """Turns count too, or no choice would matter once the game was as good as decided."""
        return self.loss + TURN_AS_LOSS * self.turns


def hint(
    view: Game,
    *,
    seconds: float | None = None,
    iterations: int | None = None,
    stop: threading.Event | None = None,
) -> Hint:
    """How `hard` would go on with the turn, and why. Raises what `Bot.choose` does."""
    view = checks.own_view(view)
    seconds, iterations = checks.limits(seconds, iterations)
    moves = Deepening(
        view, seconds, iterations, spare_threads(), 0, stop or threading.Event()
    ).best()
    return Hint(moves, aim_of(view, moves))


def review(
    record: Record,
    seat: int,
    *,
    limit: int = 3,
    progress: Callable[[int, int], object] | None = None,
    stop: threading.Event | None = None,
) -> list[Lapse]:
    """The turns in which this seat lost most, worst first: at most `limit`, and maybe none.

    `progress` is told the steps done and their total. Raises ValueError if there is no such seat,
    or if the record hides its cards.
    """
    seat = checks.whole_number(seat, "seat")
    limit = checks.whole_number(limit, "limit", 1)
    stop = stop or threading.Event()
    choices = list(_choices(record, seat))
    suspects = min(len(choices), SUSPECTS_A_LAPSE * limit)
    findings: list[_Finding] = []
    for done in range(len(choices) + suspects):
        if done == len(choices):
            findings.sort(key=lambda finding: -finding.gravity)
        if done < len(choices):
            findings.append(_examine(choices[done], QUICK_LOOK, stop))
        else:
            rank = done - len(choices)
            findings[rank] = _examine(findings[rank].choice, LONG_LOOK, stop)
        if stop.is_set():
            break
        if progress:
            progress(done + 1, len(choices) + suspects)
    else:
        del findings[suspects:]
    return _worst(findings)[:limit]


def _choices(record: Record, seat: int) -> Iterator[_Choice]:
    """Each run of the seat's decisions, up to one that cannot be taken back."""
    game, begins = record.start().seen_by(seat), False
    for at, event in enumerate(record.events):
        if begins and game.seat == seat and not event.is_chance:
            view = game.seen_by(seat)
            if "?" in view.hidden_cards(seat):
                raise ValueError(f"the record hides the cards of seat {seat}")
            played = _run_from(view, record.events[at:])
            if played and view.snapshot()["step"] != "settle" and len(view.legal_moves()) > 1:
                yield _Choice(at, view, played)
        game.play(event)
        begins = event.is_chance or is_final(event, game)


def _run_from(view: Game, events: tuple[Move, ...]) -> tuple[Move, ...]:
    """Empty if the events stop in the middle of it."""
    game = view.copy()
    for count, event in enumerate(events):
        if event.is_chance:  # a hand dealt again, in a takeover
            return events[:count]
        game.play(event)
        if is_final(event, game):
            return events[: count + 1]
    return ()


def _examine(choice: _Choice, iterations: int, stop: threading.Event) -> _Finding:
    best, played = Deepening(choice.view, None, iterations, spare_threads(), 0, stop).compare(
        choice.played
    )
    loss, turns = max(best.win - played.win, 0), max(played.finish - best.finish, 0)
    return _Finding(choice, best.option.moves, loss, turns)


def _worst(findings: list[_Finding]) -> list[Lapse]:
    """One for each round at most."""
    lapses: dict[int, Lapse] = {}
    for choice, better, loss, turns in sorted(findings, key=lambda finding: -finding.gravity):
        view = choice.view
        if (loss >= NOTABLE_LOSS or turns >= NOTABLE_TURNS) and view.round not in lapses:
            advice = Hint(better, aim_of(view, better))
            lapses[view.round] = Lapse(choice.at, view.round, choice.played, advice, loss, turns)
    return list(lapses.values())
