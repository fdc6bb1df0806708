"""A player's worst turns, to be played again. The answer is kept back until it is asked for."""

from collections.abc import Sequence

from ....core.bots.analysis.findings import Candidate, Decision, Grade, Puzzle
from ... import keymap
from ...i18n import _
from ...present.menu import Item
from ...present.study import Study
from ...present.words.coach import comparison
from ...present.words.previews import Note
from .base import Actions
from .trying import TryingScreen


class PuzzleScreen(TryingScreen):
    own_keys = keymap.PUZZLE

    def __init__(self, study: Study, puzzles: Sequence[Puzzle]) -> None:
        super().__init__(study, puzzles[0].at)
        self._puzzles, self._number = puzzles, 0
        self._solved: set[int] = set()  # before their answers were shown
        self._shown: set[int] = set()

    @property
    def _decision(self) -> Decision:
        return self._puzzles[self._number].decision

    @property
    def _is_solved(self) -> bool:
        return bool(self.judged and self.judged.grade <= Grade.GOOD)

    def purpose(self) -> str:
        task = _("Puzzle {number} of {count}")
        return task.format(number=self._number + 1, count=len(self._puzzles))

    def advice(self) -> str:
        untouched = not self.trial.has_begun and self.cursor.focus == self.cursor.prompt.start
        task = _("This turn went wrong. Find a better one.") if untouched else ""
        return f"{task} {super().advice()}".strip()

    def afterwards(self) -> list[Item]:
        if self._is_solved and self._number not in self._shown:
            self._solved.add(self._number)
        is_last = self._number + 1 == len(self._puzzles)
        onward = Item(_("Finish") if is_last else _("Next puzzle"), self._next, keymap.SKIP.key)
        again = Item(_("Try again"), self.again, keymap.AGAIN.key)
        answer = Item(_("Show the answer"), self.show_best, keymap.HINT.key)
        if self.trial.now.shown:
            return [onward, again]
        return [onward, again, answer] if self._is_solved else [again, answer, onward]

    def reasons(self, judged: Decision) -> list[Note]:
        return super().reasons(judged) if self._is_solved else []

    def shown_notes(self, candidate: Candidate) -> list[Note]:
        turn, _reason, *rest = super().shown_notes(candidate)
        return [turn, Note(comparison(self._decision)), *rest]

    def actions(self) -> Actions:
        return super().actions() | keymap.SKIP.to(self._next)

    def show_best(self) -> None:
        self._shown.add(self._number)
        self.again()
        self.paint()  # from where the merchant is then seen to walk
        self.trial.play_out(self._decision.best)
        self.update()

    def _next(self) -> None:
        if self._number + 1 < len(self._puzzles):
            self._number += 1
            self.begin(self._puzzles[self._number].at)
            self.update()
            return
        self.app.pop_screen()
        score = _("Puzzles solved: {solved} of {count}.")
        self.app.tell(score.format(solved=len(self._solved), count=len(self._puzzles)))
