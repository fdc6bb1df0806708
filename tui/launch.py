"""How the screen is asked to start. Importing this does not import Textual."""

from __future__ import annotations

import gc
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ..core.record import Record
    from .settings import Settings

# A layout's name, "random", or its 16 numbers.
Layout = str | tuple[int, ...]


class Overrides(NamedTuple):
    """Settings given on the command line. They hold for this run and are not remembered."""

    name: str | None = None
    language: str | None = None
    ascii: bool | None = None
    pace: float | None = None

    def applied_to(self, settings: Settings) -> Settings:
        given = {key: value for key, value in self._asdict().items() if value is not None}
        return replace(settings, **given)


class Home:
    pass


class Play(NamedTuple):
    bots: tuple[str, ...] = ("easy", "easy")
    humans: int = 1
    layout: Layout = "short"
    encounters: str = "before"
    seed: int | None = None
    lobby: bool = False  # stop there rather than start at once


class Host(NamedTuple):
    seats: int = 4
    bots: tuple[str, ...] = ()
    layout: Layout = "short"
    encounters: str = "before"
    seed: int | None = None
    port: int | None = None
    bind: str | None = None
    password: str | None = None
    save: Path | None = None
    hints: bool = True


class Join(NamedTuple):
    """Takes a seat, or only watches. With no address, as typed, the LAN's tables are listed."""

    address: str | None = None
    password: str | None = None
    watch: bool = False


class Resume(NamedTuple):
    """Reopens a save. With no file, the latest unfinished one."""

    file: Path | None = None
    port: int | None = None
    bind: str | None = None
    password: str | None = None


class Replay(NamedTuple):
    record: Record


class Demo(NamedTuple):
    bots: tuple[str, ...] = ("easy", "medium", "hard")
    layout: Layout = "short"
    encounters: str = "before"
    seed: int | None = None


Start = Home | Play | Host | Join | Resume | Replay | Demo


def show(start: Start, overrides: Overrides) -> str | None:
    """Runs the screen until the player quits. Returns a failure's sentence, or None."""
    # Until the first paint nearly every object made is there to stay: collecting only delays it.
    gc.disable()
    # Textual reads this on import. A repaint waits for the next frame; an idle screen has none.
    os.environ.setdefault("TEXTUAL_FPS", "200")
    from .app import run

    return run(start, overrides)


def resume_collecting() -> None:
    """Spares later collections, which would stall a key press, all that was made while starting."""
    gc.freeze()
    gc.enable()
