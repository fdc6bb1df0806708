"""Where the analysis board leads: its summary, its puzzles, and a new game from its position."""

from collections.abc import Callable, Sequence
from functools import partial

from ....core.bots import LEVELS
from ....net import starts
from ... import keymap, routes
from ...device import is_served, is_touch
from ...i18n import _
from ...present.menu import Item
from ...present.study import Study, is_open
from ...present.words.levels import bot_label
from .base import BoardScreen


class AnalysisMenu:
    def __init__(self, screen: BoardScreen, study: Study, seats: Sequence[int]) -> None:
        self._screen, self._study = screen, study
        self._everyone = tuple(range(study.record.players))
        self.followed = tuple(seats) or self._everyone  # whose bad turns are marked

    def starters(self, to_mistakes: Callable[[], None]) -> list[Item]:
        """For the end of the game, where the board opens."""
        return [
            Item(_("Mistakes"), to_mistakes, keymap.MISTAKES.key),
            Item(_("Puzzles"), self.show_puzzles, keymap.PUZZLES.key),
            Item(_("Luck and skill"), self.show_summary, keymap.SUMMARY.key),
        ]

    def show(self) -> None:
        screen, study = self._screen, self._study
        review = study.review_of(study.turn_at(screen.scrubber.at))
        offered = [
            (keymap.SUMMARY, _("Luck and skill"), True),
            (keymap.PUZZLES, _("Puzzles"), True),
            (keymap.FOLLOW, _("Whose mistakes"), True),
            (keymap.DECISION, _("This turn's next decision"), review and len(review.decisions) > 1),
            (keymap.PLAY_ON, _("Play on from here"), not is_served()),
            (keymap.HELP, _("Help"), True),
            (keymap.LOG, _("Log"), not is_touch()),
        ]
        answers = [
            Item(label, partial(self._press, binding.key), binding.key)
            for binding, label, applies in offered
            if applies
        ]
        screen.app.post(routes.Ask(_("Analysis"), _("What would you like to see?"), answers))

    def show_summary(self) -> None:
        self._screen.app.post(routes.ShowSummary(self._study))

    def show_puzzles(self) -> None:
        if not self._study.is_done:
            self._screen.complaint = _("The puzzles come once the analysis is done.")
        elif len(self.followed) == 1:
            self._set_puzzles(self.followed[0])
        else:
            people = enumerate(self._screen.people())
            answers = [Item(each.name, partial(self._set_puzzles, seat)) for seat, each in people]
            sentence = _("Whose worst turns would you like to play again?")
            self._screen.app.post(routes.Ask(_("Puzzles"), sentence, answers))

    def ask_whom_to_follow(self) -> None:
        names = {(seat,): each.name for seat, each in enumerate(self._screen.people())}
        answers = [
            Item(f"{name} ✓")
            if seats == self.followed
            else Item(name, partial(self._follow, seats))
            for seats, name in {self._everyone: _("Everyone"), **names}.items()
        ]
        sentence = _("Whose bad turns does the chart mark?")
        self._screen.app.post(routes.Ask(_("Whose mistakes"), sentence, answers))

    def ask_to_play_on(self) -> None:
        screen = self._screen
        if not is_open(screen.game):
            screen.complaint = _("Go back to a turn first.")
            return
        seat = self.followed[0] if len(self.followed) == 1 else screen.game.seat
        start = partial(starts.PlayOn, self._study.record, screen.scrubber.at, seat)
        answers = [
            Item(bot_label(level), screen.app.poster(start(level)), str(number))
            for number, level in enumerate(LEVELS, 1)
        ]
        sentence = _("A new game begins at this position, with you in the seat of {name}. Against:")
        sentence = sentence.format(name=screen.people()[seat].name)
        screen.app.post(routes.Ask(_("Play on from here"), sentence, answers))

    def _press(self, key: str) -> None:
        self._screen.do(self._screen.actions()[key])

    def _follow(self, seats: tuple[int, ...]) -> None:
        self.followed = seats

    def _set_puzzles(self, seat: int) -> None:
        if puzzles := self._study.analysis.puzzles(seat):
            self._screen.app.post(routes.ShowPuzzles(self._study, puzzles))
        else:
            self._screen.complaint = _("No turn lost much. Well played!")
