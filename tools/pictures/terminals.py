"""The colours that a terminal ends up showing, once Rich has reduced them to those it has."""

from collections.abc import Sequence

from rich.color import Color
from rich.console import COLOR_SYSTEMS
from rich.style import Style
from textual.app import App


def _sixteen(normal: str, bright: str) -> tuple[str, ...]:
    return tuple(f"#{colour}" for colour in f"{normal} {bright}".split())


XTERM = _sixteen(
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5",
    "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff",
)
# The default of each.
TERMINALS = {
    "xterm": XTERM,
    "VGA": _sixteen(
        "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa",
        "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff",
    ),
    "Campbell": _sixteen(
        "0c0c0c c50f1f 13a10e c19c00 0037da 881798 3a96dd cccccc",
        "767676 e74856 16c60c f9f1a5 3b78ff b4009e 61d6d6 f2f2f2",
    ),
    "Terminal.app": _sixteen(
        "000000 990000 00a600 999900 0000b2 b200b2 00a6b2 bfbfbf",
        "666666 e50000 00d900 e5e500 0000ff e500e5 00e5e5 e5e5e5",
    ),
    "Tango": _sixteen(
        "2e3436 cc0000 4e9a06 c4a000 3465a4 75507b 06989a d3d7cf",
        "555753 ef2929 8ae234 fce94f 729fcf ad7fa8 34e2e2 eeeeec",
    ),
}


def colours_of(style: Style | None, app: App[str], terminal: Sequence[str]) -> tuple[str, str]:
    """The ink and the paper. Like many terminals, it draws bold in the bright colour."""
    style, theme = style or Style.null(), app.current_theme
    system = COLOR_SYSTEMS[app.console.color_system or "truecolor"]

    def shown(colour: Color | None, default: str | None, bold: bool) -> str:
        if colour is None or colour.is_default:
            colour = Color.parse(str(default))
        sent = colour.downgrade(system)
        if sent.number is None or sent.number >= len(terminal):
            return sent.get_truecolor().hex
        return terminal[sent.number | 8 * bold]

    ink = shown(style.color, theme.foreground, bool(style.bold))
    paper = shown(style.bgcolor, theme.background, False)
    return (paper, ink) if style.reverse else (ink, paper)
