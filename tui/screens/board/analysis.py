"""The analysis board: a game turn by turn, each beside the best that its player could find."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from ....core.bots.analysis.findings import Candidate
from ... import keymap, routes
from ...device import is_served
from ...i18n import _, language
from ...keymap import KeyLabel, Tab
from ...present.drawings.analysis_panel import Panel, draw_analysis_panel
from ...present.drawings.analysis_plan import analysis_plan
from ...present.drawings.bars import Banner
from ...present.drawings.chances import draw_chart
from ...present.drawings.plan import Plan
from ...present.drawings.scene import Scene
from ...present.drawings.summary import scoreboard
from ...present.memo import Memo
from ...present.menu import Prompt
from ...present.prompts import comparing
from ...present.prompts.cursor import Weighty
from ...present.study import Study, hides_hand, is_open
from ...present.targets import Command, Moment, Spot, Zone
from ...present.text import Line, Run, styled
from ...present.user_text import mention
from ...present.words.coach import percent
from ...present.words.previews import Note, refusal_note
from ...widgets.canvas import Canvas
from .analysis_menu import AnalysisMenu
from .base import Actions
from .painter import Drawings, banner_part, draw_board_alone
from .recorded import RecordScreen
from .thinking import Thinker

_LOOKS = 0.2  # seconds apart, at what the analysis has found
_LINGER = 0.15  # seconds on a position, before its best turns are sought
_STEPS = [Command(key) for key in (*keymap.TURNS.keys, *keymap.MISTAKES.keys)]


class AnalysisScreen(RecordScreen):
    """It shows the position before a turn, as its player saw it. The last stop is the end."""

    def __init__(self, study: Study, seats: Sequence[int] = (), at: int | None = None) -> None:
        super().__init__(study.record)
        self.study, self._menu = study, AnalysisMenu(self, study, seats)
        self._runner = Thinker[None](self, self._look)
        self._seeker = Thinker[list[Candidate]](self, self._refresh)
        self._ways: list[comparing.Way] = []
        self._labels = Memo[list[str]]()
        self._seen: object = None  # of the analysis, when it was last painted
        self.scrubber.stand_at(study.end if at is None else study.crux_of(study.turn_at(at)))
        self.cursor.ask(self._prompt, self.game.layout[0])

    def on_mount(self) -> None:
        self._runner.ask(self.study, self.study.run)
        self.set_interval(_LOOKS, self._look)

    def on_screen_resume(self) -> None:
        self._refresh()

    # The position.

    @property
    def turn(self) -> int:
        return self.study.turn_at(self.scrubber.at)

    @property
    def _is_at_end(self) -> bool:
        return self.turn == len(self.study.turns)

    @property
    def _way(self) -> comparing.Way | None:
        return self._ways[self.cursor.focus.at] if self._ways else None

    def update(self) -> None:
        study, at, chosen = self.study, self.scrubber.at, self._way
        game = self.history.position(at)
        view = study.analysis.view_at(at) if is_open(game) else None
        self.show_position(view or game, None if hides_hand(game) or not view else game.seat)
        self._ways = []
        if view and not self._is_at_end:
            if self.is_mounted:
                self._seeker.ask(at, partial(study.best_turns, view.copy()), _LINGER)
            self._ways = comparing.ways(study.decision_at(at), self._seeker.answers.get(at) or ())
        self.cursor.refresh()
        if self._ways:  # rows come and go as the bot thinks
            badges = [way.badge for way in self._ways]
            is_kept = chosen and chosen.badge in badges and self.cursor.focus.at
            self._point(badges.index(chosen.badge) if chosen and is_kept else 0)

    def _prompt(self) -> Prompt:
        if self._is_at_end:
            return Prompt("", self._menu.starters(partial(self._to_mistake, 1)))
        rows = [
            Weighty(way.name, partial(self._play_out, way), aside=percent(way.candidate.chance))
            for way in self._ways
        ]
        return Prompt("", rows)

    def _look(self) -> None:
        found = self.study.analysis.progress, self._runner.is_busy
        if found != self._seen and self.is_current:
            self._seen = found
            self._refresh()

    def _refresh(self) -> None:
        self.update()
        self.paint()

    # What is shown.

    def plan(self, size: tuple[int, int]) -> Plan | None:
        return analysis_plan(size, self.game.players, self.game.layout, self.app.settings.touch)

    def scene(self) -> Scene:
        """What has changed is not marked: the marks are for the turns that are compared."""
        scene = super().scene()
        trails = comparing.trails(self.game, self._ways, self.cursor.focus.at)
        return scene._replace(before=scene.now, last=None, trails=trails)

    def draw(self, scene: Scene, plan: Plan) -> Drawings:
        chart = comparing.chart_of(self.study, self._menu.followed, self.turn)
        keys, tabs = ([], self.tabs()) if scene.touch else (self.keys(), [])
        return draw_board_alone(scene, plan, keys, tabs) | {
            "banner": banner_part(scene, plan, self.banner(), self.complaint)[0],
            "chart": draw_chart(scene, chart, *plan.regions["chart"].size),
            "panel": draw_analysis_panel(scene, plan, self._panel(scene, plan)),
        }

    def _panel(self, scene: Scene, plan: Plan) -> Panel:
        study, turn, notes = self.study, self.turn, self.notes()
        if plan.compact and self.complaint:
            notes.insert(0, refusal_note(self.complaint))
        aside: Line = []
        if self._is_at_end:
            title = styled(self._ending(), "bold accent", scene.names)
        else:
            verdict = comparing.headline(study, self.scrubber.at)
            title = [scene.merchant(self.game.seat), Run(" "), verdict]
        if scene.armed:
            aside = [Run(f" {_('Again: play it out')} ", "bold")]
        scores = scoreboard(scene.people, study.summaries(), plan.regions["panel"].width - 2)
        labels = self._labels.get(language(), partial(comparing.turn_labels, study))
        return Panel(
            title,
            aside,
            [way.choice(self.game) for way in self._ways],
            notes,
            scores,
            comparing.listed_turns(study, labels),
            None if self._is_at_end else turn,
        )

    def _ending(self) -> str:
        return self.outcome() if self.game.is_over else _("The record stops here.")

    def banner(self) -> Banner:
        study = self.study
        if not study.is_done and self.study in self._runner.answers:
            return Banner(_("The analysis has failed."), "error")
        done = percent(study.analysis.progress)
        title = _("Analysis") if study.is_done else _("Analysing… {done}").format(done=done)
        if self._is_at_end:
            return Banner(title)
        mover = _("{name} to play").format(name=mention(self.game.seat))
        return Banner(f"{title} · {mover}", brief=title)

    def notes(self) -> list[Note]:
        if self._is_at_end:
            return comparing.overview_notes(self.study, self._menu.followed)
        return comparing.position_notes(self.study, self.scrubber.at, self.game, self._way)

    def keys(self) -> list[KeyLabel]:
        offered = [key for key in keymap.ANALYSIS if key is not keymap.PLAY_ON or not is_served()]
        return keymap.key_bar(offered, keymap.Situation(deciding=bool(self._ways)))

    def tabs(self) -> list[Tab]:
        return keymap.analysis_tabs(self.turn > 0, not self._is_at_end, is_open(self.game))

    def controls(self) -> list[tuple[str, str]]:
        return keymap.analysis_help(touch=self.app.settings.touch, served=is_served())

    # What the keys and the mouse do.

    def actions(self) -> Actions:
        menu, usual = self._menu, super().actions()
        reading = (*keymap.HELP.keys, *keymap.LOG.keys, *keymap.RULES.keys, *keymap.CHOOSE.keys)

        def both_ways(binding: keymap.Binding, step: Callable[[int], None]) -> Actions:
            return binding.to(partial(step, -1), partial(step, 1))

        return {
            **{key: usual[key] for key in reading},
            **both_ways(keymap.TURNS, self._step_turn),
            **both_ways(keymap.WAYS, self._step_way),
            **both_ways(keymap.ROUNDS, self._step_round),
            **keymap.MISTAKES.to(partial(self._to_mistake, 1), partial(self._to_mistake, -1)),
            **keymap.ENDS.to(partial(self._to_turn, 0), partial(self._go, self.study.end)),
            **keymap.DECISION.to(self._next_decision),
            **keymap.TRY.to(self._try),
            **keymap.SUMMARY.to(menu.show_summary),
            **keymap.PUZZLES.to(menu.show_puzzles),
            **keymap.FOLLOW.to(menu.ask_whom_to_follow),
            **({} if is_served() else keymap.PLAY_ON.to(menu.ask_to_play_on)),
            **keymap.MORE.to(menu.show),
            **keymap.LEAVE.to(self.app.pop_screen),
        }

    def repeats(self, target: Hashable) -> bool:
        return target in _STEPS or super().repeats(target)

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        """The focus keeps to the rows, so that the mouse can cross the board."""
        if not (isinstance(event.target, Spot) and event.target.zone is Zone.MENU):
            event.prevent_default()

    def clicked(self, event: Canvas.Clicked) -> None:
        match event.target:
            case Moment(turn):
                self.do(partial(self._to_turn, turn))
            case Spot(Zone.BOARD, place):
                self.do(partial(self._try, place))
            case Spot(Zone.PLAYERS | Zone.HAND):
                self.do(self.open_holdings)
            case _:
                super().clicked(event)

    def _go(self, at: int) -> None:
        self._ways = []
        self._point(0)
        self.cursor.armed = False
        self.scrubber.go(at)

    def _point(self, row: int) -> None:
        self.cursor.focus = Spot(Zone.MENU, row)

    def _to_turn(self, turn: int) -> None:
        self._go(self.study.crux_of(max(turn, 0)))

    def _step_turn(self, step: int) -> None:
        self._to_turn(self.turn + step)

    def _step_round(self, step: int) -> None:
        self._to_turn(self.turn + step * self.game.players)

    def _step_way(self, step: int) -> None:
        if self.cursor.prompt.rows:
            self._point(self.cursor.focus.at if self.cursor.focus.zone is Zone.MENU else 0)
            self.cursor.step(0, step)

    def _to_mistake(self, step: int) -> None:
        """Round the ends of the game."""
        stops, here = len(self.study.turns) + 1, self.turn
        bad = self.study.bad_turns(self._menu.followed)
        if bad:
            self._to_turn(min(bad, key=lambda turn: (step * (turn - here) - 1) % stops))
        elif self.study.is_done:
            self.complaint = _("No turn lost much. Well played!")
        else:
            self.complaint = _("No mistake has been found yet.")

    def _next_decision(self) -> None:
        review = self.study.review_of(self.turn)
        if review and len(stops := sorted(review.decisions)) > 1:
            self._go(next((at for at in stops if at > self.scrubber.at), stops[0]))
        else:
            self.complaint = _("This turn has no other decision.")

    def _try(self, place: int | None = None) -> None:
        if is_open(self.game):
            self.app.post(routes.ShowTrial(self.study, self.scrubber.at, place=place))
        else:
            self.complaint = _("Go back to a turn first.")

    def _play_out(self, way: comparing.Way) -> None:
        self.app.post(routes.ShowTrial(self.study, self.scrubber.at, way.candidate))
