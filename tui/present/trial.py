"""A line that someone tries from a position of an analysed game, which it leaves as it was."""

from random import Random
from typing import NamedTuple

from ...core import Game, Move
from ...core.actions import is_final
from ...core.bots.analysis.findings import Candidate
from .study import Study, is_open


class Step(NamedTuple):
    events: tuple[Move, ...]  # from the start of the game
    game: Game  # with every card that the record has
    view: Game  # what the player of this turn sees
    seat: int  # that player
    since: Game  # the view in which the present run of decisions began
    run: tuple[Move, ...] = ()
    closed: bool = False  # the run has come to a roll, a draw or the end of the turn
    shown: Candidate | None = None  # the bot's turn that has just been played out


class Trial:
    def __init__(self, study: Study, at: int) -> None:
        self._study, self._rng = study, Random()
        game, view = study.history.position(at), study.analysis.view_at(at)
        self.shown_from = view  # the view in which a turn was last played out
        self._steps = [Step(study.record.events[:at], game, view, game.seat, view)]

    @property
    def now(self) -> Step:
        return self._steps[-1]

    @property
    def has_begun(self) -> bool:
        return len(self._steps) > 1

    @property
    def can_go_on(self) -> bool:
        return self.now.closed and (self.now.game.is_chance or is_open(self.now.game))

    def play(self, move: Move) -> None:
        step = _after(self.now, move)
        self._steps.append(step._replace(run=(*step.run, move), closed=is_final(move, step.view)))

    def go_on(self) -> None:
        """Rolls or draws what is due, and after the end of a turn takes the next player's seat."""
        step = self.now
        while step.game.is_chance:
            step = _after(step, self._chance(step))
        is_due = is_open(step.game)
        if is_due and step.run[-1].verb == "end":
            step = step._replace(view=self._study.view_after(step.events), seat=step.game.seat)
        self._steps.append(step._replace(since=step.view, run=(), closed=False) if is_due else step)

    def play_out(self, candidate: Candidate) -> None:
        """The whole turn, or as far as a card that the player could not know was elsewhere."""
        self.shown_from = self.now.view
        for event in (*candidate.moves, *candidate.sequel):
            if not (self.now.game.is_legal(event) and self.now.view.is_legal(event)):
                break
            if event.is_chance:
                step = _after(self.now, event)
                self._steps.append(step._replace(since=step.view, run=(), closed=False))
            else:
                self.play(event)
        self._steps[-1] = self.now._replace(shown=candidate)

    def undo(self) -> Move:
        """Returns the event that is gone, or the last one if only the seat has changed back."""
        undone = self._steps.pop().events[-1]
        while self.now.game.is_chance and not self.now.closed:  # between two draws
            self._steps.pop()
        return undone

    def restart(self) -> None:
        del self._steps[1:]

    def back_to_the_choice(self) -> None:
        """To where the present run of decisions began."""
        while self.now.run:
            self._steps.pop()

    def _chance(self, step: Step) -> Move:
        """A card must be free in both: each knows cards that the other does not."""
        while not step.view.is_legal(outcome := step.game.sample_chance(self._rng)):
            pass
        return outcome


def _after(step: Step, event: Move) -> Step:
    game, view = step.game.copy(), step.view.copy()
    game.play(event)
    view.play(event)
    return step._replace(events=(*step.events, event), game=game, view=view, shown=None)
