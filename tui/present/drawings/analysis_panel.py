"""The analysis board's panel: the verdict, the turns to compare, the reasons, and the scores."""

from collections.abc import Sequence
from typing import NamedTuple

from ... import keymap
from ...device import TAP_ROWS
from ...i18n import _
from ...symbols import POINTER
from ..targets import Command, Moment, Spot, Zone
from ..text import Line, Run, fit, over, spread, styled, under, width_of, wrap
from ..words.previews import Note
from .buttons import draw_buttons
from .menus import menu_columns
from .panel import note_lines, rule
from .plan import Plan
from .scene import Scene

_ROWS_FOR_HEADINGS = 16
_NOTE_ROWS, _NOTE_CELLS = 12, 540  # kept before anything else is shown; and as many as hold these
_FEWEST_LISTED = 3  # turns


class Choice(NamedTuple):
    """A turn to compare with the others."""

    badge: str
    colour: str
    label: str
    chance: str
    played: bool


class Listed(NamedTuple):
    """A turn of the game."""

    turn: int
    seat: int
    round: int
    label: str
    verdict: Run


class Panel(NamedTuple):
    title: Line
    aside: Line
    choices: Sequence[Choice]  # one for each of the prompt's rows; or none, and it has its own
    notes: Sequence[Note]
    scores: Sequence[Line]  # as wide as the panel, less its margins
    turns: Sequence[Listed]
    turn: int | None  # the one shown; None at the end, where the scores come first


def draw_analysis_panel(scene: Scene, plan: Plan, panel: Panel) -> list[Line]:
    width, height = plan.regions["panel"].size
    title = under(spread([Run(" "), *panel.title], panel.aside, width), "on-panel")
    rows = range(len(scene.prompt.rows))
    buttons = draw_buttons(scene, [list(rows)], width, TAP_ROWS) if scene.touch and rows else []
    room = height - 1 - len(buttons)
    scores = [[Run(" "), *line] for line in panel.scores]
    top = [] if scene.touch else _menu(scene, panel, width, height)
    if panel.turn is None:
        top, scores = [*scores, *top], []
    top = top[:room]
    room -= len(top)
    spare = room - max(_NOTE_ROWS, _NOTE_CELLS // width)
    foot = [rule(width), *scores] if 0 < len(scores) < spare else []
    if (listed := spare - len(foot) - 1) >= _FEWEST_LISTED and not scene.touch:
        foot = [rule(width), *_turn_list(scene, panel, width, listed), *foot]
    notes = _notes(scene, panel.notes, width, room - len(foot))
    body = (under(fit(row, width), "on-surface") for row in (*top, *notes, *foot))
    return [title, *body, *buttons]


def _menu(scene: Scene, panel: Panel, width: int, height: int) -> list[Line]:
    focus, roomy = scene.focus.at, height >= _ROWS_FOR_HEADINGS
    if not panel.choices:
        room = height - 1 - len(panel.scores)
        rows = menu_columns(scene.prompt.rows, focus, scene.names, width, room)
        return [rule(width), *rows, rule(width)] if roomy and rows else rows
    lines: list[Line] = []
    for row, choice in enumerate(panel.choices):
        if roomy and (not row or panel.choices[row - 1].played):
            lines.append(rule(width, f" {_('Played') if choice.played else _('Best turns')} "))
        label = choice.label
        if choice.played and not roomy:
            label = _("{term}: {text}").format(term=_("Played"), text=label)
        start = [
            Run(POINTER if row == focus else " ", "accent"),
            Run(choice.badge.rjust(2), f"bold reverse {choice.colour}"),
            Run(" "),
        ]
        end = [Run(f" {choice.chance} ", "bold")]
        words = spread(styled(label), end, width - width_of(start))
        words = over(words, "bold on-accent/28") if row == focus else words
        lines.append(under(start + words, target=Spot(Zone.MENU, row)))
    return [*lines, rule(width)] if roomy else lines


def _notes(scene: Scene, notes: Sequence[Note], width: int, height: int) -> list[Line]:
    """If they are cut, they lead to the page that has them whole."""
    paragraphs = [note_lines(note, scene.names, width - 2) for note in notes]
    gap: list[Line] = [[]] * (sum(map(len, paragraphs)) + len(paragraphs) - 1 <= height)
    rows = [row for lines in paragraphs for row in (*gap, *lines)][len(gap) :]
    is_cut, rows = len(rows) > height, [*rows, *[[]] * height][:height]
    if is_cut and rows:
        more = f" {_('more')} ›" if scene.touch else f" {keymap.HELP.key} {_('more')}"
        start = wrap(rows[-1], width - len(more) - 4)[0]  # between words, or a name might mislead
        rows[-1] = spread([*start, Run(" …" * bool(start))], [Run(more, "accent")], width - 2)
    can_be_hit = is_cut and (height >= TAP_ROWS or not scene.touch)
    target = Command(keymap.HELP.key) if can_be_hit else None
    return [under(fit([Run(" "), *row], width), target=target) for row in rows]


def _turn_list(scene: Scene, panel: Panel, width: int, height: int) -> list[Line]:
    """Those around the turn that is shown."""
    turns = panel.turns
    middle = len(turns) if panel.turn is None else panel.turn
    first = max(min(middle - height // 2, len(turns) - height), 0)
    lines = []
    for each in turns[first : first + height]:
        is_shown = each.turn == panel.turn
        start = [
            Run(POINTER if is_shown else " ", "accent"),
            Run(f"{each.round:>2} ", "muted"),
            scene.merchant(each.seat, padded=False),
            Run(" "),
        ]
        words = styled(each.label, "bold" if is_shown else "muted")
        line = spread(start + words, [Run(" "), each.verdict, Run(" ")], width)
        lines.append(under(line, "on-panel" * is_shown, Moment(each.turn)))
    return [*lines, *[[]] * (height - len(lines))]
