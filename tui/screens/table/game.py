"""The game in progress, for a player, several players at one keyboard, or a spectator."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ....core import IllegalMove, Move
from ....net.failures import Failure
from ....net.io.session import Session
from ...choices.pickers import offer
from ...choices.prompt import Asker, Choice, Dial, Prompt, Spot, Zone
from ...choices.turn import turn_prompt
from ...i18n import _
from ...model.chair import OWN_TURN, Chair, Mode
from ...model.pace import PACES, next_pace, pace_label
from ...symbols import GOVERNOR, POINTER, SMUGGLER
from ...widgets.table.bars import Banner, Key
from ...widgets.table.log import Story
from ...widgets.table.scene import Person
from ...words.failures import explain
from ...words.keys import yes_key
from ...words.people import mention
from ...words.previews import Note, Tone
from .base import Actions, TableScreen
from .hints import Hints
from .status import game_keys, live_banner, people_at, runs_bots, whose_turn

_END = Move("end")
_LAST_LOOK = 1.5  # seconds at most that the final board stays before the result covers it


class GameScreen(TableScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session.record().start())
        self.session, self.chair = session, Chair(session)
        self._hints = Hints(self)
        self._game_number = session.table.game
        self._situation: object = None  # the prompt starts afresh when this changes
        self._announced: object = None  # the turn for which the bell last rang
        self._chat_start = len(session.chat) if session.table.game > 1 else 0  # after a rematch
        self._chat_read = len(session.chat)
        self._chatting = False
        self._painted: object = None
        self._result_due = True

    def on_mount(self) -> None:
        self._unsubscribe = self.session.subscribe(self._changed)

    def on_unmount(self) -> None:
        self._hints.forget()
        self._unsubscribe()

    def on_screen_resume(self) -> None:
        if self._chatting:
            self._chatting, self._chat_read = False, len(self.session.chat)
            self.paint()
        self._schedule_result()

    def _changed(self) -> None:
        self.update()
        # The session also tells of this terminal's own moves, which have been painted already.
        if not self.is_stale and self._news() != self._painted:
            self.paint()

    def _news(self) -> object:
        session = self.session
        return self.game, self.cursor.prompt, self.banner(), session.table, len(session.chat)

    # Following the session.

    @property
    def is_stale(self) -> bool:
        """A rematch has begun, and this screen is about to be replaced."""
        return self.session.game is None or self.session.table.game != self._game_number

    def update(self) -> None:
        if self.is_stale:
            return
        chair, history = self.chair, self.history
        self._attempt(chair.settle)
        history.follow(chair.events)
        turn = len(history.turns) - 1
        mode = chair.mode
        if mode not in (Mode.WATCHING, Mode.OVER):
            self.scrubber.keep_up()
        game = history.position(self.scrubber.at) if self.scrubber.is_behind else chair.view()
        moved = game != self.game
        self.show_position(game, chair.viewer)
        situation = (mode, chair.viewer)
        if situation != self._situation or (moved and mode in (Mode.DECIDING, Mode.HANDOVER)):
            self._situation = situation
            self.complaint = ""
            self._ask(mode)
        elif mode is not Mode.DECIDING:
            self.cursor.refresh()
        self._announce(mode, turn)
        self._schedule_result()

    def _ask(self, mode: Mode) -> None:
        askers: dict[Mode, Asker] = {
            Mode.DECIDING: partial(turn_prompt, self.game, self._moved_idle()),
            Mode.ROLLING: self._rolling_prompt,
            Mode.HANDOVER: self._handover_prompt,
            Mode.WAITING: self._waiting_prompt,
            Mode.WATCHING: self._watching_prompt,
            Mode.OVER: self.final_prompt,
        }
        self.cursor.ask(askers[mode], self._own_place())
        self._hints.follow()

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

    def _schedule_result(self) -> None:
        if self._result_due and self.game.is_over and self.is_active:
            self._result_due = False
            delay = min(self.session.table.options.pace, _LAST_LOOK)
            self.set_timer(max(delay, PACES[1]), self.show_result)

    def _attempt(self, command: Callable[[], object]) -> None:
        try:
            command()
        except Failure as failure:
            self.app.tell(explain(failure), trouble=True)
        except IllegalMove:  # the game moved on between the last repaint and this key
            self.complaint = _("Not at this point of the turn.")

    def _command(self, command: Callable[[], object]) -> None:
        self._attempt(command)
        self.update()

    # The prompts other than a turn's.

    def _rolling_prompt(self) -> Prompt:
        governor = self.game.snapshot()["step"] == "roll_governor"
        label = _("Roll to move {visitor}").format(visitor=GOVERNOR if governor else SMUGGLER)
        roll = partial(self._command, self.chair.roll)
        row = Choice(label, run=roll, help=_("This cannot be undone."))
        return Prompt(_("Paid"), [row, Choice("← " + _("Undo"), run=self._undo)])

    def _handover_prompt(self) -> Prompt:
        advice = _("Cards stay hidden until {name} has the keyboard.")
        uncover = partial(self._command, self.chair.uncover)
        name = mention(self.game.seat)
        row = Choice(_("I am {name}").format(name=name), run=uncover, key=yes_key())
        away = Spot(Zone.BOARD, self._own_place())  # or the last player's Enter would uncover them
        return Prompt(_("Next player"), [row], start=away, help=advice.format(name=name))

    def _waiting_prompt(self) -> Prompt:
        title = whose_turn(self.session, self.game.seat)
        # Away from the menu, so that one Enter too many at the end of a turn does nothing.
        return Prompt(title, self._bot_rows(), start=Spot(Zone.BOARD, self._own_place()))

    def _watching_prompt(self) -> Prompt:
        rows = self.scrubber.dials()
        if self.scrubber.is_behind:
            rows.append(Choice(_("Back to the present"), run=self.scrubber.go_to_end))
        return Prompt(_("Watching"), [*rows, *self._bot_rows()])

    def final_prompt(self) -> Prompt:
        result = Choice(_("See the result"), run=self.show_result)
        return Prompt(_("Game over"), [result, *self.scrubber.dials()])

    def _bot_rows(self) -> list[Choice]:
        if not runs_bots(self.session):
            return []
        table = self.session.table
        pause = _("Resume the bots") if table.paused else _("Pause the bots")
        dial = Dial(pace_label(table.options.pace), self._change_pace)
        return [
            Choice(pause, run=self._pause),
            Choice(_("Pace"), dial=dial, help=_("How long a bot lingers over its turn.")),
        ]

    # What is shown.

    def paint(self) -> None:
        if not self.is_stale:
            self._painted = self._news()
            super().paint()

    def people(self) -> list[Person]:
        return people_at(self.session)

    def story(self) -> Story:
        return replace(super().story(), chat=self.session.chat[self._chat_start :])

    def notes(self) -> list[Note]:
        hint = [Note(self._hints.text, Tone.ADVICE)] if self._hints.text else []
        notes, choice = super().notes(), self.cursor.choice
        if choice and choice.refusal and self.cursor.focus.zone is Zone.MENU and self._is_stuck():
            notes = [notes[0], Note(_("u goes back; e ends the turn."), Tone.ADVICE), *notes[1:]]
        return [*hint, *notes]

    def _is_stuck(self) -> bool:
        """The turn has led to a Place with nothing to do."""
        cursor = self.cursor
        return self.chair.can_undo and not cursor.is_nested and cursor.focus == cursor.prompt.start

    def _luck(self) -> str:
        """What the latest roll or draw of this turn has just brought."""
        turn = self.history.turns[-1]
        lucky = turn.events and turn.events[-1].verb in ("roll", "drew")
        return turn.told(self.viewer, self.scrubber.at).latest if lucky else ""

    def banner(self) -> Banner:
        if self.scrubber.is_behind:
            return Banner(_("Looking back. The End key returns to the present."), "primary")
        if self.chair.mode is Mode.OVER:
            return Banner(self.outcome(), "success")
        return live_banner(self.session, self.chair.mode, self.game.seat, self._luck())

    def keys(self) -> list[Key]:
        unread = len(self.session.chat) - self._chat_read
        return game_keys(self.session, self.chair, self.cursor, unread)

    # What the keys do.

    def actions(self) -> Actions:
        if self.is_stale:
            return {}
        return {
            **super().actions(),
            "u": self._undo,
            "e": self._end_turn,
            "i": self.hint,
            "p": self._pause,
            "c": self._open_chat,
            "m": self.open_menu,
            "q": self.open_menu,
            "end": self.scrubber.go_to_end,
            "escape": self.cursor.back if self.cursor.is_nested else self.open_menu,
        }

    def choose(self, choice: Choice | None = None) -> None:
        super().choose(choice)
        if self.cursor.is_nested:
            self._hints.point()

    def play(self, move: Move) -> None:
        chat = self.session.chat
        if chat[self._chat_read :] and chat[self._chat_read].at >= self.history.turns[-1].first:
            self._chat_read = len(chat)  # it came in this turn, so it is in view in the log
        self._hints.played(move)
        self._command(partial(self.chair.play, move))

    def _undo(self) -> None:
        if self.cursor.back():
            return
        if not self.chair.can_undo:
            self.complaint = _("Nothing to undo: rolls, draws and ended turns are final.")
            return
        self._hints.forget()
        undone = self.chair.undo()
        self.update()
        self.cursor.point(self.cursor.prompt.spot_of(undone) or self.cursor.focus)

    def _end_turn(self) -> None:
        if self._is_deciding():
            asking = self.cursor.is_nested and self.cursor.prompt.spot_of(_END)
            if not asking:
                ends = (row for row in turn_prompt(self.game).rows if row.move == _END)
                self.choose(next(ends, None) or offer(self.game, _END))

    def hint(self) -> None:
        if not self.session.table.options.hints:
            self.complaint = _("This table plays without hints.")
        elif self._is_deciding():
            self._hints.ask()

    def _is_deciding(self) -> bool:
        """Whether a decision is open, with a complaint if not."""
        mode = self.chair.mode
        if mode is not Mode.DECIDING:
            mine = mode in OWN_TURN
            self.complaint = _("Finish this step first.") if mine else _("It is not your turn.")
        return mode is Mode.DECIDING

    def _pause(self) -> None:
        if runs_bots(self.session):
            self._command(partial(self.session.pause, not self.session.table.paused))
        else:
            self.complaint = _("Only the host can pause, and only bots.")

    def _change_pace(self, step: int) -> None:
        self.app.change_settings(pace=next_pace(self.session.table.options.pace, step))

    def _open_chat(self) -> None:
        from ..chat import ChatScreen

        self._chatting = True
        self.app.push_screen(ChatScreen(self.session))

    def open_menu(self) -> None:
        from ..table_menu import TableMenu

        self.app.push_screen(TableMenu(self.session))

    def show_result(self) -> None:
        from ..result import ResultScreen

        if self.app.screen is self and not self.is_stale:
            self.app.push_screen(ResultScreen(self.session))
        else:
            self._result_due = True
