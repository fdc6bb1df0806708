"""The panel beside the board: the choices, and under them help for what has the focus."""

from collections.abc import Sequence
from functools import partial

from ... import keymap
from ...i18n import _
from ..targets import Command, Zone
from ..text import Line, Run, fit, plain, spread, styled, under, width_of, wrap
from ..words.previews import Note
from .legend import legend_columns
from .menus import panel_menu
from .plan import Plan
from .scene import Scene

_FEWEST_NOTE_ROWS = 5


def draw_panel(scene: Scene, plan: Plan, notes: Sequence[Note], log: Sequence[Line]) -> list[Line]:
    width, height = plan.regions["panel"].size
    prompt, below = scene.prompt, height - 1
    help_in = partial(_help, scene, plan, notes, log)
    focus = scene.focus.at if scene.focus.zone is Zone.MENU else None
    choices = partial(panel_menu, prompt.rows, focus, scene.names, width)
    # Where the choice is made on the board, the rows are only its alternatives, and go last.
    if prompt.places and prompt.start.zone is Zone.BOARD and prompt.rows:
        menu = [other_choices_rule(width), *choices(height // 3)]
        rows = [*help_in(below - len(menu)), *menu]
    elif prompt.rows:
        menu = [*choices(below - 1 - _FEWEST_NOTE_ROWS), rule(width)]
        rows = [*menu, *help_in(below - len(menu))]
    else:
        rows = help_in(below)
    title = fit([Run(" "), *styled(prompt.title, "bold accent", scene.names)], width)
    return [under(title, "on-panel"), *(under(fit(row, width), "on-surface") for row in rows)]


def other_choices_rule(width: int) -> Line:
    return rule(width, f" {_('Tab: other choices')} ")


def rule(width: int, caption: str = "") -> Line:
    return [Run("─", "line"), Run(caption, "muted"), Run("─" * (width - len(caption) - 1), "line")]


def _help(
    scene: Scene, plan: Plan, notes: Sequence[Note], log: Sequence[Line], height: int
) -> list[Line]:
    """The notes, and as much of the legend as they leave room for."""
    width = plan.regions["panel"].width
    rows = [row for note in notes for row in note_lines(note, scene.names, width - 1 - plan.framed)]
    if len(rows) > height and [] in rows:  # what follows a gap is shown whole or not at all
        del rows[rows.index([]) :]
    if len(rows) > height:
        more = [Run(f"… {keymap.HELP.key} " + _("more"), "accent", Command(keymap.HELP.key))]
        rows[height - 1 :] = [spread([], more, width - 2)]
    spare = height - len(rows)
    legend = legend_columns(scene, width, spare - 1, log)
    return [*([Run(" "), *row] for row in rows), *[[]] * (spare - len(legend)), *legend]


def note_lines(note: Note, names: Sequence[str], width: int) -> list[Line]:
    line = plain(note.text, note.tone) if note.verbatim else styled(note.text, note.tone, names)
    if not note.aside:
        return wrap(line, width)
    aside = styled(f" {note.aside}", note.tone)
    if width_of(line + aside) <= width:
        return [spread(line, aside, width)]
    return [line, spread([], aside, width)]
