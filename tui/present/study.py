"""A game on the analysis board: what may be seen of it, and all that the bot is asked about it."""

import threading
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from ...core import Game, Move
from ...core.bots.analysis.advice import best_turns, judge
from ...core.bots.analysis.analysis import Analysis
from ...core.bots.analysis.findings import Candidate, Decision, Grade, Review, Summary
from ...core.record import Record
from ...net.protocol.log import Log
from .history import History
from .memo import Memo

BEST_FEW = 3


def open_to(record: Record, seats: Sequence[int]) -> Record:
    """Until the game is over, people who play in it see no hand that another of them may not."""
    if not seats or record.game().is_over:
        return record
    seen = Log(record.start()).after(record.events).seen_by(seats if len(seats) == 1 else ())
    return replace(record, events=tuple(seen))


def is_open(game: Game) -> bool:
    """Whether a player has a turn to go on with."""
    return not (game.is_over or game.is_chance or game.snapshot()["step"] == "settle")


def hides_hand(game: Game) -> bool:
    """Of the player to move, whose view then has only the cards that came to light later."""
    return "?" in game.hidden_cards(game.seat)


class Study:
    """A position is a count of events, `at`. What takes `stop` blocks: call it in a thread."""

    def __init__(self, record: Record) -> None:
        self.record, self.analysis = record, Analysis(record)
        self.turns = self.analysis.turns
        self.history = History(record.start())
        self.history.follow(record.events)
        self.end = len(record.events)
        self._summaries = Memo[list[Summary]]()
        self._running = threading.Lock()

    def run(self, stop: threading.Event) -> None:
        with self._running:  # the board may be opened again before its last run has stopped
            if not self.is_done:
                self.analysis.run(stop)

    def best_turns(self, view: Game, stop: threading.Event) -> list[Candidate]:
        return best_turns(view, BEST_FEW, stop=stop)

    def judge(self, view: Game, moves: tuple[Move, ...], stop: threading.Event) -> Decision:
        return judge(view, moves, stop=stop)

    @property
    def is_done(self) -> bool:
        return self.analysis.progress >= 1

    def view_after(self, events: Sequence[Move]) -> Game:
        """What the seat to move knows at the end of a line that has left the record."""
        return Analysis(replace(self.record, events=tuple(events))).view_at(len(events))

    def turn_at(self, at: int) -> int:
        """The index of the turn under way; at the end, one more than the last."""
        if not self.turns or at >= self.turns[-1].stop:
            return len(self.turns)
        return max(bisect_right(self.turns, at, key=lambda turn: turn.start) - 1, 0)

    def review_of(self, turn: int) -> Review | None:
        return self.analysis.reviews[turn] if turn < len(self.turns) else None

    def decision_at(self, at: int) -> Decision | None:
        review = self.review_of(self.turn_at(at))
        return review.decisions.get(at) if review else None

    def crux_of(self, turn: int) -> int:
        """Where a turn is first shown: at its start, unless it went wrong later."""
        if turn >= len(self.turns):
            return self.end
        review = self.review_of(turn)
        if review and review.grade >= Grade.INACCURACY and review.worst is not None:
            return review.worst
        return self.turns[turn].start

    def chances(self) -> tuple[tuple[float, ...] | None, ...]:
        """Before each turn, and at the end. None where the analysis has yet to come."""
        after = (review.chances if review else None for review in self.analysis.reviews)
        return (self.analysis.opening, *after)

    def summaries(self) -> list[Summary]:
        seats, analysis = range(self.record.players), self.analysis
        return self._summaries.get(analysis.progress, lambda: [*map(analysis.summary, seats)])

    def bad_turns(self, seats: Sequence[int]) -> dict[int, Grade]:
        reviews = enumerate(self.analysis.reviews)
        grades = {index: review.grade for index, review in reviews if review}
        return {
            index: grade
            for index, grade in grades.items()
            if grade >= Grade.INACCURACY and self.turns[index].seat in seats
        }
