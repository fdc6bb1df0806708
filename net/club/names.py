"""Which names are one person's, in a JSON file that someone may edit or break."""

import json
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ..protocol.text import clean_name, name_key
from ..storage import files
from ..storage.folders import data_folder

FORMAT = 1
_LARGEST = 2**20  # bytes


class Merges(NamedTuple):
    into: Mapping[str, str]  # from a name to the one that it counts under, which is itself final
    broken: bool = False  # the file has more, which makes no sense

    def main_name(self, name: str) -> str:
        key = name_key(name)
        return next((main for other, main in self.into.items() if name_key(other) == key), name)

    def others_of(self, name: str) -> list[str]:
        """The names that count under this one."""
        return [other for other, main in self.into.items() if name_key(main) == name_key(name)]


def names_path() -> Path:
    return data_folder() / "club-names.json"


def load_merges() -> Merges:
    return _read()[1]


def merge(name: str, into: str) -> None:
    """With all their other names. Of two that are merged already, `into` is the one to show.

    Raises `Failure`.
    """
    stored, merges = _read()
    _write(stored, merges._replace(into=_joined(merges, name, into)))


def unmerge(name: str) -> None:
    """Parts this name from every other. Raises `Failure`."""
    stored, merges = _read()
    kept = (pair for pair in merges.into.items() if name_key(name) not in map(name_key, pair))
    _write(stored, merges._replace(into=dict(kept)))


def _joined(merges: Merges, name: str, into: str) -> dict[str, str]:
    old, main = merges.main_name(name), merges.main_name(into)
    if name_key(old) == name_key(main):
        main = into
    joined = {**merges.into, **dict.fromkeys([*merges.others_of(old), old], main)}
    return {other: its for other, its in joined.items() if name_key(other) != name_key(its)}


def _read() -> tuple[dict[str, Any], Merges]:
    """All that the file holds, a later version's fields included, and its sound merges."""
    path = names_path()
    try:
        if not path.is_file():
            return {}, Merges({}, broken=path.exists())
        with path.open("rb") as file:
            stored = json.loads(file.read(_LARGEST))
        pairs = stored["merged"].items()
    except (OSError, ValueError, RecursionError, TypeError, KeyError, AttributeError):
        return {}, Merges({}, broken=True)
    merges = Merges({})
    for name, into in pairs:
        if isinstance(into, str):
            merges = merges._replace(into=_joined(merges, clean_name(name), clean_name(into)))
        else:
            merges = merges._replace(broken=True)
    return stored, merges


def _write(stored: dict[str, Any], merges: Merges) -> None:
    """A broken file is set aside, never overwritten."""
    path = names_path()

    def set_aside() -> None:
        if merges.broken:
            spares = (path.with_suffix(f".broken-{number}.json") for number in count(1))
            path.replace(next(spare for spare in spares if not spare.exists()))

    content = {"format": FORMAT} | stored | {"merged": merges.into}
    files.replace(path, (json.dumps(content, indent=2) + "\n").encode(), before=set_aside)
