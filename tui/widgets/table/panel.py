"""The panel beside the board: the choices, and under them help for what has the focus."""

from collections.abc import Sequence
from functools import partial

from ...choices.prompt import Choice, Spot, Zone
from ...i18n import _
from ...symbols import POINTER
from ...words.previews import Note
from .legend import legend_columns
from .lines import Line, Run, fit, over, spread, styled, under, width_of, wrap
from .plan import Plan
from .scene import Command, Nudge, Reveal, Scene

_FEWEST_NOTE_ROWS = 5


def draw_panel(scene: Scene, plan: Plan, notes: Sequence[Note], log: Sequence[Line]) -> list[Line]:
    width, height = plan.regions["panel"].size
    prompt, below = scene.prompt, height - 1
    help_in = partial(_help, scene, plan, notes, log)
    # Where the choice is made on the board, the rows are only its alternatives, and go last.
    if prompt.places and prompt.start.zone is Zone.BOARD and prompt.rows:
        menu = [_rule(width, f" {_('Tab: other choices')} "), *_menu(scene, width, height // 3)]
        rows = [*help_in(below - len(menu)), *menu]
    elif prompt.rows:
        menu = [*_menu(scene, width, below - 1 - _FEWEST_NOTE_ROWS), _rule(width)]
        rows = [*menu, *help_in(below - len(menu))]
    else:
        rows = help_in(below)
    title = fit([Run(" "), *styled(prompt.title, "bold accent", scene.names)], width)
    return [under(title, "on-panel"), *(under(fit(row, width), "on-surface") for row in rows)]


def _rule(width: int, caption: str = "") -> Line:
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
        more = [Run("… h " + _("more"), "accent", Command("h"))]
        rows[height - 1 :] = [spread([], more, width - 2)]
    spare = height - len(rows)
    legend = legend_columns(scene, width, spare - 1, log)
    return [*([Run(" "), *row] for row in rows), *[[]] * (spare - len(legend)), *legend]


def note_lines(note: Note, names: Sequence[str], width: int) -> list[Line]:
    line = styled(note.text, note.tone, names)
    if not note.aside:
        return wrap(line, width)
    aside = styled(f" {note.aside}", note.tone)
    if width_of(line + aside) <= width:
        return [spread(line, aside, width)]
    return [line, spread([], aside, width)]


def _menu(scene: Scene, width: int, height: int) -> list[Line]:
    """The rows around the focus, if not all fit. An arrow at either end leads to the others."""
    rows = [_row(scene, index, choice, width) for index, choice in enumerate(scene.prompt.rows)]
    if sum(map(len, rows)) <= height:
        return [line for row in rows for line in row]
    focus = scene.focus.at if scene.focus.zone is Zone.MENU else 0
    first, end = 0, 0
    while end <= focus:
        first, used = end, 0
        while end < len(rows) and (not used or used + len(rows[end]) < height):
            used, end = used + len(rows[end]), end + 1
    others = _("{count} more").format(count=len(rows) - end + first)
    arrow = "▼" if end < len(rows) else "↑"
    more = [Run(f" {arrow} {others}", "accent", Reveal(Spot(Zone.MENU, end % len(rows))))]
    return [*(line for row in rows[first:end] for line in row), more]


def _row(scene: Scene, index: int, choice: Choice, width: int) -> list[Line]:
    spot = Spot(Zone.MENU, index)
    focused = scene.focus == spot
    refused = bool(choice.refusal) and not choice.dial
    label = styled(choice.label, "muted" if refused else "", scene.names)
    if choice.dial:
        less, more = (
            Run(arrow, "bold accent", Nudge(index, step))
            for arrow, step in ((" ◄ ", -1), (" ► ", 1))
        )
        lines = [spread(label, [less, *styled(choice.dial.value, "bold"), more], width - 2)]
    elif choice.key:
        lines = [spread(label, [Run(f"{choice.key} ", "bold accent")], width - 2)]
    elif choice.aside:
        lines = [spread(label, [Run(f"{choice.aside} ", "muted")], width - 2)]
    else:
        lines = wrap(label, width - 2)
    signs = [Run(POINTER if focused else " ", "accent"), Run("✗" if refused else " ", "error")]
    lines = [
        [*(signs if y == 0 else [Run("  ")]), *fit(line, width - 2)] for y, line in enumerate(lines)
    ]
    return [
        under(over(line, "bold on-accent/28") if focused else line, target=spot) for line in lines
    ]
