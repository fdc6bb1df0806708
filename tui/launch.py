"""How the screen is asked to start. Importing this does not import Textual."""

from __future__ import annotations

import gc
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..core.record import Record

# A layout's name, "random", or its 16 numbers.
Layout = str | tuple[int, ...]


@dataclass(frozen=True)
class Overrides:
    """Settings given on the command line. They hold for this run and are not remembered."""

    name: str | None = None
    language: str | None = None
    ascii: bool | None = None
    pace: float | None = None


@dataclass(frozen=True)
class Home:
    pass


@dataclass(frozen=True)
class Play:
    bots: tuple[str, ...] = ("easy", "easy")
    humans: int = 1
    layout: Layout = "short"
    encounters: str = "before"
    seed: int | None = None
    lobby: bool = False  # stop there rather than start at once


@dataclass(frozen=True)
class Host:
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


@dataclass(frozen=True)
class Join:
    """Takes a seat, or only watches. With no address, as typed, the LAN's tables are listed."""

    address: str | None = None
    password: str | None = None
    watch: bool = False


@dataclass(frozen=True)
class Resume:
    """Reopens a save. With no file, the latest unfinished one."""

    file: Path | None = None
    port: int | None = None
    bind: str | None = None
    password: str | None = None


@dataclass(frozen=True)
class Replay:
    record: Record


@dataclass(frozen=True)
class Demo:
    bots: tuple[str, ...] = ("easy", "medium", "hard")
    layout: Layout = "short"
    encounters: str = "before"
    seed: int | None = None


Start = Home | Play | Host | Join | Resume | Replay | Demo


def show(start: Start, overrides: Overrides) -> str | None:
    """Runs the screen until the player quits. Returns a failure's sentence, or None."""
    # Until the first paint nearly every object made is there to stay: collecting only delays it.
    gc.disable()
    from .app import run

    return run(start, overrides)


def resume_collecting() -> None:
    """Spares later collections, which would stall a key press, all that was made while starting."""
    gc.freeze()
    gc.enable()
