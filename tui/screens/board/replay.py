"""A saved or recorded game, stepped through or played by itself."""

from functools import partial
from itertools import count
from pathlib import Path

from textual.timer import Timer

from ....core.record import Record
from ... import keymap, routes
from ...device import is_served
from ...i18n import _
from ...keymap import KeyLabel, Tab
from ...present.drawings.bars import Banner
from ...present.menu import Item, Prompt
from ...present.pace import PACES, next_pace, pace_label
from ...present.prompts.cursor import Weighty
from ...present.user_text import mention
from .base import Actions
from .recorded import RecordScreen


class ReplayScreen(RecordScreen):
    def __init__(self, record: Record, at: int = 0) -> None:
        super().__init__(record)
        self._autoplay: Timer | None = None
        self._pace = 1.0  # seconds for each turn
        self._is_over = self.history.position(len(record.events)).is_over
        self.cursor.ask(self._prompt, self.game.layout[0])
        self.scrubber.go(at or len(self.history.turns[0].events))

    def update(self) -> None:
        game = self.history.position(self.scrubber.at)
        # The hand shown is that of whoever is to play, if the record has it.
        known = "?" not in game.snapshot()["seats"][game.seat]["cards"] and not game.is_over
        self.show_position(game, game.seat if known else None)
        self.cursor.refresh()

    @property
    def _may_export(self) -> bool:
        """A guest writes nothing on the machine that serves their screen."""
        return not is_served()

    @property
    def _why_no_analysis(self) -> str:
        """A record does not say whether its table is still playing, and forbids hints."""
        return "" if self._is_over else _("This game is not over, so it cannot be analysed here.")

    def _prompt(self) -> Prompt:
        scrubber = self.scrubber
        export = _("Writes the game as a text record, in the current folder.")
        analysis = _("Opens the analysis board at this position.")
        rows = [
            *scrubber.dials(),
            Item(_("Stop") if self._autoplay else _("Autoplay"), run=self._toggle_autoplay),
            Item(
                _("Pace"),
                help=_("How long autoplay shows each turn."),
                value=pace_label(self._pace),
                step=self._change_pace,
            ),
            Item(_("To the start"), run=partial(scrubber.go, 0)),
            Item(_("To the end"), run=scrubber.go_to_end),
            Item(_("Analysis"), run=self._analyse, help=analysis, refusal=self._why_no_analysis),
        ]
        if self._may_export:
            rows.append(Weighty(_("Export"), run=self._export, help=export))
        return Prompt(_("Replay"), rows)

    def banner(self) -> Banner:
        if self.game.is_over:
            return Banner(self.outcome(), "success")
        if not self.scrubber.is_behind:
            return Banner(_("The record stops here."), "warning")
        return Banner(
            _("Replay") + " · " + _("{name} to play").format(name=mention(self.game.seat))
        )

    def keys(self) -> list[KeyLabel]:
        offered = [key for key in keymap.REPLAY if key is not keymap.EXPORT or self._may_export]
        return keymap.key_bar(offered, keymap.Situation(paused=not self._autoplay))

    def tabs(self) -> list[Tab]:
        return keymap.replay_tabs()

    def actions(self) -> Actions:
        scrubber = self.scrubber
        return {
            **super().actions(),
            **keymap.AUTOPLAY.to(self._toggle_autoplay),
            **(keymap.EXPORT.to(self._export) if self._may_export else {}),
            **keymap.ENDS.to(partial(scrubber.go, 0), scrubber.go_to_end),
            **keymap.ROUNDS.to(partial(scrubber.step_round, -1), partial(scrubber.step_round, 1)),
            **keymap.ANALYSE.to(self._analyse),
            **keymap.LEAVE.to(self.app.pop_screen),
        }

    def _analyse(self) -> None:
        self.complaint = self._why_no_analysis
        if not self.complaint:
            if self._autoplay:
                self._toggle_autoplay()
            self.app.post(routes.ShowAnalysis(self.record, at=self.scrubber.at))

    def _toggle_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = None
        else:
            if not self.scrubber.is_behind:
                self.scrubber.go(0)
            self._autoplay = self.set_interval(self._pace, self._play_on)
        self.cursor.refresh()

    def _play_on(self) -> None:
        self.scrubber.step_turn(1)
        if self._autoplay and not self.scrubber.is_behind:
            self._toggle_autoplay()
        self.paint()

    def _change_pace(self, step: int) -> None:
        self._pace = max(next_pace(self._pace, step), PACES[1])
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = self.set_interval(self._pace, self._play_on)

    def _export(self) -> None:
        try:
            path = _write_new(self.record.text())
        except OSError as error:
            notice = _("Cannot write {file}. Start from a folder that you can write to.")
            self.app.tell(notice.format(file=error.filename or "istanbul-game.txt"), trouble=True)
        else:
            self.app.tell(_("Exported to {file}.").format(file=path))


def _write_new(text: str) -> Path:
    """Under the first free name, so that no file is overwritten."""
    for number in count(1):
        path = Path(f"istanbul-game-{number}.txt").resolve()
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            continue
        break
    return path
