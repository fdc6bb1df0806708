"""A saved or recorded game, stepped through or played by itself."""

from functools import partial
from itertools import count
from pathlib import Path

from textual.timer import Timer

from ....core.record import Record
from ...choices.prompt import Choice, Dial, Prompt
from ...i18n import _
from ...model.pace import PACES, next_pace, pace_label
from ...widgets.table.bars import Banner, Key
from ...widgets.table.scene import Person, people_named
from ...words.people import mention
from .base import Actions, TableScreen


class ReplayScreen(TableScreen):
    """`at` is how many events have been played when it opens; by default, the opening's."""

    def __init__(self, record: Record, at: int = 0) -> None:
        super().__init__(record.start())
        self._record = record
        self._autoplay: Timer | None = None
        self._pace = 1.0  # seconds for each turn
        self.history.follow(record.events)
        self.cursor.ask(self._prompt, self.game.layout[0])
        self.scrubber.go(at or len(self.history.turns[0].events))

    def update(self) -> None:
        game = self.history.position(self.scrubber.at)
        # The hand shown is that of whoever is to play, if the record has it.
        known = "?" not in game.snapshot()["seats"][game.seat]["cards"] and not game.is_over
        self.show_position(game, game.seat if known else None)
        self.cursor.refresh()

    def _prompt(self) -> Prompt:
        scrubber = self.scrubber
        speed = Dial(pace_label(self._pace), self._change_pace)
        export = _("Writes the game as a text record, in the current folder.")
        rows = [
            *scrubber.dials(),
            Choice(_("Stop") if self._autoplay else _("Autoplay"), run=self._toggle_autoplay),
            Choice(_("Pace"), dial=speed, help=_("How long autoplay shows each turn.")),
            Choice(_("To the start"), run=partial(scrubber.go, 0)),
            Choice(_("To the end"), run=scrubber.go_to_end),
            Choice(_("Export"), run=self._export, help=export),
        ]
        return Prompt(_("Replay"), rows)

    def people(self) -> list[Person]:
        headers, seats = self._record.headers, range(self._record.players)
        unnamed = _("Player {number}")
        names = (headers.get(f"seat {n}") or unnamed.format(number=n + 1) for n in seats)
        return list(people_named(tuple(names)))

    def banner(self) -> Banner:
        if self.game.is_over:
            return Banner(self.outcome(), "success")
        if not self.scrubber.is_behind:
            return Banner(_("The record stops here."), "warning")
        return Banner(
            _("Replay") + " · " + _("{name} to play").format(name=mention(self.game.seat))
        )

    def keys(self) -> list[Key]:
        return [
            Key(_("Arrows"), _("step")),
            Key("Tab", _("look"), "tab"),
            Key("p", _("stop") if self._autoplay else _("autoplay"), "p"),
            Key("e", _("export"), "e"),
            Key("h", _("help"), "h"),
            Key("l", _("log"), "l"),
            Key("q", _("back"), "q"),
        ]

    def actions(self) -> Actions:
        scrubber = self.scrubber
        return {
            **super().actions(),
            "p": self._toggle_autoplay,
            "e": self._export,
            "home": partial(scrubber.go, 0),
            "end": scrubber.go_to_end,
            "pageup": partial(scrubber.step_round, -1),
            "pagedown": partial(scrubber.step_round, 1),
            "q": self.app.pop_screen,
            "escape": self.app.pop_screen,
        }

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
            path = _write_new(self._record.text())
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
