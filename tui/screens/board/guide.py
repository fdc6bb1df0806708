"""A lesson: the game screen itself, with a text at its foot, and arranged dice and rivals.

It may be opened over a table, whose session goes on beneath it.
"""

from ....core import Move
from ....net import starts
from ....net.connect import open_session
from ....net.script import Script
from ....net.session import Session
from ... import keymap, routes
from ...device import is_served
from ...i18n import _
from ...keymap import Situation
from ...present.drawings.bars import Banner
from ...present.drawings.log import Story
from ...present.keyboard import Mode
from ...present.lessons import LEARNING, lesson_after, lesson_named
from ...present.lessons.fields import text_of_step
from ...present.lessons.first_game import FIRST_GAME
from ...present.lessons.lesson import LEARNER, Lesson, Step
from ...present.memo import Memo
from ...present.menu import Item, Prompt
from ...present.prompts.cursor import Weighty
from ...present.table_status import is_asked
from ...present.targets import Spot, Zone
from ...present.words.labels import move_label
from ...settings import Settings
from .base import Actions
from .playing import PlayingScreen

_LONGEST_WAIT = 1.5  # seconds, for all the rivals together


async def open_chapter(route: routes.ShowGuide, settings: Settings) -> "GuideScreen":
    lesson = lesson_named(route.lesson)
    chapter, rivals = lesson.chapters[route.chapter], lesson.players - 1
    script = Script(chapter.opening, *chapter.others())
    start = starts.Play(bots=("easy",) * rivals, save=False, script=script)
    session = await open_session(start, settings.name, min(settings.pace, _LONGEST_WAIT / rivals))
    return GuideScreen(session, lesson, route.chapter)


class GuideScreen(PlayingScreen):
    keeps_manners = False

    def __init__(self, session: Session, lesson: Lesson, number: int) -> None:
        super().__init__(session)
        self.lesson, self._number = lesson, number
        self._chapter, *self._later = lesson.chapters[number:]
        self._text = Memo[str]()
        self.add_class(LEARNING)

    def on_mount(self) -> None:
        self.app.table_changed.subscribe(self, lambda _news: self.paint())

    def on_unmount(self) -> None:
        self.app.call_later(self.session.close)

    @property
    def _next(self) -> tuple[Move, Step] | None:
        """The next event and its step. None once the lesson is over."""
        steps = self._chapter.steps[len(self.history.events) - len(self._chapter.opening) :]
        return steps[0] if steps else None

    @property
    def _table(self) -> Session | None:
        """The real one, from which the learner has come."""
        sessions = (getattr(screen, "session", None) for screen in self.app.screen_stack)
        return next((each for each in sessions if each and each is not self.session), None)

    # What is shown.

    def advice(self) -> str:
        if self._next and self.game.seat != LEARNER:
            if self.game.players == 2:
                return _("Your rival plays. The log tells you what they do.")
            return _("Your rivals play. The log tells you what they do.")
        step = self._next[1] if self._next else self.lesson.farewell
        letter = self.people()[LEARNER].letter
        asked = step, letter, self.app.settings
        return self._text.get(asked, lambda: text_of_step(self._chapter, step, letter))

    def banner(self) -> Banner:
        if (table := self._table) and (table.can_play or is_asked(table)):
            return Banner(_("The real table is waiting for you."), "warning")
        if self._next or self.game.is_over:
            return super().banner()
        return Banner("✓ " + _(self.lesson.title), "success")

    def story(self) -> Story:
        return super().story()._replace(first=1)

    def update(self) -> None:
        asked = self.cursor.prompt
        super().update()
        if not self._next:
            self._note_as_done()
        elif self.cursor.prompt is not asked:
            self.picker_shown()

    def _ask(self, mode: Mode) -> None:
        super()._ask(mode if self._next else Mode.OVER)

    def _situation(self) -> Situation:
        now = super()._situation()._replace(can_pause=False)
        return now if self._next else now._replace(can_end=False, hints=False)

    def _announce(self, mode: Mode, turn: int) -> None:
        """The bell and the window's title are left to real games."""

    def _bot_rows(self) -> list[Item]:
        return []

    def _note_as_done(self) -> None:
        done = self.app.settings.lessons
        if self.lesson.name not in done:
            self.app.change_settings(lessons=[*done, self.lesson.name])

    # Keeping to the lesson.

    def _wanted_spot(self) -> Spot | None:
        return self.cursor.prompt.spot_of(self._next[0]) if self._next else None

    def picker_shown(self) -> None:
        """Finding a Place is left to the learner, but a menu opens on the lesson's row."""
        spot = self._wanted_spot()
        # The first game teaches the way from the board to the menu.
        teaches_tab = self.lesson is FIRST_GAME and self.cursor.focus.zone is Zone.BOARD
        if spot and spot.zone is Zone.MENU and not teaches_tab:
            self.cursor.point(spot)

    def hint(self) -> None:
        if not self._wanted_spot():
            self.cursor.back_to_top()
        if spot := self._wanted_spot():
            self.cursor.point(spot)

    def actions(self) -> Actions:
        """A lesson that is over has no turn to end, and none has a pause or a chat."""
        idle = [keymap.PAUSE, keymap.CHAT] + ([] if self._next else [keymap.END_TURN])
        keys = {key for binding in idle for key in binding.keys}
        return {key: action for key, action in super().actions().items() if key not in keys}

    def play(self, move: Move) -> None:
        if not self._next:
            return
        if move != self._next[0]:
            wanted = move_label(self.game, self._next[0])
            self.complaint = _("For this lesson, choose: {choice}").format(choice=wanted)
        elif self._later and len(self.history.events) + 1 == len(self._chapter.events):
            self.app.post(routes.ShowGuide(self._number + 1, self.lesson.name))
        else:
            super().play(move)

    # The ways out.

    def final_prompt(self) -> Prompt:
        rows: list[Item] = []
        if following := lesson_after(self.lesson):
            start = self.app.poster(routes.ShowGuide(lesson=following.name))
            advice = f"{_(following.title)}. {_(following.teaches)}"
            rows.append(Weighty(_("Next lesson"), run=start, help=advice))
        rows.append(Weighty(_("All the lessons"), run=self._show_list))
        if self._table or is_served():
            rows.append(Weighty(_("Back to the table"), run=self._leave))
        else:
            real_game = self.app.poster(starts.Play())
            advice = _("Against two easy bots.")
            rows.append(Weighty(_("Play a real game"), run=real_game, help=advice))
        return Prompt(_("Well played!"), rows)

    def open_menu(self) -> None:
        again = self.app.poster(routes.ShowGuide(lesson=self.lesson.name))
        away = _("Back to the table") if self._table or is_served() else _("Leave the lessons")
        answers = [
            Item(_("Go on with the lesson")),
            Item(_("Start it again"), again),
            Item(_("All the lessons"), self._show_list),
            Item(away, self._leave),
        ]
        self.app.post(routes.Ask(_(self.lesson.title), _(self.lesson.teaches), answers))

    def _show_list(self) -> None:
        self.app.pop_screen()
        if not self.app.screen.has_class(LEARNING):
            self.app.post(routes.ShowLessons())

    def _leave(self) -> None:
        """For the home screen, the welcome page or the table. `ShowHome` would give up a seat."""
        _backdrop, _first, *over = self.app.screen_stack
        for _screen in over:
            self.app.pop_screen()
