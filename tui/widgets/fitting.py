"""The kinds of screen that pages are laid out for, and the room that one leaves a widget."""

from textual.geometry import Size
from textual.widget import Widget

from ..device import is_touch


def shape_classes(size: Size) -> dict[str, bool]:
    """For stylesheets. A phone is `-upright` or `-sideways`, and either way `-small`."""
    narrow, low = size.width < 76, size.height < 24
    return {
        "-narrow": narrow,
        "-wide": size.width >= 110,
        "-low": low,
        "-tall": size.height >= 34,
        "-small": narrow or low,
        "-upright": narrow and not low,
        "-sideways": low and not narrow,
        "-touch": is_touch(),
    }


def room_for(widget: Widget, width: int) -> int:
    """The rows that its content can have once all above and below it have theirs.

    Textual lets a box grow with its content, but shrinks none to make the whole fit.
    """
    screen = widget.app.size
    room = screen.height
    while isinstance(parent := widget.parent, Widget):
        room -= widget.styles.gutter.height + widget.styles.margin.height
        width += widget.styles.gutter.width
        if parent.layout.name == "horizontal":
            width = _inner_width(parent)
        else:
            others = (each for each in parent.displayed_children if each is not widget)
            room -= sum(_height(each, width) for each in others if each.layer == widget.layer)
        widget = parent
    return room


def _inner_width(widget: Widget) -> int:
    """From the styles, since its size may be that of the screen before it was turned."""
    styles, screen = widget.styles, widget.app.size
    outer = _inner_width(widget.parent) if isinstance(widget.parent, Widget) else screen.width
    bounds = (
        int(each.value) for each in (styles.width, styles.max_width) if each and each.is_cells
    )
    return min([outer - styles.margin.width, *bounds]) - styles.gutter.width


def _height(widget: Widget, width: int) -> int:
    styles, screen = widget.styles, widget.app.size
    if styles.height is None or styles.height.is_fraction:
        rows = int(styles.min_height.value) if styles.min_height else 0
    elif styles.height.is_auto:
        inner = width - styles.gutter.width - styles.margin.width
        rows = widget.get_content_height(screen, screen, inner) + styles.gutter.height
    else:
        rows = int(styles.height.resolve(screen, screen))
    return rows + styles.margin.height
