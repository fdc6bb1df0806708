"""The guided first game: the game screen itself, with a lesson at its foot and arranged dice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import getters
from textual.screen import Screen

from ....core import Move
from ....net.io.openers import Script, open_local
from ....net.io.session import Session
from ....net.table import Options
from ... import launch
from ...app import IstanbulApp
from ...choices.prompt import Choice, Prompt, Zone
from ...i18n import _
from ...model.lessons import FAREWELL, LEARNER, PLAYERS, Chapter, chapters
from ...widgets.menu import Item
from ...widgets.table.log import Story
from ...words.labels import move_label
from ..dialogs import Question
from .game import GameScreen

_LONGEST_PACE = 1.5  # seconds


class GuideScreen(Screen[None]):
    """Opens the first of these chapters, and gives way to it."""

    app = getters.app(IstanbulApp)

    def __init__(self, remaining: Sequence[Chapter] = ()) -> None:
        super().__init__()
        self._chapters = remaining or chapters()

    async def on_mount(self) -> None:
        chapter, settings = self._chapters[0], self.app.settings
        options = Options(seats=PLAYERS, shuffle=False, pace=min(settings.pace, _LONGEST_PACE))
        script = Script(chapter.opening, *chapter.others())
        session = await open_local([settings.name], ["easy"], options, save=False, script=script)
        self.app.switch_screen(LessonScreen(session, self._chapters))


class LessonScreen(GameScreen):
    def __init__(self, session: Session, remaining: Sequence[Chapter]) -> None:
        super().__init__(session)
        self._chapter, *self._later = remaining

    def on_unmount(self) -> None:
        self.app.call_later(self.session.close)

    @property
    def _step(self) -> tuple[Move, str] | None:
        """The next event and its lesson."""
        steps = self._chapter.steps[len(self.history.events) - len(self._chapter.opening) :]
        return steps[0] if steps else None

    def advice(self) -> str:
        if self._step is None:
            return _(FAREWELL)
        if self.game.seat != LEARNER:
            return _("Your rival plays. The log tells you what they do.")
        letter = self.people()[LEARNER].letter
        return _(self._step[1]).format(me=letter, assistant=letter.lower())

    def update(self) -> None:
        asked = self.cursor.prompt
        super().update()
        # Finding a Place is left to the learner, but a menu opens on the lesson's row.
        if self.cursor.prompt is not asked and self.cursor.focus.zone is Zone.MENU:
            self.hint()

    def story(self) -> Story:
        return replace(super().story(), first=1)

    def play(self, move: Move) -> None:
        if self._step and move != self._step[0]:
            wanted = move_label(self.game, self._step[0])
            self.complaint = _("For this lesson, choose: {choice}").format(choice=wanted)
        elif self._later and len(self.history.events) + 1 == len(self._chapter.events):
            self.app.switch_screen(GuideScreen(self._later))
        else:
            super().play(move)

    def hint(self) -> None:
        self.cursor.back_to_top()
        if (
            self._step
            and self.game.seat == LEARNER
            and (spot := self.cursor.prompt.spot_of(self._step[0]))
        ):
            self.cursor.point(spot)

    def final_prompt(self) -> Prompt:
        real_game = partial(self.app.open, launch.Play())
        rows = [
            Choice(_("Play a real game"), run=real_game, help=_("Against two easy bots.")),
            Choice(_("Back to the home screen"), run=self.app.go_home),
        ]
        return Prompt(_("Well played!"), rows)

    def show_result(self) -> None:
        """The farewell stands in for it."""

    def open_menu(self) -> None:
        answers = [Item(_("Go on with the guide")), Item(_("Leave the guide"), self.app.go_home)]
        question = _("You can start it again from the home screen.")
        self.app.push_screen(Question(_("Guided first game"), question, answers))
