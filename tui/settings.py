"""What is remembered between runs, in a JSON file that a person may edit or break."""

import getpass
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ..net.storage.folders import config_folder
from .i18n import LANGUAGES
from .terminal.streams import readable

FORMAT = 1
LONGEST_PACE = 60.0  # seconds
_LARGEST_FILE = 64 * 1024  # bytes


def _login_name() -> str:
    try:
        return readable(getpass.getuser()).capitalize()
    except (OSError, KeyError, ImportError):
        return "Merchant"


@dataclass(frozen=True)
class Settings:
    name: str = field(default_factory=_login_name)
    language: str | None = None  # None follows the system
    theme: str = "dark"
    bell: bool = False
    ascii: bool = False
    pace: float = 1.5  # seconds that a bot lingers over a turn
    invite: bool = False  # each table hosted here is served to browsers and ssh from the start
    motion: bool = True  # pieces are seen to move
    lessons: Sequence[str] = ()  # the names of those that have been finished
    lobby: Mapping[str, Any] = field(default_factory=dict)  # the last choices in each kind of lobby
    touch: bool = False  # as the device says; never stored


class Overrides(NamedTuple):
    """Settings given on the command line. They hold for this run and are not remembered."""

    name: str | None = None
    language: str | None = None
    ascii: bool | None = None
    pace: float | None = None
    touch: bool | None = None

    def applied_to(self, settings: Settings) -> Settings:
        given = {key: value for key, value in self._asdict().items() if value is not None}
        return replace(settings, **given)


_VALID: dict[str, Callable[[Any], bool]] = {
    "name": lambda value: isinstance(value, str) and bool(value.strip()),
    "language": lambda value: value in (None, *LANGUAGES),
    "theme": lambda value: value in ("dark", "light"),
    "bell": lambda value: isinstance(value, bool),
    "ascii": lambda value: isinstance(value, bool),
    "motion": lambda value: isinstance(value, bool),
    "lessons": lambda value: isinstance(value, list) and all(type(name) is str for name in value),
    "lobby": lambda value: isinstance(value, dict),
    "invite": lambda value: isinstance(value, bool),
    "pace": lambda value: type(value) in (int, float) and 0 <= value <= LONGEST_PACE,
}


def settings_path() -> Path:
    return config_folder() / "settings.json"


def load_settings() -> tuple[Settings, bool]:
    """The stored settings, with defaults for whatever is missing or broken, and whether any was."""
    stored, broken = _read(settings_path())
    return replace(Settings(), **{key: stored[key] for key in _VALID if key in stored}), broken


def remember(**changes: object) -> None:
    """Stores these settings beside the others. A broken file is set aside, never overwritten.

    Raises OSError if the folder cannot be written.
    """
    path = settings_path()
    stored, broken = _read(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.write_text(json.dumps({"format": FORMAT} | stored | changes, indent=2) + "\n", "utf-8")
    if broken:
        spares = (path.with_suffix(f".broken-{number}.json") for number in count(1))
        path.replace(next(spare for spare in spares if not spare.exists()))
    draft.replace(path)


def _read(path: Path) -> tuple[dict[str, Any], bool]:
    """The file's sound entries, those of later versions included, and whether it has others."""
    try:
        with path.open("rb") as file:
            stored = json.loads(file.read(_LARGEST_FILE))
    except (FileNotFoundError, NotADirectoryError):
        return {}, False
    except (OSError, ValueError, RecursionError):
        return {}, True
    if not isinstance(stored, dict):
        return {}, True
    sound = {key: value for key, value in stored.items() if key not in _VALID or _VALID[key](value)}
    return sound, len(sound) < len(stored)
