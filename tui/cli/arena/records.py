"""Keeps a match's games as text records, beside whatever the folder holds already."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ....core import Move
from ....core.record import Record
from ....net.protocol.text import MAX_NAME
from ...i18n import _
from .matches import Match


class Records:
    """Raises ValueError with a sentence for the user, here and in `keep`."""

    def __init__(self, folder: Path, match: Match) -> None:
        self._folder, self._match = folder, match
        self._names = short_names([entrant.name for entrant in match.lineup])
        with self._explained():
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()  # better to find out before the match
            taken = {path.name.partition("game")[0] for path in folder.iterdir()}
        starts = (f"seed{match.seed}-" + f"run{run}-" * (run > 1) for run in count(1))
        self._starts = (start for start in starts if start not in taken)
        self._start = next(self._starts)

    @property
    def pattern(self) -> Path:
        return self._folder / f"{self._start}game*.txt"

    def keep(self, number: int, events: tuple[Move, ...], failure: str | None = None) -> Path:
        data = self._record(number, events, failure).text().encode()
        digits = len(str(self._match.games))
        with self._explained():
            while True:
                path = self._folder / f"{self._start}game{number + 1:0{digits}}.txt"
                with suppress(FileExistsError), path.open("xb") as file:
                    file.write(data)
                    return path
                self._start = next(self._starts)  # another match is writing here too

    def _record(self, number: int, events: tuple[Move, ...], failure: str | None) -> Record:
        match, seating = self._match, [entrant.name for entrant in self._match.seating(number)]
        headers = {f"seat {seat}": self._names[name] for seat, name in enumerate(seating)}
        headers |= {f"bot {seat}": name for seat, name in enumerate(seating)}
        headers |= {"seed": str(match.seed), "game": str(number + 1)}
        headers |= {"stopped": failure} if failure else {}
        return Record(len(seating), match.start(number)[0], match.encounters, events, headers)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            sentence = _("Cannot keep records in {folder} ({detail}); name another folder.")
            raise ValueError(sentence.format(folder=self._folder, detail=error.strerror)) from None


def short_names(names: Sequence[str]) -> dict[str, str]:
    """Each as a screen has room for it: a long one loses the folders that all long ones share."""
    long = {name: re.split(r"(?<=[/\\])", name) for name in names if len(name) > MAX_NAME}
    while long and all(rest for _first, *rest in long.values()):
        if len({parts[0] for parts in long.values()}) > 1:
            break
        long = {name: parts[1:] for name, parts in long.items()}
    short: dict[str, str] = {}
    for name in dict.fromkeys(names):
        shown = "".join(long.get(name, name))[:MAX_NAME]
        if shown in short.values():
            shown = f"{shown[: MAX_NAME - 2]} {len(short) + 1}"
        short[name] = shown
    return short
