"""Any line from a position of the analysis board, for as many turns as one cares to play."""

from functools import partial

from ....core.bots.analysis.findings import Candidate
from ... import keymap
from ...i18n import _
from ...present.menu import Item
from ...present.study import Study
from ...present.words.previews import Note
from .thinking import Thinker
from .trying import TryingScreen


class TrialScreen(TryingScreen):
    own_keys = keymap.TRIAL

    def __init__(
        self, study: Study, at: int, candidate: Candidate | None = None, place: int | None = None
    ) -> None:
        """It opens with the `candidate` played out, or with the focus on a `place`."""
        super().__init__(study, at)
        self._seeker = Thinker[list[Candidate]](self, self._show_if_found)
        if place:
            self.look_at(place)
        self._opening = candidate

    def on_screen_resume(self) -> None:
        # After a first painting, so that the merchant is seen to walk.
        if candidate := self._opening:
            self._opening = None
            self.paint()
            self._play_out(candidate)

    def purpose(self) -> str:
        return _("Trying a line")

    def update(self) -> None:
        self._seeker.stop()
        super().update()

    def notes(self) -> list[Note]:
        return [Note(_("Thinking…"))] * self._seeker.is_busy + super().notes()

    def afterwards(self) -> list[Item]:
        trial, game = self.trial, self.trial.now.game
        if not trial.can_go_on:
            going_on = []
        elif game.is_chance and trial.now.run[-1].verb != "end":
            going_on = [Item(_("Let chance play"), self._go_on)]
        else:
            going_on = [Item(_("Play the next turn"), self._go_on)]
        return [
            *going_on,
            Item(_("Start again"), self.again, keymap.AGAIN.key),
            Item(_("Back"), self.app.pop_screen, keymap.LEAVE.key),
        ]

    def show_best(self) -> None:
        """In place of a turn that has just been judged."""
        judged = self.judged
        if not self.is_deciding:
            self.trial.back_to_the_choice()
            self.update()
        now = self.trial.now
        known = judged or (None if now.run else self.in_game)
        if known:
            self._play_out(known.best)
        elif self.is_deciding:
            self._seeker.ask(now.events, partial(self.study.best_turns, now.view.copy()))
            self._show_if_found()

    def _show_if_found(self) -> None:
        events, answers = self.trial.now.events, self._seeker.answers
        if found := answers.get(events):
            self._play_out(found[0])
        elif events in answers:
            self.complaint = _("No hint is available.")
            self.paint()

    def _play_out(self, candidate: Candidate) -> None:
        self.trial.play_out(candidate)
        self.update()
        self.paint()

    def _go_on(self) -> None:
        self.trial.go_on()
        self.update()
