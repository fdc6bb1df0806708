"""The ways to get a `Session`. Each raises `Failure`, and can be cancelled."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...core import Move
from ..address import Address
from ..table import Options
from .session import Session


@dataclass(frozen=True)
class Script:
    """A game arranged in advance. The seats keep their order: people, then bots."""

    opening: Sequence[Move | str] = ()  # events already played
    chance: Sequence[Move | str] = ()  # the next outcomes; dice decide while the next is not legal
    rivals: Sequence[
        Move | str
    ] = ()  # the bots' next moves; they think while the next is not legal


async def open_local(
    humans: Sequence[str],
    bots: Sequence[str],
    options: Options | None = None,
    *,
    start: bool = True,
    seed: int | None = None,
    save: Path | bool = True,
    script: Script | None = None,
) -> Session:
    """A game on this terminal, for people by name and bots by level. It opens no socket.

    With `start=False` it opens in the lobby. `seed` makes dice, seat order and bots repeatable.
    """
    raise NotImplementedError


async def open_host(
    name: str,
    options: Options | None = None,
    *,
    bots: Sequence[str] = (),
    seated: bool = True,
    headless: bool = False,
    port: int | None = None,
    bind: str | None = None,
    password: str = "",
    seed: int | None = None,
    save: Path | bool = True,
    stand_in_after: float | None = None,
) -> Session:
    """Opens a table, listening by the time that it returns. With no port it finds a free one.

    A `headless` host takes no seat, starts once the table is full and lets nobody wait for a seat.
    `seed` sets only the bots. `stand_in_after` is the seconds of absence after which a bot stands
    in unasked.
    """
    raise NotImplementedError


async def join(address: Address, name: str, *, password: str = "", wait: bool = True) -> Session:
    """Takes a seat, or takes this user's seat back. Fails within 6 seconds, or returns caught up.

    With no seat free but one that the host could give, it waits there (`is_waiting`) if `wait`.
    """
    raise NotImplementedError


async def watch(address: Address, name: str, *, password: str = "") -> Session:
    """Spectates. Fails within 6 seconds, or returns caught up."""
    raise NotImplementedError


async def resume(
    path: Path | None = None,
    *,
    headless: bool = False,
    port: int | None = None,
    bind: str | None = None,
    password: str | None = None,
    pace: float | None = None,
    seed: int | None = None,
    stand_in_after: float | None = None,
) -> Session:
    """Reopens a save, by default the latest unfinished one. None keeps what was saved.

    A guest's journal opens at once, looking for its table; `take_over` applies if none answers.
    If `headless`, a bot stands in for the host's own seats.
    """
    raise NotImplementedError
