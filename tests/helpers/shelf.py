"""Saves of any age and state, written without playing them."""

import os
import time
from dataclasses import replace
from hashlib import md5
from pathlib import Path

from istanbul.net.protocol.log import write_events
from istanbul.net.storage.folders import saves_folder
from istanbul.net.storage.journal import HEADING, Entry, Kind, encode
from istanbul.net.storage.saves import read_save

FINISHED_GAME = read_save(Path(__file__).parents[1] / "data/format1/finished.istanbul")


def shelve(name, age=0, *, over=False, aside=False, kind=Kind.LOCAL, folder=None, **table):
    """A save last written `age` seconds ago, of a game of its own unless `id` says otherwise."""
    saved = FINISHED_GAME
    events = saved.log.events
    if not over:
        events = events[: [n for n, event in enumerate(events) if event.verb == "end"][8] + 1]
    role = replace(saved.role, kind=kind, ip="127.0.0.1", port=15299)
    own_id = md5(name.encode()).hexdigest()[: len(saved.table.id)]
    table = replace(saved.table, **{"id": own_id} | table)
    entry = Entry(role, table, 0, write_events(events), aside=aside or None, over=over or None)
    return put(name, HEADING + encode(entry), age, folder)


def put(name, content, age=0, folder=None):
    path = (folder or saves_folder()) / f"{name}.istanbul"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    os.utime(path, (time.time() - age,) * 2)
    return path
