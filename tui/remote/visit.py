"""A served guest's way to the one table that they may sit at, in their own process."""

import contextlib
import json
from pathlib import Path

from ...net import starts
from ...net.connect import open_session
from ...net.protocol.failures import Failure
from ...net.protocol.schema import from_data
from ...net.protocol.table import Table
from ...net.session import Session
from ...net.storage import files
from ...net.storage.folders import data_folder
from .wire import Arrival

_PATIENCE = 15  # seconds; the table is almost always on this very machine


class Visit:
    table: Table  # as the serving machine last saw it

    def __init__(self, arrival: Arrival) -> None:
        self.arrival = arrival
        self._address = self._secret = ""
        try:
            kept = json.loads(_path().read_bytes())
        except (OSError, ValueError):
            kept = {}
        self._kept: dict[str, object] = kept if isinstance(kept, dict) else {}

    def follow(self, address: str, secret: str, table: object) -> None:
        self._address, self._secret, self.table = address, secret, from_data(Table, table)

    @property
    def is_first(self) -> bool:
        """They have yet to choose a name, or have come by ssh under a new one."""
        return "login" not in self._kept or self._kept["login"] != self.arrival.login

    @property
    def was_at_table(self) -> bool:
        """At this one, and they did not choose to leave it."""
        return self._kept.get("table") == self.table.id

    @property
    def was_watching(self) -> bool:
        return bool(self._kept.get("watch"))

    @property
    def has_seat(self) -> bool:
        key = self._kept.get("key")
        return isinstance(key, str) and bool(self.table.seats_of(key))

    async def sit_down(self, name: str, *, watch: bool) -> Session:
        """Raises `Failure`."""
        start = starts.Join(
            address=self._address,
            secret=self._secret,
            may_host=False,
            watch=watch,
            patience=_PATIENCE,
        )
        session = await open_session(start, name)
        self._keep(table=session.table.id, watch=watch, login=self.arrival.login)
        if not watch:
            self._keep(key=session.key)
        return session

    def stand_up(self) -> None:
        if self._kept.get("table"):
            self._keep(table="")

    def _keep(self, **changes: object) -> None:
        self._kept |= changes
        with contextlib.suppress(Failure):  # they would only be welcomed again
            files.replace(_path(), json.dumps(self._kept).encode())


def _path() -> Path:
    return data_folder() / "visit.json"
