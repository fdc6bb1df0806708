"""The guided first game: the game screen itself, with a lesson at its foot and arranged dice."""

from ....core import Move
from ....net import starts
from ....net.connect import open_session
from ....net.script import Script
from ....net.session import Session
from ... import keymap, routes
from ...i18n import _
from ...present.drawings.log import Story
from ...present.lessons import FAREWELL, LEARNER, PLAYERS, Lesson, chapters
from ...present.menu import Item, Prompt
from ...present.prompts.cursor import Weighty
from ...present.targets import Zone
from ...present.words.labels import move_label
from ...settings import Settings
from .playing import PlayingScreen

_LONGEST_PACE = 1.5  # seconds


async def open_chapter(route: routes.ShowGuide, settings: Settings) -> "GuideScreen":
    number = route.chapter
    chapter = chapters()[number]
    script = Script(chapter.opening, *chapter.others())
    start = starts.Play(bots=("easy",) * (PLAYERS - 1), save=False, script=script)
    session = await open_session(start, settings.name, min(settings.pace, _LONGEST_PACE))
    return GuideScreen(session, number)


class GuideScreen(PlayingScreen):
    def __init__(self, session: Session, number: int) -> None:
        super().__init__(session)
        self._number = number
        self._chapter, *self._later = chapters()[number:]

    def on_unmount(self) -> None:
        self.app.call_later(self.session.close)

    @property
    def _step(self) -> tuple[Move, Lesson] | None:
        """The next event and its lesson."""
        steps = self._chapter.steps[len(self.history.events) - len(self._chapter.opening) :]
        return steps[0] if steps else None

    def advice(self) -> str:
        if self._step is None:
            return FAREWELL.told().format_map(keymap.NAMES)
        if self.game.seat != LEARNER:
            return _("Your rival plays. The log tells you what they do.")
        letter = self.people()[LEARNER].letter
        return self._step[1].told().format(me=letter, assistant=letter.lower(), **keymap.NAMES)

    def update(self) -> None:
        asked = self.cursor.prompt
        super().update()
        # Finding a Place is left to the learner, but a menu opens on the lesson's row.
        if self.cursor.prompt is not asked and self.cursor.focus.zone is Zone.MENU:
            self.hint()

    def story(self) -> Story:
        return super().story()._replace(first=1)

    def play(self, move: Move) -> None:
        if self._step and move != self._step[0]:
            wanted = move_label(self.game, self._step[0])
            self.complaint = _("For this lesson, choose: {choice}").format(choice=wanted)
        elif self._later and len(self.history.events) + 1 == len(self._chapter.events):
            self.app.post(routes.ShowGuide(self._number + 1))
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
        real_game = self.app.poster(starts.Play())
        rows = [
            Weighty(_("Play a real game"), run=real_game, help=_("Against two easy bots.")),
            Weighty(_("Back to the home screen"), run=self.app.poster(routes.ShowHome())),
        ]
        return Prompt(_("Well played!"), rows)

    def open_menu(self) -> None:
        answers = [
            Item(_("Go on with the guide")),
            Item(_("Leave the guide"), self.app.poster(routes.ShowHome())),
        ]
        question = _("You can start it again from the home screen.")
        self.app.post(routes.Ask(_("Guided first game"), question, answers))
