"""A session's game on the board, for a player, several at one keyboard, or a spectator."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial

from ....core import IllegalMove, Move
from ....net.protocol.failures import Failure
from ....net.session import Session
from ... import keymap, routes
from ...device import is_touch
from ...i18n import _
from ...keymap import KeyLabel, Situation, Tab
from ...present.drawings.bars import Banner
from ...present.drawings.log import Story
from ...present.drawings.scene import Person
from ...present.keyboard import OWN_TURN, Keyboard, Mode
from ...present.menu import Asker, Item, Prompt
from ...present.pace import next_pace, pace_label
from ...present.prompts.turn import end_row, turn_prompt
from ...present.prompts.waits import handover_prompt, rolling_prompt
from ...present.table_status import (
    can_pause,
    live_banner,
    people_at,
    runs_bots,
    situation,
    stoppage,
    whose_turn,
)
from ...present.targets import Spot, Zone
from ...present.text import plain, text_of
from ...present.words.failures import explain
from ...present.words.previews import AWAIT_THE_ROLL, Note, Tone
from ...present.words.table_news import table_notice
from ...symbols import POINTER
from .around import AroundTheTurns
from .base import Actions, BoardScreen
from .hints import Hints
from .timekeeping import Timekeeper

_END = Move("end")
_COMPLAINT_LASTS = 4  # seconds, in someone else's turn


class PlayingScreen(BoardScreen):
    """What a real game and the guided one share."""

    keeps_manners = True  # it has a clock, and take-backs

    def __init__(self, session: Session) -> None:
        super().__init__(session.record().start())
        self.session, self.keyboard = session, Keyboard(session)
        self._around = AroundTheTurns(self, session, self._command)
        self.hints = Hints(self, self._around.admit_hint)
        self._game_number = session.table.game
        self._asking: object = None  # the prompt starts afresh when this changes
        self._announced: object = None  # the turn for which the bell last rang
        self._chat_start = session.said if session.table.game > 1 else 0  # after a rematch
        self._chat_read = session.said
        self._chatting = False
        self._painted: object = None
        self._timekeeper = Timekeeper(self, session, self._each_second)
        self._just_undid = False
        self._complained = 0  # seconds for which the complaint has stood

    # What a subclass says.

    def hint(self) -> None:
        raise NotImplementedError

    def open_menu(self) -> None:
        raise NotImplementedError

    def final_prompt(self) -> Prompt:
        raise NotImplementedError

    def spectator_rows(self) -> list[Item]:
        return []

    # Following the session.

    def on_mount(self) -> None:
        self._unsubscribe = self.session.subscribe(self._follow_session)
        if self.keeps_manners:
            self._timekeeper.start()

    def on_unmount(self) -> None:
        self.hints.forget()
        self._unsubscribe()

    def on_screen_resume(self) -> None:
        if self._chatting:
            self._chatting, self._chat_read = False, self.session.said
            self.paint()
        self._around.put_question()

    def _each_second(self) -> None:
        self._complained = self._complained + 1 if self.complaint else 0
        if self._complained > _COMPLAINT_LASTS and self.keyboard.mode not in OWN_TURN:
            self.complaint = ""
            self.paint()
        elif self.is_current and not self.is_stale:
            self.paint_banner()

    def _follow_session(self) -> None:
        self.update()
        self._around.put_question()
        # The session also tells of this terminal's own moves, which have been painted already.
        if not self.is_stale and self._news() != self._painted:
            self.paint()

    def _news(self) -> object:
        session = self.session
        table = session.table, session.said, stoppage(session), session.given_up
        return self.game, self.cursor.prompt, self._headline(), table

    @property
    def is_stale(self) -> bool:
        """A rematch has begun, and this screen is about to be replaced."""
        return self.session.game is None or self.session.table.game != self._game_number

    def update(self) -> None:
        if self.is_stale:
            return
        keyboard, history = self.keyboard, self.history
        with self._attempting():
            keyboard.play_leftover_cards()
        history.follow(keyboard.events)
        turn = len(history.turns) - 1
        mode = keyboard.mode
        if mode not in (Mode.WATCHING, Mode.OVER):
            self.scrubber.keep_up()
        game = history.position(self.scrubber.at) if self.scrubber.is_behind else keyboard.view()
        moved = game != self.game
        self.show_position(game, keyboard.viewer)
        if moved:
            self.complaint = ""
        asking = (mode, keyboard.viewer)
        if asking != self._asking or (moved and mode in (Mode.DECIDING, Mode.HANDOVER)):
            self._asking = asking
            self.complaint = ""
            self._ask(mode)
        elif mode is not Mode.DECIDING:
            self.cursor.refresh()
        self._announce(mode, turn)

    def _ask(self, mode: Mode) -> None:
        roll = partial(self._command, self.session.submit)
        uncover = partial(self._command, self.keyboard.uncover)
        askers: dict[Mode, Asker] = {
            Mode.DECIDING: partial(turn_prompt, self.game, self._moved_idle()),
            Mode.ROLLING: partial(rolling_prompt, self.game, roll, self._undo),
            Mode.HANDOVER: partial(handover_prompt, self.game, uncover),
            Mode.WAITING: self._waiting_prompt,
            Mode.WATCHING: self._watching_prompt,
            Mode.OVER: self.final_prompt,
        }
        self.cursor.ask(askers[mode], self._own_place())
        self.hints.follow()

    def _moved_idle(self) -> bool:
        return any("idle" in event.args for event in self.history.turns[-1].events)

    def _own_place(self) -> int:
        seat = self.game.seat if self.viewer is None else self.viewer
        return self.game.snapshot()["seats"][seat]["place"]

    def _announce(self, mode: Mode, turn: int) -> None:
        mine = mode in OWN_TURN
        title = f"{POINTER} {_('Your turn')} · Istanbul" if mine else "Istanbul"
        if self.app.title != title:
            self.app.set_terminal_title(title)
        if mine and self._announced != turn:
            self._announced = turn
            if self.app.settings.bell:
                self.app.bell()
            if self.app.screen is not self and self.is_mounted:
                self.app.tell(_("Your turn"))

    @contextlib.contextmanager
    def _attempting(self) -> Iterator[None]:
        """Around a command to the session, whose refusal is told."""
        try:
            yield
        except Failure as failure:
            self.app.tell(explain(failure), trouble=True)
        except IllegalMove:  # the game moved on between the last repaint and this key
            self.complaint = _("Not at this point of the turn.")

    def _command(self, command: Callable[[], object]) -> None:
        with self._attempting():
            command()
        self.update()

    # The prompts other than a turn's.

    def _waiting_prompt(self) -> Prompt:
        title = whose_turn(self.session, self.game.seat)
        # Away from the menu, so that one Enter too many at the end of a turn does nothing.
        return Prompt(
            title,
            [*self._around.rows(), *self._bot_rows()],
            start=Spot(Zone.BOARD, self._own_place()),
        )

    def _watching_prompt(self) -> Prompt:
        rows = [*self.scrubber.dials(), *self.scrubber.way_back(), *self.spectator_rows()]
        title = _("Play is stopped") if stoppage(self.session) else _("Watching")
        return Prompt(title, [*rows, *self._around.rows(), *self._bot_rows()])

    def _bot_rows(self) -> list[Item]:
        if not can_pause(self.session):
            return []
        table = self.session.table
        if not runs_bots(self.session):
            return [
                Item(_("Resume the clock") if table.paused else _("Pause the clock"), self._pause)
            ]
        pause = _("Resume the bots") if table.paused else _("Pause the bots")
        advice, pace = _("How long a bot lingers over its turn."), pace_label(table.options.pace)
        return [
            Item(pause, run=self._pause),
            Item(_("Pace"), help=advice, value=pace, step=self._change_pace),
        ]

    # What is shown.

    def paint(self) -> None:
        if not self.is_stale:
            self._painted = self._news()
            super().paint()

    def people(self) -> list[Person]:
        return people_at(self.session)

    def story(self) -> Story:
        session, story = self.session, super().story()
        story = story._replace(chat=session.said_since(self._chat_start), asides=session.set_aside)
        return story._replace(remarks=session.table.remarks, handovers=session.table.handovers)

    def notes(self) -> list[Note]:
        hint = [Note(self.hints.text, Tone.ADVICE)] if self.hints.text else []
        notes, choice = super().notes(), self.cursor.choice
        if choice and choice.refusal and self.cursor.focus.zone is Zone.MENU and self._is_stuck():
            if is_touch():
                way_out = _("You can undo your move, or end the turn.")
            else:
                way_out = _("{undo} goes back; {end} ends the turn.").format_map(keymap.NAMES)
            notes = [notes[0], Note(way_out, Tone.ADVICE), *notes[1:]]
        elif choice and self._is_only_suggested(choice):
            notes = [Note(text_of(plain(choice.label)), Tone.HEADING), *notes]
        if self.cursor.armed:  # what a second tap would play must not be crowded out
            hint, notes = [], [*notes, *hint]
        stopped = stoppage(self.session)
        if stopped and self.keyboard.mode in OWN_TURN:
            return [
                *hint,
                Note(_("Your move will be kept until play goes on."), Tone.ADVICE),
                *notes,
            ]
        return [*stopped, *([Note("")] if stopped else []), *hint, *notes]

    def _is_only_suggested(self, choice: Item) -> bool:
        """The focus is on a button that no finger has touched, so its preview needs a name."""
        is_button = self.cursor.focus.zone is Zone.MENU and not choice.step
        return is_touch() and is_button and bool(choice.move) and not self.cursor.armed

    def _is_stuck(self) -> bool:
        """The turn has led to a Place with nothing to do."""
        cursor = self.cursor
        return (
            self.keyboard.can_undo and not cursor.is_nested and cursor.focus == cursor.prompt.start
        )

    def _luck(self) -> str:
        """What the latest roll or draw of this turn has just brought."""
        turn = self.history.turns[-1]
        lucky = turn.events and turn.events[-1].verb in ("roll", "drew")
        return turn.told(self.viewer, self.scrubber.at).latest if lucky else ""

    def banner(self) -> Banner:
        timed = self.keeps_manners and not self.scrubber.is_behind
        return self._headline()._replace(clock=self._timekeeper.clock() if timed else None)

    def _headline(self) -> Banner:
        if self.scrubber.is_behind:
            brief = _("Looking back.")
            looking = (
                brief if is_touch() else _("Looking back. The End key returns to the present.")
            )
            return Banner(looking, "primary", table_notice(self.session) or "", brief)
        if self.keyboard.mode is Mode.OVER:
            return Banner(self.outcome(), "success")
        return live_banner(self.session, self.keyboard.mode, self.game.seat, self._luck())

    def keys(self) -> list[KeyLabel]:
        return keymap.key_bar(keymap.GAME, self._situation())

    def tabs(self) -> list[Tab]:
        return keymap.game_tabs(self._situation())

    def _situation(self) -> Situation:
        unread = len(self.session.said_since(self._chat_read))
        return situation(self.session, self.keyboard, self.cursor, unread, self._can_take_back)

    @property
    def _can_take_back(self) -> bool:
        return self.keeps_manners and self._around.can_take_back

    # What the keys do.

    def actions(self) -> Actions:
        if self.is_stale:
            return {}
        return {
            **super().actions(),
            **keymap.UNDO.to(self._undo),
            **keymap.END_TURN.to(self._end_turn),
            **keymap.HINT.to(self.hint),
            **keymap.PAUSE.to(self._pause),
            **keymap.CHAT.to(self._open_chat),
            **keymap.MENU.to(self.open_menu),
            **keymap.PRESENT.to(self.scrubber.go_to_end),
            **keymap.ESCAPE.to(self.cursor.back if self.cursor.is_nested else self.open_menu),
        }

    def picker_shown(self) -> None:
        self.hints.point()

    def play(self, move: Move) -> None:
        unread = self.session.said_since(self._chat_read)
        if unread and unread[0].at >= self.history.turns[-1].first:
            self._chat_read = self.session.said  # it came in this turn, so it is in view in the log
        self.hints.played(move)
        self._just_undid = False
        with self._attempting():
            self.session.play(move, submit=move.verb not in AWAIT_THE_ROLL)
        self.update()

    def _undo(self) -> None:
        if self.cursor.back():
            return
        just_undid, self._just_undid = self._just_undid, self.keyboard.can_undo
        if not self.keyboard.can_undo:
            self._offer_take_back(one_too_many=just_undid)
            return
        self.hints.forget()
        undone = self.session.undo()
        self.update()
        self.cursor.point(self.cursor.prompt.spot_of(undone) or self.cursor.focus)

    def _offer_take_back(self, *, one_too_many: bool) -> None:
        if not self._can_take_back:
            self.complaint = _("Nothing to undo: rolls, draws and ended turns are final.")
        elif one_too_many:
            self.complaint = _("Nothing more to undo. Once more asks to take back.")
        else:
            self._around.open_take_back()

    def _end_turn(self) -> None:
        if self.is_deciding():
            asking = self.cursor.is_nested and self.cursor.prompt.spot_of(_END)
            if not asking:
                self.choose(end_row(self.game))

    def is_deciding(self) -> bool:
        """Whether a decision is open, with a complaint if not."""
        mode = self.keyboard.mode
        if mode is not Mode.DECIDING:
            mine = mode in OWN_TURN
            self.complaint = _("Finish this step first.") if mine else _("It is not your turn.")
        return mode is Mode.DECIDING

    def _pause(self) -> None:
        if can_pause(self.session):
            self._command(partial(self.session.controls.pause, not self.session.table.paused))
        else:
            self.complaint = _("Only the host can pause, and only bots or a clock.")

    def _change_pace(self, step: int) -> None:
        self.app.change_settings(pace=next_pace(self.session.table.options.pace, step))

    def _open_chat(self) -> None:
        self._chatting = True
        self.app.post(routes.ShowChat(self.session))
