"""Everyone's chances of winning, turn by turn, as a chart whose every column leads to a turn."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from ...device import TAP_COLUMNS
from ...i18n import _
from ...symbols import seat_role
from ..targets import Moment
from ..text import Line, Run, fit, spread, width_of
from ..words.coach import percent
from .scene import Scene

Chances = tuple[float, ...]  # by seat

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_SHADE = 80  # percent of a seat's colour
_ROWS_FOR_ROUNDS = 7
_TICK = 5  # rounds
_WIDTH_FOR_NAMES, _NAME = 110, 10  # cells


class Mark(NamedTuple):
    """On a bad turn."""

    turn: int
    seat: int
    sign: str
    colour: str
    gravity: int


class Chart(NamedTuple):
    chances: tuple[Chances | None, ...]  # before each turn and at the end, as far as known
    rounds: tuple[int, ...]  # of each turn
    marks: tuple[Mark, ...]
    turn: int  # the one that is shown


def draw_chart(scene: Scene, chart: Chart, width: int, height: int) -> list[Line]:
    """Bands that share the height; or a lane each, where colours might not tell bands apart."""
    legend = _legend(scene, chart.chances[chart.turn], width)
    columns = width - width_of(legend[0]) - 1
    samples = _samples(chart.chances, columns)
    draw = _bands if scene.is_shaded else _lanes
    rows, beside = draw(scene, chart, samples, height)
    letters = [person.letter * scene.is_shaded for person in scene.people]
    targets = _targets(chart, columns, TAP_COLUMNS if scene.touch else 1, letters)
    labels = dict(zip(beside, legend, strict=True))
    if height >= _ROWS_FOR_ROUNDS or not scene.is_shaded:
        labels.setdefault(len(rows) - 1, [Run(" " + _("round"), "muted")])
    if len(caption := " " + _("chance to win")) <= width_of(legend[0]):
        labels.setdefault(beside[-1] + 1, [Run(caption, "muted")])
    return [
        [
            Run(" "),
            *(Run(text, style, to) for (text, style, _), to in zip(row, targets, strict=True)),
            *labels.get(y, []),
        ]
        for y, row in enumerate(rows[:height])
    ]


def _legend(scene: Scene, chances: Chances | None, width: int) -> list[Line]:
    room, lines = len(_("{percent}%").format(percent=100)) + 1, []
    for seat, person in enumerate(scene.people):
        name = fit([Run(f" {person.name}", seat_role(seat))], _NAME + 1)
        figure = [Run(percent(chances[seat]) if chances else "…", "bold")]
        label = [Run(" "), scene.merchant(seat, padded=False), *name * (width >= _WIDTH_FOR_NAMES)]
        lines.append([*label, *spread([], figure, room), Run(" ")])
    return lines


def _column(chart: Chart, turn: int, columns: int) -> int:
    return round(turn * (columns - 1) / max(len(chart.chances) - 1, 1))


@lru_cache(maxsize=2)
def _samples(chances: tuple[Chances | None, ...], columns: int) -> tuple[Chances | None, ...]:
    """For each column, between the turns on either side of it."""
    samples: list[Chances | None] = []
    for column in range(columns):
        turn, part = divmod(column * (len(chances) - 1) / max(columns - 1, 1), 1)
        left, right = chances[int(turn)], chances[int(turn) + bool(part)]
        pairs = zip(left, right, strict=True) if left and right else ()
        samples.append(tuple(one + part * (other - one) for one, other in pairs) or None)
    return tuple(samples)


def _targets(chart: Chart, columns: int, together: int, letters: Sequence[str]) -> list[Moment]:
    """So many columns lead to one turn: the worst that is marked there, or else the middle one."""
    groups, targets = max(columns // together, 1), []
    last = len(chart.chances) - 1
    marked = [(_column(chart, mark.turn, columns), mark) for mark in _gravest_first(chart)]
    for left, right in pairwise(columns * group // groups for group in range(groups + 1)):
        middle = round((left + right - 1) / 2 * last / max(columns - 1, 1))
        turn = next((mark.turn for column, mark in marked if left <= column < right), middle)
        targets += [Moment(turn)] * (right - left)
    if together == 1:  # a mark is wider than its column
        for left, text, mark in _placed_marks(chart, columns, letters):
            targets[left : left + len(text)] = [Moment(mark.turn)] * len(text)
    return targets


def _gravest_first(chart: Chart) -> list[Mark]:
    return sorted(chart.marks, key=lambda mark: -mark.gravity)


def _bands(
    scene: Scene, chart: Chart, samples: Sequence[Chances | None], height: int
) -> tuple[list[Line], Sequence[int]]:
    """The cells, and the row of each seat's legend."""
    columns, seats = len(samples), len(scene.people)
    has_rounds = height >= _ROWS_FOR_ROUNDS
    tall = max(height - 1 - has_rounds, 1)
    cursor = _column(chart, chart.turn, columns)
    stacks = [_stack(each, tall, column == cursor) for column, each in enumerate(samples)]
    rows = [list(row) for row in zip(*stacks, strict=True)]
    for seat in range(seats):
        if spot := _thickest(samples, seat, tall, cursor):
            rows[spot[1]][spot[0]] = scene.merchant(seat, padded=False)
    marks = [Run(" ")] * columns
    letters = [person.letter for person in scene.people]
    for left, text, mark in _placed_marks(chart, columns, letters):
        is_shown = mark.turn == chart.turn
        _write(marks, left, text, f"bold {mark.colour}" + " reverse" * is_shown)
        _write(marks, left, text[0], f"bold {seat_role(mark.seat)}" + " reverse" * is_shown)
    rows += [marks, *[_axis(chart, columns)] * has_rounds]
    _point(rows[-1], cursor)
    spacing = max(tall // seats, 1)
    return rows, [seat * spacing + (spacing - 1) // 2 for seat in range(seats)]


@lru_cache(maxsize=1024)
def _stack(chances: Chances | None, rows: int, is_cursor: bool) -> list[Run]:
    """One column, with the first seat on top. A cell has room for two seats, in eighths."""
    if chances is None:
        return [Run("│", "bold accent") if is_cursor else Run("·", "line")] * rows
    feet = list(accumulate(chances))[:-1]
    dots = [sum(foot * 8 * rows < dot + 0.5 for foot in feet) for dot in range(8 * rows)]
    cells = []
    for row in range(rows):
        counts = Counter(dots[8 * row : 8 * row + 8])
        chief = [seat for seat, _count in counts.most_common(2)]
        upper, lower = (f"{seat_role(seat)}/{_SHADE}" for seat in (min(chief), max(chief)))
        eighths = sum(count for seat, count in counts.items() if seat >= max(chief))
        if is_cursor:
            cells.append(Run("┃", f"edge-black on-{seat_role(chief[0])}/{_SHADE}"))
        elif upper == lower:
            cells.append(Run(" ", f"on-{upper}"))
        else:
            cells.append(Run(_EIGHTHS[eighths], f"edge-{lower} on-{upper}"))
    return cells


def _thickest(
    samples: Sequence[Chances | None], seat: int, rows: int, cursor: int
) -> tuple[int, int] | None:
    """The column and row for a seat's letter: the first where its band is a row thick."""
    for column, chances in enumerate(samples):
        if column and column != cursor and chances and chances[seat] * rows >= 0.75:
            return column, min(int((sum(chances[:seat]) + chances[seat] / 2) * rows), rows - 1)
    return None


def _lanes(
    scene: Scene, chart: Chart, samples: Sequence[Chances | None], height: int
) -> tuple[list[Line], Sequence[int]]:
    columns, seats = len(samples), len(scene.people)
    tall = max((height - 1) // seats, 1)
    cursor, rows = _column(chart, chart.turn, columns), []
    for seat in range(seats):
        shares = [chances[seat] if chances else None for chances in samples]
        for row in reversed(range(tall)):
            cells = [_lane_cell(share, seat, row, tall, scene.ascii) for share in shares]
            cells[cursor] = Run("│", "bold accent")
            rows.append(cells)
        own = chart._replace(marks=tuple(mark for mark in chart.marks if mark.seat == seat))
        for left, text, mark in _placed_marks(own, columns, [""] * seats):
            style = "bold reverse " + ("accent" if mark.turn == chart.turn else mark.colour)
            _write(rows[-tall], left, text, style)
    axis = _axis(chart, columns)
    _point(axis, cursor)
    return [*rows, axis], [(seat + 1) * tall - 1 for seat in range(seats)]


def _lane_cell(share: float | None, seat: int, row: int, rows: int, typed: bool) -> Run:
    """In ASCII a lane of one row has the chance in tenths."""
    if share is None:
        return Run(" " if row else "·", "line")
    eighths = min(max(ceil(share * (8 * rows - 1)) - 8 * row, 0 if row else 1), 8)
    if not typed:
        return Run(_EIGHTHS[eighths], f"edge-{seat_role(seat)}")
    return Run(str(min(int(10 * share), 9)) if rows == 1 else " __..::##"[eighths], seat_role(seat))


def _placed_marks(
    chart: Chart, columns: int, letters: Sequence[str]
) -> list[tuple[int, str, Mark]]:
    """Each with its first column. Where they would overlap, the graver stays."""
    taken, placed = set[int](), []
    for mark in sorted(_gravest_first(chart), key=lambda mark: mark.turn != chart.turn):
        letter = letters[mark.seat]
        text = letter + mark.sign
        left = max(min(_column(chart, mark.turn, columns) - len(letter), columns - len(text)), 0)
        if len(text) <= columns and taken.isdisjoint(cells := range(left, left + len(text))):
            taken.update(cells, (left - 1, cells.stop))
            placed.append((left, text, mark))
    return placed


def _axis(chart: Chart, columns: int) -> Line:
    cells, free = [Run(" ")] * columns, 0
    for number in sorted(set(chart.rounds)):
        left = _column(chart, chart.rounds.index(number), columns)
        text = str(number)
        if (number == 1 or not number % _TICK) and free <= left <= columns - len(text):
            _write(cells, left, text, "muted")
            free = left + len(text) + 2
    return cells


def _point(cells: Line, cursor: int) -> None:
    if cells[cursor].text == " ":
        cells[cursor] = Run("↑", "bold accent")


def _write(cells: Line, left: int, text: str, style: str) -> None:
    cells[left : left + len(text)] = [Run(character, style) for character in text]
