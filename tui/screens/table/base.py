"""What a game, a replay and the guided game share: the table's parts, the focus and the keys."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events, getters
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.widget import Widget

from ....core import Game, Move
from ...app import IstanbulApp
from ...choices.cursor import Cursor
from ...choices.details import details
from ...choices.prompt import Choice, Spot, Zone
from ...choices.scrubber import Scrubber
from ...i18n import _, ngettext
from ...memo import Memo
from ...model.history import History
from ...symbols import RUBY
from ...widgets.table.bars import Banner, Key, draw_banner, draw_keys
from ...widgets.table.board import draw_board
from ...widgets.table.canvas import Canvas
from ...widgets.table.lines import Line, Run, wrap
from ...widgets.table.log import Story, draw_log
from ...widgets.table.panel import draw_panel
from ...widgets.table.plan import SMALLEST, Plan, plan_for
from ...widgets.table.players import draw_hand, draw_players
from ...widgets.table.scene import Command, Nudge, Person, Reveal, Scene
from ...words.holdings import hand_of
from ...words.names import listed
from ...words.people import mention
from ...words.previews import Note

_PARTS = ("banner", "board", "players", "hand", "panel", "log", "keys", "plea")
_SYNONYMS = {"space": "enter", "question_mark": "h", "f1": "h", "backspace": "u"}

Actions = dict[str, Callable[[], object]]


class _TableLayout(Layout):
    name = "table"

    def __init__(self, plan: Callable[[Size], Plan | None]) -> None:
        self._plan = plan

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        plan = self._plan(size)
        regions = plan.regions if plan else {"plea": size.region}
        return [
            WidgetPlacement(regions[child.id], NULL_OFFSET, NULL_SPACING, child)
            for child in children
            if child.id in regions
        ]


class TableScreen(Screen[None]):
    """A subclass sets `game`, `viewer` and the cursor's prompt in `update`; this paints them."""

    app = getters.app(IstanbulApp)
    AUTO_FOCUS = None
    DEFAULT_CSS = "TableScreen { overflow: hidden; }"

    def __init__(self, start: Game) -> None:
        super().__init__()
        self.history = History(start)
        self.scrubber = Scrubber(self.history, self.update)
        self.cursor = Cursor(start.layout, start.players, self.play)
        self.game = start  # the position shown
        self.viewer: int | None = None  # whose hand is shown
        self.complaint = ""  # why the last key did nothing
        self._details, self._log = Memo[list[Note]](), Memo[list[Line]]()
        self._painted_for: Size | None = None
        self._parts = {name: Canvas(name) for name in _PARTS}
        self._table_layout = _TableLayout(self._plan)

    # What a subclass says.

    def update(self) -> None:
        """Brings the position and the prompt up to date."""
        raise NotImplementedError

    def people(self) -> Sequence[Person]:
        raise NotImplementedError

    def banner(self) -> Banner:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        raise NotImplementedError

    def play(self, move: Move) -> None:
        """The cursor has chosen this move. Only prompts with moves in them lead here."""

    def notes(self) -> list[Note]:
        asked = (self.cursor.prompt, self.cursor.focus, self.game)
        return self._details.get(asked, lambda: details(self.game, self.cursor))

    def advice(self) -> str:
        return ""

    def story(self) -> Story:
        names = [person.name for person in self.people()]
        return Story(self.history, self.scrubber.at, self.viewer, names)

    def outcome(self) -> str:
        winners = self.game.winners
        sentence = ngettext("{names} wins!", "{names} share the win!", len(winners))
        return f"{RUBY} " + sentence.format(names=listed(map(mention, winners)))

    # Painting.

    @property
    def layout(self) -> Layout:
        return self._table_layout

    def _plan(self, size: Size) -> Plan | None:
        return plan_for(size, self.game.players, self.game.layout)

    def compose(self) -> ComposeResult:
        yield from self._parts.values()

    def on_mount(self) -> None:
        self.app.settings_changed.subscribe(self, self._settings_changed)
        self.update()
        self.paint()

    def on_resize(self) -> None:
        if self._painted_for != self.app.size:
            self.paint()

    def _settings_changed(self, _settings: object) -> None:
        self.cursor.back_to_top()
        self.cursor.refresh()
        self.update()
        self.paint()

    def scene(self) -> Scene:
        return Scene(
            now=self.game.snapshot(),
            before=self.history.before(self.scrubber.at).snapshot(),
            layout=self.game.layout,
            people=self.people(),
            viewer=self.viewer,
            prompt=self.cursor.prompt,
            focus=self.cursor.focus,
            ascii=self.app.settings.ascii,
            pictures=not (self.app.settings.ascii or self.app.no_color),
        )

    def show_position(self, game: Game, viewer: int | None) -> None:
        self.game, self.viewer = game, viewer
        self.cursor.hand = [card for card, _count in hand_of(game.snapshot(), viewer)]

    def paint(self) -> None:
        self._painted_for = self.app.size
        for name, lines in self._drawings(self.app.size).items():
            self._parts[name].show(lines, self.app.settings)

    def _drawings(self, size: Size) -> dict[str, list[Line]]:
        plan = self._plan(size)
        if plan is None:
            plea = _("Please make the window at least {width}×{height}. The game is kept.")
            text = plea.format(width=SMALLEST.width, height=SMALLEST.height)
            return {"plea": wrap([Run(text)], size.width)}
        scene = self.scene()
        banner = Banner(f"✗ {self.complaint}", "error") if self.complaint else self.banner()
        log = self._log_lines(scene, plan)
        return {
            "banner": [draw_banner(scene, banner, size.width)],
            "board": draw_board(scene, plan),
            "players": draw_players(scene, plan),
            "hand": draw_hand(scene, plan),
            "panel": draw_panel(scene, plan, self.notes(), log),
            "log": log,
            "keys": [draw_keys(self.keys(), size.width)],
        }

    def _log_lines(self, scene: Scene, plan: Plan) -> list[Line]:
        story, advice = self.story(), self.advice()
        asked = (story, advice, plan, self.game, self.app.settings)
        return self._log.get(asked, lambda: draw_log(scene, story, plan, advice))

    # Keys and the mouse. Whatever they do is painted once, afterwards.

    def actions(self) -> Actions:
        """What each key does. A click on a key's label does the same."""
        cursor = self.cursor
        return {
            "left": partial(cursor.step, -1, 0),
            "right": partial(cursor.step, 1, 0),
            "up": partial(cursor.step, 0, -1),
            "down": partial(cursor.step, 0, 1),
            "tab": partial(cursor.next_zone, 1),
            "shift+tab": partial(cursor.next_zone, -1),
            "enter": self.choose,
            **{key: partial(cursor.point, spot) for key, spot in cursor.numbered().items()},
            "h": self._open_help,
            "l": self._open_log,
            "r": self._open_rules,
            **{key: partial(self._choose_at, spot) for key, spot in cursor.shortcuts().items()},
        }

    def choose(self, choice: Choice | None = None) -> None:
        self.complaint = self.cursor.choose(choice) or self.complaint

    def on_key(self, event: events.Key) -> None:
        key = _SYNONYMS.get(event.key, event.key.lower())
        if action := self.actions().get(key):
            event.stop()
            event.prevent_default()
            # What cannot be seen cannot be played, but there is always a way out.
            if self._plan(self.app.size) or key in ("m", "q", "escape"):
                self._do(action)

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        if isinstance(event.target, Spot):
            self._do(partial(self.cursor.point, event.target))

    def on_canvas_clicked(self, event: Canvas.Clicked) -> None:
        match event.target:
            case Command(key) if key in self.actions():
                self._do(self.actions()[key])
            case Reveal(spot):
                self._do(partial(self.cursor.point, spot))
            case Nudge(row, step):
                self.cursor.point(Spot(Zone.MENU, row))
                if self.cursor.choice and self.cursor.choice.dial:
                    self._do(partial(self.cursor.step, step, 0))
            # A double click would land on whatever took the place of what the first one chose.
            case Spot() as spot if not event.repeated:
                self._do(partial(self._choose_at, spot))

    def _do(self, action: Callable[[], object]) -> None:
        # Keys typed ahead can arrive after an earlier one has opened another screen.
        if self.app.screen is self:
            self.complaint = ""
            action()
            self.paint()

    def _choose_at(self, spot: Spot) -> None:
        self.cursor.point(spot)
        choice = self.cursor.choice
        if self.cursor.focus == spot and choice and not choice.dial:
            self.choose()

    def _open_help(self) -> None:
        from .pages import FocusHelp

        self.app.push_screen(FocusHelp(self.notes(), self.story().names))

    def _open_log(self) -> None:
        from .pages import WholeLog

        self.app.push_screen(WholeLog(self.story))

    def _open_rules(self) -> None:
        from ..rules import RulesScreen

        topics = {Zone.BOARD: "places", Zone.HAND: "cards", Zone.PLAYERS: "legend"}
        self.app.push_screen(RulesScreen(topics.get(self.cursor.focus.zone, "turn")))
