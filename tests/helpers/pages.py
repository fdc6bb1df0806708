"""Works a page with a finger, and measures what it shows."""

from rich.cells import cell_len
from textual import events

from istanbul.tui.widgets.button_row import ButtonRow
from istanbul.tui.widgets.menu import Menu
from tests.helpers.pilot import at_rest, screen_text
from tests.helpers.taps import cells_by_target, tap_cell


def in_view(screen, kind):
    return [widget for widget in screen.query(kind) if widget.region and widget.size]


def page_targets(screen):
    """The cells of the screen that each of the page's targets covers."""
    widgets = [*in_view(screen, Menu), *in_view(screen, ButtonRow)]
    lines = {widget: widget.lines() for widget in widgets}
    return cells_by_target(lines, {widget: widget.content_region for widget in widgets})


def cell_of(app, text):
    """The last place where the screen shows this text."""
    rows = screen_text(app).replace("\xa0", " ").split("\n")
    shown = [(cell_len(row[: row.rindex(text)]), y) for y, row in enumerate(rows) if text in row]
    assert shown, f"no {text!r} in\n{screen_text(app)}"
    return shown[-1]


async def tap(pilot, what):
    """Taps a text, or the last cell of a target."""
    app = pilot.app
    cell = cell_of(app, what) if isinstance(what, str) else max(page_targets(app.screen)[what])
    await tap_cell(pilot, cell)


async def drag(pilot, widget, rows):
    """Brings so many later rows into view, or earlier ones, as the browser's page does."""
    kind = events.MouseScrollDown if rows > 0 else events.MouseScrollUp
    x, y = widget.content_region.offset
    for _row in range(abs(rows)):
        pilot.app.post_message(kind(None, x, y, 0, 0, 0, False, False, False))
    await at_rest(pilot)


def shown_by(widget):
    """Its rows as the screen has them, less any scroll bar."""
    x, y, width, height = widget.content_region
    rows = screen_text(widget.app).split("\n")[y : y + height]
    return [row[x : x + width].rstrip(" █│").strip() for row in rows]
