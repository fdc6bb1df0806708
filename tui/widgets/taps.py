"""Keeps the second tap of a double tap from what the first has brought under the finger."""

import time
from typing import Any

from textual import events
from textual.geometry import Offset
from textual.screen import Screen

from ..device import TAP_COLUMNS, TAP_ROWS, is_touch

DOUBLE_TAP = 0.35  # seconds


class TapScreen(Screen[None]):
    _came: tuple[float, Offset] | None = None  # when it came on top, and where the finger was

    def on_screen_resume(self) -> None:
        self._came = (time.monotonic(), self.app.mouse_position)

    def on_screen_suspend(self) -> None:
        self._came = None

    def is_second_tap(self, at: Offset) -> bool:
        if self._came is None:
            return True
        # A finger does not come down twice on the same cell, so Textual counts no chain.
        came, (x, y) = self._came
        near = abs(at.x - x) < TAP_COLUMNS and abs(at.y - y) <= TAP_ROWS
        return near and time.monotonic() < came + DOUBLE_TAP


def is_meant(click: events.Click, screen: Screen[Any]) -> bool:
    """Whether this screen should act on the click."""
    if screen.app.screen is not screen:
        return False
    if is_touch() and isinstance(screen, TapScreen):
        return not screen.is_second_tap(click.screen_offset)
    return True
