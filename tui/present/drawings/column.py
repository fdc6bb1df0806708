"""All that a compact screen has under the board, or beside it: hand, log, notes and choices.

The choices keep to the foot, near the thumb. Their place depends on the position and the prompt
alone, so that nothing moves between a first tap and a second.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile

from ... import keymap
from ...device import TAP_ROWS
from ...i18n import _
from ..targets import Command, Sheet, Zone
from ..text import Line, Run, fit, spread, styled, under, width_of
from ..words.previews import Note, Tone
from .buttons import aimed, button_rows, draw_buttons
from .chance_bar import chance_bar
from .legend import legend_lines
from .log import coaching
from .menus import menu_columns
from .panel import note_lines, other_choices_rule, rule
from .plan import Plan
from .players import hand_lines, hand_rows
from .scene import Scene

LogRows = Callable[[int, int], list[Line]]  # the latest, for a width and a height

_FEWEST_NOTE_ROWS = 3  # with the title
_USUAL_NOTE_ROWS = 5
_AMPLE_NOTE_ROWS = 9
_ROOMY = 7  # rows left for the log and the notes, before buttons grow
_ROOMY_FOR_RECAP = 13  # as a turn begins


def draw_column(
    scene: Scene, plan: Plan, notes: Sequence[Note], advice: str, log_rows: LogRows
) -> list[Line]:
    width, height = plan.regions["panel"].size
    lesson = coaching(advice, scene.names, width)
    fewest_log_rows = 0 if lesson else 1
    room = height - len(lesson) - 1  # the hand has at least a row
    roomy = _ROOMY_FOR_RECAP if scene.prompt.start.zone is Zone.BOARD else _ROOMY
    choices = _choices(scene, width, room - _FEWEST_NOTE_ROWS - fewest_log_rows, room - roomy)
    room -= len(choices)
    hand_height = min(hand_rows(scene, width), 1 + max(room - _FEWEST_NOTE_ROWS - 1, 0))
    hand = [fit(line, width) for line in hand_lines(scene, width, hand_height)]
    hand = [chance_bar(scene, width)] if scene.chances else hand
    room -= len(hand) - 1

    told = _note_rows(scene, notes, width - 2)
    needed = 1 + len(_note_rows(scene, _essential(notes), width - 2))
    most = max(room - TAP_ROWS, min(room - fewest_log_rows, max(needed, _FEWEST_NOTE_ROWS)))
    note_height = min(max(needed, _wanted(scene, told, room)), most)
    latest = log_rows(width - 1, room - note_height) if room > note_height else []
    # Rows that the log leaves empty go to the notes, as far as their first gap.
    note_height = max(note_height, min(1 + [*told, []].index([]), room - len(latest)))
    log = _log(scene, plan, latest, room - note_height)
    if scene.touch:
        # Under the players it is one target with them.
        joins = plan.regions["players"].bottom == plan.regions["panel"].y
        sheet = Sheet.HOLDINGS if joins or len(hand) >= TAP_ROWS else None
        hand = [aimed(line, sheet) for line in hand]
    return [*hand, *log, *lesson, *_notes(scene, told, width, note_height), *choices][-height:]


def _wanted(scene: Scene, told: list[Line], room: int) -> int:
    """Rows for the notes. They keep still during a decision, and otherwise give way to the log."""
    prompt, untouched = scene.prompt, scene.focus == scene.prompt.start
    if scene.touch and untouched and prompt.start.zone is Zone.BOARD:
        return _FEWEST_NOTE_ROWS
    if prompt.places or any(row.move or row.opens for row in prompt.rows):
        return max(min(room // 2, _AMPLE_NOTE_ROWS), _USUAL_NOTE_ROWS)
    return _FEWEST_NOTE_ROWS if untouched else 1 + len(told)


def _choices(scene: Scene, width: int, room: int, comfortable: int) -> list[Line]:
    prompt = scene.prompt
    if scene.touch:
        grid = button_rows(prompt.rows, room)
        tall = len(grid) * (TAP_ROWS + 1) <= comfortable
        return draw_buttons(scene, grid, width, TAP_ROWS + tall)
    if not prompt.rows:
        return []
    focus = scene.focus.at if scene.focus.zone is Zone.MENU else None
    menu = menu_columns(prompt.rows, focus, scene.names, width, min(comfortable, room) - 1)
    top = other_choices_rule(width) if prompt.start.zone is Zone.BOARD else rule(width)
    return [under(fit(line, width), "on-surface") for line in (top, *menu)]


def _log(scene: Scene, plan: Plan, rows: list[Line], height: int) -> list[Line]:
    """Rows not needed yet hold the legend, unless it has a place of its own."""
    width = plan.regions["panel"].width
    legend = [] if "legend" in plan.regions else legend_lines(scene, width - 1, height - len(rows))
    rows = [*rows, *[[]] * (height - len(rows) - len(legend)), *legend]
    target = Command(keymap.LOG.key) if _can_be_hit(scene, height) else None
    return [aimed(fit(row, width), target) for row in rows]


def _can_be_hit(scene: Scene, height: int) -> bool:
    return height >= TAP_ROWS or not scene.touch


def _essential(notes: Sequence[Note]) -> list[Note]:
    """Those that are worth a row of the log."""
    first = takewhile(lambda note: note.text, notes)
    return [note for note in first if note.tone is not Tone.ASIDE and not note.aside]


def _note_rows(scene: Scene, notes: Sequence[Note], width: int) -> list[Line]:
    """The entries of a list go two abreast."""
    rows: list[Line] = []
    half, waiting = width // 2 - 1, False
    for note in notes:
        if not note.aside:
            rows += note_lines(note, scene.names, width)
            waiting = False
            continue
        entry = spread(styled(note.text, note.tone), styled(f" {note.aside}", note.tone), half)
        if waiting:
            rows[-1] = spread(rows[-1], entry, width)
        else:
            rows.append(entry)
        waiting = not waiting
    return rows


def _notes(scene: Scene, rows: list[Line], width: int, height: int) -> list[Line]:
    """Under the prompt's title. If they are cut, they lead to the page that has them whole."""
    room = max(height - 1, 0)
    cut = len(rows) > room
    if cut and [] in rows[: room + 1]:  # what follows a gap is shown whole or not at all
        rows, cut = rows[: rows.index([])], False
    rows = [*rows, *[[]] * room][:room]
    title = [Run(" "), *styled(scene.prompt.title, "bold accent", scene.names)]
    aside: Line = []
    if scene.armed:
        aside = [Run(" " + _("Tap it again to confirm") + " ", "bold")]
    elif cut:
        more = _("more") if scene.touch else f"{keymap.HELP.key} " + _("more")
        aside = [Run(f" {more} › ", "accent")]
    if cut and rows and width_of(rows[-1]) < width - 2:
        rows[-1] = [*rows[-1], Run(" …", "muted")]
    lines = [
        under(spread(title, aside, width), "on-panel"),
        *(under(fit([Run(" "), *row], width), "on-surface") for row in rows),
    ]
    target = Command(keymap.HELP.key) if cut and _can_be_hit(scene, height) else None
    return [under(line, target=target) for line in lines][:height]
