"""Starts the screen. Importing this does not import Textual."""

from __future__ import annotations

import os

from .routes import Opening
from .settings import Overrides


def prepare_textual(frames: int = 200) -> None:
    # Textual reads this on import. A repaint waits for the next frame; an idle screen has none.
    os.environ.setdefault("TEXTUAL_FPS", str(frames))


def show(opening: Opening, overrides: Overrides) -> str | None:
    """Runs the screen until the player quits. Returns a failure's sentence, or None."""
    prepare_textual()
    from .app import run

    return run(opening, overrides)
