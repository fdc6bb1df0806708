"""Where this user's files go: the platform's usual folders, or under $ISTANBUL_HOME."""

import os
from pathlib import Path

import platformdirs


def _home() -> Path | None:
    home = os.environ.get("ISTANBUL_HOME")
    return Path(home).expanduser() if home else None


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path("istanbul", appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("istanbul", appauthor=False)


def saves_folder() -> Path:
    return data_folder() / "saves"


def keys_folder() -> Path:
    return data_folder() / "keys"
