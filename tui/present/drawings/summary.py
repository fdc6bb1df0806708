"""Each player's accuracy, luck and skill, and the dice beside what was to be expected."""

from collections.abc import Sequence

from ....core.bots.analysis.findings import Dice, Grade, Summary
from ...i18n import _, ngettext
from ...symbols import seat_role, simplifier
from ..namesakes import told_apart
from ..text import Line, Run, fit, paragraph, plain, spread, text_of, width_of
from ..words.analysis import grade_colour
from ..words.coach import grade_mark, grade_name, points
from ..words.labels import tenths
from .scene import Person

_BAD = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
_NAME, _SHORTEST_NAME = 20, 4  # cells
_ROOM_FOR_COUNTS = 42
_WIDEST = 78
_FAIR_MEAN = 7


def scoreboard(people: Sequence[Person], summaries: Sequence[Summary], width: int) -> list[Line]:
    """Headings, and a row for each seat."""
    columns = {
        _("accuracy"): [_accuracy(each) for each in summaries],
        _("luck"): [_change(each.luck) for each in summaries],
        _("skill"): [_change(-each.loss) for each in summaries],
    }
    if width >= _ROOM_FOR_COUNTS:
        for grade in _BAD:
            counts = (each.grades.get(grade, 0) for each in summaries)
            colour = grade_colour(grade)
            columns[grade_mark(grade).rjust(2)] = [
                Run(str(count), colour if count else "muted") for count in counts
            ]
    return _table(people, columns, width)


def report(
    people: Sequence[Person], summaries: Sequence[Summary], dice: Dice, width: int
) -> list[Line]:
    width = min(width, _WIDEST)
    marks = ", ".join(f"{grade_mark(grade)}\u00a0{grade_name(grade).lower()}" for grade in _BAD)
    meanings = (
        _("Accuracy is 100 for a player who always finds the best turn."),
        _(
            "Luck is what dice and draws gave or took, and skill what decisions gave away, both in "
            "points of the chance of winning."
        ),
        _("Turns of each kind: {marks}.").format(marks=marks),
    )
    return [
        *scoreboard(people, summaries, width),
        [],
        *_title(_("Luck and skill"), width),
        *_balance(people, summaries, width),
        [],
        *paragraph(plain(" ".join(meanings), "muted"), width),
        [],
        *_dice(people, summaries, dice, width),
    ]


def _bar() -> str:
    """Short of the row above, but for ASCII, which has only the whole block."""
    return "█" if simplifier() else "▆"


def _title(text: str, width: int) -> list[Line]:
    return paragraph(plain(text, "bold primary"), width)


def _accuracy(summary: Summary) -> Run:
    return Run("–", "muted") if summary.accuracy is None else Run(f"{summary.accuracy:.0f}", "bold")


def _change(change: float) -> Run:
    whole = round(100 * change)
    return Run(points(change), "success" if whole > 0 else "error" if whole else "muted")


def _names(people: Sequence[Person], width: int) -> list[Line]:
    """Each seat's letter, with its name if there is room."""
    room = min(width - 2, _NAME)
    names = told_apart([each.given for each in people], room) if room >= _SHORTEST_NAME else ()
    return [
        [
            Run(person.letter, f"bold reverse {seat_role(seat)}"),
            *([Run(f" {names[seat]}", f"bold {seat_role(seat)}")] if names else []),
        ]
        for seat, person in enumerate(people)
    ]


def _table(people: Sequence[Person], columns: dict[str, list[Run]], width: int) -> list[Line]:
    """Figures stand to the right, under their headings."""
    cells = [[Run(heading, "muted"), *runs] for heading, runs in columns.items()]
    sizes = [max(len(run.text) for run in column) for column in cells]
    gap = 1 + (width - sum(sizes) - 2 * len(sizes) >= _NAME)
    room = min(width - sum(sizes) - gap * len(sizes), _NAME + 2)
    if room < 1:  # the first heading then stands over the seats' letters too
        sizes[0], room = sizes[0] + room - 1, 1
    rows = [fit(name, room) for name in ([], *_names(people, room))]
    for column, size in zip(cells, sizes, strict=True):
        end = width_of(rows[0]) + size + gap
        rows = [spread(_trimmed(row), [run], end) for row, run in zip(rows, column, strict=True)]
    return rows


def _trimmed(row: Line) -> Line:
    return row if text_of(row).strip() else []


def _balance(people: Sequence[Person], summaries: Sequence[Summary], width: int) -> list[Line]:
    """Two bars for each seat, to one scale: losses left of a line, and gains right of it."""
    names = _names(people, width // 4)
    terms = _("luck"), _("skill")
    indent, term_width = max(map(width_of, names)) + 1, max(map(len, terms)) + 1
    losses = max(0.01, *(max(each.loss, -each.luck) for each in summaries))
    gains = max(0, *(each.luck for each in summaries))
    figure = max(len(points(-losses)), len(points(gains))) + 1
    scale = max(width - indent - term_width - 1 - 2 * figure, 0) / (losses + gains)
    left, lines = round(losses * scale) + figure, []
    for name, summary in zip(names, summaries, strict=True):
        rows = ((name, summary.luck, "▒"), (Line(), -summary.loss, _bar()))
        for term, (label, change, ink) in zip(terms, rows, strict=True):
            told = _change(change)
            bar = told._replace(text=ink * int(abs(change) * scale))
            lost, won = ([told, Run(" "), bar], []) if change < 0 else ([], [bar, Run(" "), told])
            start = [*fit(label, indent), *fit(plain(term, "muted"), term_width)]
            lines.append([*start, *spread([], lost, left), Run("│", "muted"), *won])
    return lines


def _dice(
    people: Sequence[Person], summaries: Sequence[Summary], dice: Dice, width: int
) -> list[Line]:
    if dice.mean is None:
        return []
    title = ngettext(
        "The dice: {count} roll, averaging {mean} for an expected {fair}",
        "The dice: {count} rolls, averaging {mean} for an expected {fair}",
        dice.count,
    ).format(count=dice.count, mean=tenths(dice.mean), fair=_FAIR_MEAN)
    own = [each.dice for each in summaries]
    columns = {
        _("rolls"): [Run(str(each.count)) for each in own],
        _("average"): [
            Run("–" if each.mean is None else tenths(each.mean), "bold") for each in own
        ],
    }
    return [
        *_title(title, width),
        *_histogram(dice, width),
        [],
        *_title(_("At the Tea House and the Black Market"), width),
        *_table(people, columns, width),
    ]


def _histogram(dice: Dice, width: int) -> list[Line]:
    """A bar for each total, crossed by a mark where it was expected to end."""
    headings = _("total"), _("rolled"), _("expected")
    room = max(width - sum(map(len, headings)) - len(headings) - 1, 1)
    scale = (room - 1) / max(*dice.rolled, *dice.expected)
    lines = [plain(" ".join(headings), "muted")]
    for total, (rolled, expected) in enumerate(zip(dice.rolled, dice.expected, strict=True), 2):
        figures = zip((total, rolled, tenths(expected)), ("", "bold", "muted"), strict=True)
        row = [
            Run(f"{figure:>{len(heading)}} ", style)
            for (figure, style), heading in zip(figures, headings, strict=True)
        ]
        bar, mark = (_bar() * round(rolled * scale)).ljust(room), round(expected * scale)
        row += [
            Run(bar[:mark], "primary"),
            Run("│", "bold accent"),
            Run(bar[mark + 1 :], "primary"),
        ]
        lines.append(row)
    return lines
