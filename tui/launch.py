"""Starts the screen. Importing this does not import Textual."""

from __future__ import annotations

import os

from .routes import Opening
from .settings import Overrides
from .terminal.environment import Environment, colour_depth


def prepare_textual(terminal: Environment, frames: int = 200) -> None:
    """Textual reads its variables on import. Those left by other work must not steer this."""
    depth = colour_depth(terminal)
    for name in [name for name in os.environ if name.startswith("TEXTUAL") or name == "NO_COLOR"]:
        del os.environ[name]
    os.environ |= {"TEXTUAL_COLOR_SYSTEM": depth} if depth else {"NO_COLOR": "1"}
    # A repaint waits for the next frame; an idle screen has none.
    os.environ["TEXTUAL_FPS"] = str(frames)


def show(opening: Opening, overrides: Overrides) -> str | None:
    """Runs the screen until the player quits. Returns a failure's sentence, or None."""
    prepare_textual(os.environ)
    from .app import run

    return run(opening, overrides)
