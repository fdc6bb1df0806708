"""Turns what a board screen has to say into the lines of each of its parts."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...i18n import _
from ...keymap import KeyLabel, Tab
from ...present.drawings.bars import Banner, abridged, draw_banner, draw_keys
from ...present.drawings.board import draw_board
from ...present.drawings.buttons import aimed, draw_tabs
from ...present.drawings.chance_bar import chance_bar
from ...present.drawings.column import draw_column
from ...present.drawings.dice import draw_dice
from ...present.drawings.legend import legend_lines
from ...present.drawings.log import Story, draw_log, latest_rows
from ...present.drawings.panel import draw_panel
from ...present.drawings.placards import draw_placards
from ...present.drawings.plan import FULL, LOW, UPRIGHT, Plan
from ...present.drawings.players import draw_hand, draw_players
from ...present.drawings.poster import Poster, draw_poster
from ...present.drawings.scene import Scene
from ...present.memo import Memo
from ...present.targets import Sheet
from ...present.text import Line, Run, fit, under, wrap
from ...present.words.previews import Note, refusal_note
from ...present.words.stacks import card_list
from ...symbols import CARD

PARTS = (
    *("banner", "board", "players", "hand", "dice"),
    *("poster", "chart", "panel", "log", "legend", "keys", "plea"),
)

Drawings = dict[str, list[Line]]


class Words(NamedTuple):
    """What the screen says beside its scene."""

    banner: Banner
    complaint: str
    notes: Sequence[Note]
    story: Story
    advice: str
    keys: Sequence[KeyLabel]  # for a keyboard
    tabs: Sequence[Tab]  # for a finger
    poster: Poster | None = None  # on a shared board


def draw_plea(width: int) -> Drawings:
    plea = _(
        "Please make the window larger: at least {full}, {upright} or {low}. The game is kept."
    )
    full, upright, low = (f"{size.width}×{size.height}" for size in (FULL, UPRIGHT, LOW))
    return {"plea": wrap([Run(plea.format(full=full, upright=upright, low=low))], width)}


def banner_part(
    scene: Scene, plan: Plan, banner: Banner, complaint: str
) -> tuple[list[Line], list[Note]]:
    """Its line, and what a compact screen has to tell in its column instead."""
    width, news = plan.regions["banner"].width, list[Note]()
    if plan.compact:
        banner, news = abridged(banner, scene, width)
    elif complaint:
        banner = Banner(f"✗ {complaint}", "error")
    return [draw_banner(scene, banner, width)], news


def moving_parts(scene: Scene, plan: Plan) -> Drawings:
    drawings = {"board": draw_board(scene, plan)}
    if tray := plan.regions.get("dice"):
        drawings["dice"] = draw_dice(
            scene.roll, scene.names, tray.size, scene.medium, scene.frame.tumble
        )
    return drawings


def draw_board_alone(
    scene: Scene, plan: Plan, keys: Sequence[KeyLabel], tabs: Sequence[Tab]
) -> Drawings:
    """With the players, the hand and the keys, for a screen that has a panel of its own."""
    bar, room = plan.regions["keys"], plan.regions["hand"]
    hand = (
        draw_hand(scene, plan) if room.width >= UPRIGHT.width else [_bare_hand(scene, room.width)]
    )
    return {
        **moving_parts(scene, plan),
        "players": draw_players(scene, plan),
        "hand": [aimed(line, None) for line in hand] if scene.touch else hand,
        "keys": draw_tabs(tabs, bar.width) if scene.touch else draw_keys(keys, *bar.size),
    }


def _bare_hand(scene: Scene, width: int) -> Line:
    """Where there is room only for the cards' names."""
    cards = scene.now["seats"][scene.viewer]["cards"] if scene.viewer is not None else []
    return under(
        fit([Run(f" {CARD} {card_list(cards)}" if cards else "")], width),
        "on-panel",
        Sheet.HOLDINGS,
    )


class Painter:
    def __init__(self) -> None:
        self._log = Memo[list[Line]]()
        self.news: list[Note] = []  # what the banner last had no room for

    def draw(self, scene: Scene, plan: Plan, words: Words, version: object) -> Drawings:
        """The log is drawn again only if its story, its room or `version` has changed."""
        parts = self._compact if plan.compact else self._full
        return {
            **moving_parts(scene, plan),
            "players": (draw_placards if plan.placards else draw_players)(scene, plan),
            **parts(scene, plan, words, version),
        }

    def _full(self, scene: Scene, plan: Plan, words: Words, version: object) -> Drawings:
        banner, self.news = banner_part(scene, plan, words.banner, words.complaint)
        asked = (words.story, words.advice, plan, version)
        log = self._log.get(asked, partial(draw_log, scene, words.story, plan, words.advice))
        poster, wall = words.poster, plan.regions.get("poster")
        hand, room = draw_hand(scene, plan), plan.regions["hand"]
        if scene.chances:
            hand = [chance_bar(scene, room.width), *hand][: room.height]
        return {
            "poster": draw_poster(poster, *wall.size) if poster and wall else [],
            "banner": banner,
            "hand": hand,
            "panel": draw_panel(scene, plan, words.notes, log),
            "log": log,
            "keys": draw_keys(words.keys, *plan.regions["keys"].size),
        }

    def _compact(self, scene: Scene, plan: Plan, words: Words, version: object) -> Drawings:
        def log_rows(width: int, height: int) -> list[Line]:
            rows = partial(latest_rows, words.story, width, height, headings=False, terse=True)
            return self._log.get((words.story, width, height, version), rows)

        bar = plan.regions["keys"]
        banner, self.news = banner_part(scene, plan, words.banner, words.complaint)
        news = self.news
        refusal = [refusal_note(words.complaint)] if words.complaint else []
        told = (*words.notes, *news) if scene.armed else (*news, *words.notes)
        notes = [*refusal, *(note for note in told if note not in refusal)]
        legend = plan.regions.get("legend")
        return {
            "banner": banner,
            "panel": draw_column(scene, plan, notes, words.advice, log_rows),
            "legend": legend_lines(scene, *legend.size) if legend else [],
            "keys": draw_tabs(words.tabs, bar.width)
            if scene.touch
            else draw_keys(words.keys, *bar.size),
        }
