"""What a game, a replay and the guided game share: the screen's parts, the focus and the keys."""

import time
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from textual import events, getters
from textual.app import ComposeResult
from textual.geometry import Size
from textual.timer import Timer

from ....core import Game, Move
from ....core.public import Public, public_knowledge
from ... import keymap, routes
from ...base_app import BaseApp
from ...compat import PlacedScreen, Regions
from ...i18n import language, ngettext
from ...keymap import KeyLabel, Tab
from ...present.drawings.bars import Banner
from ...present.drawings.log import Story
from ...present.drawings.plan import Plan, plan_for
from ...present.drawings.poster import Poster
from ...present.drawings.scene import Person, Scene
from ...present.history import History
from ...present.memo import Memo
from ...present.menu import Item
from ...present.motion import FRAME, STILL, Motion
from ...present.prompts.cursor import Cursor
from ...present.prompts.details import details
from ...present.prompts.scrubber import Scrubber
from ...present.rolls import Roll, latest_roll
from ...present.targets import Command, Nudge, Reveal, Sheet, Spot, Zone
from ...present.user_text import mention
from ...present.words.holdings import all_holdings, hand_of, with_the_table
from ...present.words.names import listed
from ...present.words.previews import Note
from ...symbols import RUBY
from ...widgets.canvas import Canvas
from ...widgets.taps import TapScreen
from .painter import PARTS, Drawings, Painter, Words, banner_part, draw_plea, moving_parts

Actions = dict[str, keymap.Action]


class BoardScreen(PlacedScreen, TapScreen):
    """A subclass sets `game`, `viewer` and the cursor's prompt in `update`; this paints them."""

    app = getters.app(BaseApp)
    AUTO_FOCUS = None
    DEFAULT_CSS = "BoardScreen { overflow: hidden; }"

    def __init__(self, start: Game) -> None:
        super().__init__()
        self.history = History(start)
        self.scrubber = Scrubber(self.history, self.update)
        self.cursor = Cursor(start.layout, start.players)
        self.game = start  # the position shown
        self.viewer: int | None = None  # whose hand is shown
        self.complaint = ""  # why the last key did nothing
        self._details, self._painter = Memo[list[Note]](), Painter()
        self._public, self._roll = Memo[Public](), Memo[Roll | None]()
        self._motion = Motion()
        self._next_frame: Timer | None = None
        self._placed: Plan | None = None
        self._painted_for: Size | None = None
        self._scene: Scene | None = None  # as last painted
        self._last_tap: Canvas.Clicked | None = None  # that counted
        self._parts = {name: Canvas(name, has_names=name != "board") for name in PARTS}

    # What a subclass says.

    def update(self) -> None:
        """Brings the position and the prompt up to date."""
        raise NotImplementedError

    def people(self) -> Sequence[Person]:
        raise NotImplementedError

    def banner(self) -> Banner:
        raise NotImplementedError

    def keys(self) -> list[KeyLabel]:
        raise NotImplementedError

    def tabs(self) -> list[Tab]:
        raise NotImplementedError

    def play(self, move: Move) -> None:
        """The player has chosen this move. Only prompts with moves in them lead here."""

    def picker_shown(self) -> None:
        """A choice has opened a picker, or left one open."""

    def notes(self) -> list[Note]:
        asked = (self.cursor.prompt, self.cursor.focus, self.game)
        return self._details.get(asked, lambda: details(self.game, self.cursor, self.public()))

    def public(self) -> Public:
        events, at = self.history.events, self.scrubber.at
        return self._public.get(self.game, lambda: public_knowledge(self.game, events[:at]))

    def follower(self) -> int | None:
        """The seat since whose last turn changes are marked. For nobody, the latest turn's are."""
        return None

    def poster(self) -> Poster | None:
        """The invitation, if this is a spectator's screen, which a whole room may be watching."""
        return None

    def advice(self) -> str:
        return ""

    def controls(self) -> Sequence[tuple[str, str]]:
        """For the help page, if the keys are not those of a game."""
        return ()

    def story(self) -> Story:
        people = self.people()
        names, given = [each.name for each in people], [each.given for each in people]
        return Story(self.history, self.scrubber.at, self.viewer, names, given=given)

    def outcome(self) -> str:
        winners = self.game.winners
        sentence = ngettext("{names} wins!", "{names} share the win!", len(winners))
        return f"{RUBY} " + sentence.format(names=listed(map(mention, winners)))

    # Painting.

    def regions(self, size: Size) -> Regions:
        plan = self._placed = self.plan(size)
        return plan.regions if plan else {"plea": size.region}

    def plan(self, size: tuple[int, int]) -> Plan | None:
        game, touch, poster = self.game, self.app.settings.touch, self.poster()
        watching, rows = poster is not None, poster.rows if poster else 0
        return plan_for(size, game.players, game.layout, touch, watching=watching, poster=rows)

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
        history, at = self.history, self.scrubber.at
        last = history.before(at)
        # The opening is no news, and a turn that has just ended stays marked until another begins.
        since = max(history.recap_from(self.follower(), at), 1)
        before = history.turns[since].start if since < history.turn_at(max(at - 1, 0)) else last
        return Scene(
            now=self.game.snapshot(),
            before=before.snapshot(),
            last=last.snapshot(),
            layout=self.game.layout,
            people=self.people(),
            viewer=self.viewer,
            prompt=self.cursor.prompt,
            focus=self.cursor.focus,
            ascii=self.app.settings.ascii,
            pictures=not (self.app.settings.ascii or self.app.no_color),
            shades=self.app.palette.has_shades,
            touch=self.app.settings.touch,
            armed=self.cursor.armed,
            public=self.public(),
            roll=self._roll.get((self.game, at, language()), lambda: latest_roll(history, at)),
            frame=self._motion.frame(time.monotonic()),
        )

    def show_position(self, game: Game, viewer: int | None) -> None:
        self.game, self.viewer = game, viewer
        self.cursor.hand = [card for card, _count in hand_of(game.snapshot(), viewer)]

    def paint(self) -> None:
        self._painted_for = self.app.size
        plan = self.plan(self.app.size)
        self.set_class(bool(plan and plan.compact), "-small")  # notices then spare the buttons
        if plan != self._placed:  # as when a finger takes the keyboard's place
            self.place_again()
        self._motion.follow(self.history, self.scrubber.at, time.monotonic())
        if not (self.app.settings.motion and self.is_active):
            self._motion.stop()
        self._show(self._drawings(self.app.size))

    def _paint_frame(self) -> None:
        self._next_frame = None
        plan = self.plan(self.app.size)
        if plan and self._scene:
            self._scene = self._scene._replace(frame=self._motion.frame(time.monotonic()))
            self._show(moving_parts(self._scene, plan))

    def _show(self, drawings: Drawings) -> None:
        for name, lines in drawings.items():
            self._parts[name].show(lines)
        if self._scene and self._scene.frame != STILL and not self._next_frame:
            self._next_frame = self.set_timer(FRAME, self._paint_frame)

    def paint_banner(self) -> None:
        """For when nothing else has changed, as each second of a clock."""
        plan = self.plan(self.app.size)
        if plan and self._scene:
            lines, news = banner_part(self._scene, plan, self.banner(), self.complaint)
            if news == self._painter.news:
                self._parts["banner"].show(lines)
            else:
                self.paint()

    def _drawings(self, size: Size) -> Drawings:
        plan = self.plan(size)
        if plan is None:
            self._scene = None
            return draw_plea(size.width)
        self._scene = self.scene()
        return self.draw(self._scene, plan)

    def draw(self, scene: Scene, plan: Plan) -> Drawings:
        settings = self.app.settings
        keys, tabs = ([], self.tabs()) if settings.touch else (self.keys(), [])
        said = (self.banner(), self.complaint, self.notes(), self.story(), self.advice())
        words = Words(*said, keys, tabs, self.poster())
        return self._painter.draw(scene, plan, words, (self.game, settings))

    # Keys, the mouse and taps. Whatever they do is painted once, afterwards.

    def actions(self) -> Actions:
        """What each key does. A click on a key's label does the same."""
        cursor = self.cursor
        steps = ((-1, 0), (0, -1), (0, 1), (1, 0))
        return {
            **keymap.ARROWS.to(*(partial(cursor.step, *step) for step in steps)),
            **keymap.TAB.to(partial(cursor.next_zone, 1), partial(cursor.next_zone, -1)),
            **keymap.CHOOSE.to(self.choose),
            **keymap.HELP.to(self._open_help),
            **keymap.LOG.to(self.app.poster(routes.ShowLog(self.story))),
            **keymap.RULES.to(self._open_rules),
            **{key: partial(cursor.point, spot) for key, spot in cursor.numbered().items()},
            **{key: partial(self._choose_at, spot) for key, spot in cursor.shortcuts().items()},
        }

    def choose(self, choice: Item | None = None) -> None:
        """Chooses what has the focus, unless given another choice."""
        choice = choice or self.cursor.choice
        if choice and choice.refusal:
            self.complaint = choice.refusal
        elif move := self.cursor.choose(choice):
            self.play(move)
        elif self.cursor.is_nested:
            self.picker_shown()

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()
        if action := self.actions().get(key):
            event.stop()
            event.prevent_default()
            # What cannot be seen cannot be played, but there is always a way out.
            if self.plan(self.app.size) or key in keymap.WAYS_OUT:
                self.do(action)

    def get_widget_and_offset_at(self, x: int, y: int) -> tuple[None, None]:
        """No text is selected here, and looking for some would take a tenth of a tap's time."""
        return None, None

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        if isinstance(event.target, Spot) and not self.app.settings.touch:
            self.do(partial(self.cursor.point, event.target))

    def on_canvas_clicked(self, event: Canvas.Clicked) -> None:
        if self.app.settings.touch and self._is_stray(event):
            return
        self._last_tap = event
        self.clicked(event)

    def clicked(self, event: Canvas.Clicked) -> None:
        match event.target:
            case Sheet.HOLDINGS:
                self.do(self.open_holdings)
            case Command(key) if key in self.actions():
                self.do(self.actions()[key])
            case Reveal(spot):
                self.do(partial(self.cursor.point, spot))
            case Nudge(row, step):
                self.cursor.point(Spot(Zone.MENU, row))
                if self.cursor.choice and self.cursor.choice.step:
                    self.do(partial(self.cursor.step, step, 0))
            case Spot() as spot if self.app.settings.touch:
                self.do(partial(self._tap, spot))
            # A double click would land on whatever took the place of what the first one chose.
            case Spot() as spot if not event.repeated:
                self.do(partial(self._choose_at, spot))

    def _is_stray(self, tap: Canvas.Clicked) -> bool:
        """A tap in a burst may confirm or turn a dial, but not hit what took another's place."""
        last = self._last_tap
        if last is None or not tap.follows(last):
            return False
        return tap.target != last.target or not self.repeats(tap.target)

    def repeats(self, target: Hashable) -> bool:
        """Whether a second tap on it is meant, however soon it comes."""
        return self.cursor.armed or isinstance(target, Nudge)

    def _tap(self, spot: Spot) -> None:
        if self.cursor.tap(spot):
            self.choose()

    def do(self, action: Callable[[], object]) -> None:
        # Keys typed ahead can arrive after an earlier one has opened another screen.
        if self.app.screen is self:
            self.complaint = ""
            action()
            self.paint()

    def _choose_at(self, spot: Spot) -> None:
        self.cursor.point(spot)
        choice = self.cursor.choice
        if self.cursor.focus == spot and choice and not choice.step:
            self.choose()

    def _open_help(self) -> None:
        notes = [*self._painter.news, *self.notes()]
        notes = with_the_table(notes, self.game.snapshot(), self.viewer, self.public())
        self.app.post(routes.ShowHelp(notes, self.story().names, self.controls()))

    def open_holdings(self) -> None:
        notes = all_holdings(self.game.snapshot(), self.viewer, self.public())
        self.app.post(routes.ShowHelp(notes, self.story().names, self.controls()))

    def _open_rules(self) -> None:
        topics = {Zone.BOARD: "places", Zone.HAND: "cards", Zone.PLAYERS: "legend"}
        self.app.post(routes.ShowRules(topics.get(self.cursor.focus.zone, "turn")))
