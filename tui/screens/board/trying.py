"""Turns played on a position of an analysed game, with the usual keys, and judged as they end."""

from functools import partial

from ....core import IllegalMove, Move
from ....core.bots.analysis.findings import Candidate, Decision, Grade
from ... import keymap
from ...i18n import _
from ...keymap import KeyLabel, Situation, Tab
from ...present.drawings.bars import Banner
from ...present.menu import Item, Prompt
from ...present.prompts.turn import end_row, turn_prompt
from ...present.study import Study, hides_hand, is_open
from ...present.targets import Spot, Zone
from ...present.trial import Trial
from ...present.user_text import mention
from ...present.words.analysis import (
    candidate_notes,
    decision_notes,
    grade_colour,
    guess_warning,
    nearness,
    verdict,
)
from ...present.words.coach import percent
from ...present.words.previews import Note, Tone
from .base import Actions
from .recorded import RecordScreen
from .thinking import Thinker


class TryingScreen(RecordScreen):
    """What a free line and a puzzle share."""

    own_keys: tuple[keymap.Binding, ...]

    def __init__(self, study: Study, at: int) -> None:
        super().__init__(study.record)
        self.study = study
        self._judge = Thinker[Decision](self, self._answered)
        self._asked: object = None  # the prompt starts afresh when this changes
        self.begin(at)

    # What a subclass says.

    def purpose(self) -> str:
        """For the banner."""
        raise NotImplementedError

    def afterwards(self) -> list[Item]:
        """What can be done once a turn has been judged, or shown."""
        raise NotImplementedError

    def show_best(self) -> None:
        raise NotImplementedError

    # The line.

    def begin(self, at: int) -> None:
        self.at, self.trial = at, Trial(self.study, at)

    @property
    def is_deciding(self) -> bool:
        now = self.trial.now
        return not (now.closed or now.shown) and is_open(now.view)

    @property
    def in_game(self) -> Decision | None:
        """The verdict on what the game had, if the line has left it only with its last run."""
        now = self.trial.now
        at = len(now.events) - len(now.run)
        return self.study.decision_at(at) if now.events[:at] == self.record.events[:at] else None

    @property
    def judged(self) -> Decision | None:
        """A turn that the analysis knows keeps the figures that it has there."""
        now, known = self.trial.now, self.in_game
        if now.shown or not now.closed:
            return None
        if known and now.run == known.played.moves:
            return known
        if known and now.run == known.best.moves:
            return Decision(known.best, known.best, 0, 0, Grade.BEST, accuracy=100)
        return self._judge.answers.get(now.events)

    def update(self) -> None:
        now = self.trial.now
        self.history.follow(now.events)
        self.show_position(now.view, now.seat)
        if now.closed and not (now.shown or self.judged) and self.is_mounted:
            self._judge.ask(now.events, partial(self.study.judge, now.since.copy(), now.run))
        else:
            self._judge.stop()
        if self._asked is not now:
            self._asked = now
            self.cursor.ask(self._prompt, now.view.snapshot()["seats"][now.seat]["place"])

    def _prompt(self) -> Prompt:
        if self.is_deciding:
            idle = any("idle" in event.args for event in self.history.turns[-1].events)
            return turn_prompt(self.game, idle)
        shown, judged = self.trial.now.shown, self.judged
        if shown:
            title = _("{chance} to win").format(chance=percent(shown.chance))
        else:
            title = verdict(judged) if judged else _("Your turn is played")
        return Prompt(title, self.afterwards())

    def _answered(self) -> None:
        if not self.is_deciding:
            self.cursor.refresh()
        self.paint()

    def play(self, move: Move) -> None:
        try:
            self.trial.play(move)
        except IllegalMove:  # a hidden card is not one that the record has elsewhere
            self.complaint = _("Not at this point of the turn.")
        self.update()

    def again(self) -> None:
        self.trial.restart()
        self.update()

    # What is shown.

    def banner(self) -> Banner:
        if judged := self.judged:
            told = verdict(judged)
            return Banner(f"{self.purpose()} · {told}", grade_colour(judged.grade), brief=told)
        if not self.is_deciding:
            return Banner(self.purpose(), "primary")
        mover = _("{name} to play").format(name=mention(self.trial.now.seat))
        return Banner(f"{self.purpose()} · {mover}", "primary", brief=self.purpose())

    def advice(self) -> str:
        now = self.trial.now
        return guess_warning(now.seat) if self.is_deciding and hides_hand(now.game) else ""

    def notes(self) -> list[Note]:
        now = self.trial.now
        if self.is_deciding or self.cursor.focus.zone is not Zone.MENU:
            return super().notes()
        if now.shown:
            return self.shown_notes(now.shown)
        if judged := self.judged:
            return [Note(nearness(judged, self.in_game), Tone.HEADING), *self.reasons(judged)]
        return [Note(_("Thinking…") if self._judge.is_busy else _("No verdict is available."))]

    def shown_notes(self, candidate: Candidate) -> list[Note]:
        notes = candidate_notes(self.trial.view_before_shown, candidate)
        likeliest = _("This is how it goes with the likeliest roll or draw.")
        return [*notes, Note(likeliest, Tone.ASIDE)] if candidate.sequel else notes

    def reasons(self, judged: Decision) -> list[Note]:
        return decision_notes(self.trial.now.since, judged)

    def _situation(self) -> Situation:
        choice, deciding = self.cursor.choice, self.is_deciding
        return Situation(
            choosing=bool(choice and not choice.refusal),
            deciding=deciding,
            nested=self.cursor.is_nested,
            can_undo=self.trial.has_begun,
            can_end=deciding and self.game.is_legal("end"),
        )

    def keys(self) -> list[KeyLabel]:
        return keymap.key_bar(self.own_keys, self._situation())

    def tabs(self) -> list[Tab]:
        return keymap.trial_tabs(self.own_keys, self._situation())

    def controls(self) -> list[tuple[str, str]]:
        return keymap.trial_help(self.own_keys, touch=self.app.settings.touch)

    # What the keys do.

    def actions(self) -> Actions:
        leave = self.app.pop_screen
        return {
            **super().actions(),
            **keymap.UNDO.to(self._undo),
            **keymap.END_TURN.to(self._end_turn),
            **keymap.AGAIN.to(self.again),
            **keymap.HINT.to(self.show_best),
            **keymap.LEAVE.to(leave, self.cursor.back if self.cursor.is_nested else leave),
        }

    def look_at(self, place: int) -> None:
        self.update()
        if self.cursor.prompt.places:
            spot = Spot(Zone.BOARD, place)
            (self.cursor.tap if self.app.settings.touch else self.cursor.point)(spot)

    def _undo(self) -> None:
        if self.cursor.back():
            return
        if not self.trial.has_begun:
            self.complaint = _("Nothing to undo: this is where you began.")
            return
        undone = self.trial.undo()
        self.update()
        self.cursor.point(self.cursor.prompt.spot_of(undone) or self.cursor.focus)

    def _end_turn(self) -> None:
        if not self.is_deciding:
            self.complaint = _("Not at this point of the turn.")
        elif not (self.cursor.is_nested and self.cursor.prompt.spot_of(Move("end"))):
            self.choose(end_row(self.game))
