"""The analysis of a whole game: everyone's chances, a verdict on each turn, and the luck."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from math import prod
from statistics import fmean
from typing import Final

from ...game import Game
from ...record import Record
from ..search.chances import chances_in
from ..search.pool import USUAL_THREADS, cores
from ..search.worker import new_worker
from .advice import judge
from .findings import Dice, Grade, Puzzle, Review, Summary, Turn
from .luck import luck_of
from .story import Story

CHANCES_ITERATIONS: Final = 160


class Analysis:
    """`run` fills it in, and any thread may read it meanwhile. `effort` scales the work."""

    def __init__(self, record: Record, effort: float = 1.0) -> None:
        self.record, self._effort = record, effort
        self._story = Story(record)
        self.turns: tuple[Turn, ...] = self._story.turns
        self.opening: tuple[float, ...] | None = None  # the chances before the first turn
        self.reviews: list[Review | None] = [None] * len(self.turns)
        self._opening_luck = (0.0,) * record.players

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        done = [self.opening, *self.reviews]
        return sum(part is not None for part in done) / len(done)

    def run(self, stop: threading.Event | None = None, threads: int | None = None) -> None:
        """Blocks until all is analysed, or `stop` is set. A later call does what is left."""
        stop = stop or threading.Event()
        if self.opening is None:
            start = self.turns[0].start if self.turns else len(self.record.events)
            self._opening_luck = self._luck(0, start, -1)
            self.opening = self._chances(start)
        left = [index for index, review in enumerate(self.reviews) if review is None]
        with ThreadPoolExecutor(threads or min(cores(), USUAL_THREADS)) as pool:
            try:
                list(pool.map(lambda index: self._review(index, stop), left))
            except BaseException:  # Ctrl-C too, which would otherwise wait for the threads
                stop.set()
                raise

    def game_at(self, at: int) -> Game:
        """All that the record holds after so many events."""
        return self._story.game_at(at)

    def view_at(self, at: int) -> Game:
        """What the seat to move knew after so many events, as far as the record tells."""
        return self._story.view_at(at)

    def summary(self, seat: int) -> Summary:
        reviewed = self._reviewed()
        own = [review for index, review in reviewed if self.turns[index].seat == seat]
        accuracies = [
            100 * prod(decision.accuracy / 100 for decision in review.decisions.values())
            for review in own
            if review.decisions
        ]
        grades = Counter(review.grade for review in own)
        return Summary(
            accuracy=fmean(accuracies) if accuracies else None,
            luck=self._opening_luck[seat] + sum(review.luck[seat] for _, review in reviewed),
            loss=sum(review.loss for review in own),
            grades={grade: grades[grade] for grade in Grade},
            dice=self.dice(seat),
        )

    def dice(self, seat: int | None = None) -> Dice:
        """Every roll of the game, or those of one seat at the Tea House and the Black Market."""
        totals = Counter(
            sum(map(int, event.args))
            for at, event in enumerate(self.record.events)
            if event.verb == "roll" and (seat is None or self._rolls_for_action(seat, at))
        )
        return Dice(tuple(totals[total] for total in range(2, 13)))

    def puzzles(self, seat: int, most: int = 5) -> list[Puzzle]:
        """From the seat's worst turns, worst first."""
        found = [
            Puzzle(index, review.worst, review.decisions[review.worst])
            for index, review in self._reviewed()
            if self.turns[index].seat == seat
            and review.worst is not None
            and review.grade >= Grade.INACCURACY
        ]
        return sorted(found, key=lambda puzzle: puzzle.decision.gravity, reverse=True)[:most]

    def _rolls_for_action(self, seat: int, at: int) -> bool:
        verb = self.record.events[at - 1].verb
        return verb in ("bet", "trade", "reroll") and self._story.game_at(at).seat == seat

    def _reviewed(self) -> list[tuple[int, Review]]:
        return [(index, review) for index, review in enumerate(self.reviews) if review]

    def _review(self, index: int, stop: threading.Event) -> None:
        if stop.is_set():
            return
        turn, decisions, guessed = self.turns[index], {}, False
        for at, moves in self._story.runs(turn):
            view = self.view_at(at)
            if len(view.legal_moves()) > 1:
                decisions[at] = judge(view, moves, effort=self._effort, stop=stop)
                guessed |= "?" in self._story.game_at(at).hidden_cards(turn.seat)
        is_last = index == len(self.turns) - 1
        chances = self._chances(len(self.record.events) if is_last else turn.stop)
        luck = self._luck(turn.start, turn.stop, turn.seat)
        if not stop.is_set():
            self.reviews[index] = Review(decisions, chances, luck, guessed)

    def _chances(self, at: int) -> tuple[float, ...]:
        game, iterations = self._story.game_at(at), round(CHANCES_ITERATIONS * self._effort)
        return tuple(chances_in(game, new_worker(game), iterations=max(iterations, 1)))

    def _luck(self, start: int, stop: int, mover: int) -> tuple[float, ...]:
        worker = new_worker(self.record.start())
        each = [
            luck_of(worker, game, self.record.events[at], mover)
            for at in range(start, stop)
            if (game := self._story.game_at(at)).is_chance
        ]
        return tuple(sum(luck[seat] for luck in each) for seat in range(self.record.players))
