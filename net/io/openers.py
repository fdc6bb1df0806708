"""The ways to get a `Session`. Each raises `Failure`, and can be cancelled.

ZeroMQ is imported only where a socket is opened, so that a local game starts without it.
"""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from .. import lobby
from ..address import DEFAULT_PORT, LOOPBACK, Address, is_loopback
from ..failures import Cause, Failure
from ..host import Policy
from ..journal import Kind, Role, Saved, Scribe
from ..limits import GATHER, MIN_SEATS
from ..log import Log
from ..messages import Wish
from ..node import Node
from ..table import Options, Seat, Table
from ..text import clean, clean_name
from .bots import Player, play_seat
from .files import shown
from .folders import keys_folder
from .house import hiring
from .loop import in_thread
from .runner import Runner
from .saves import latest_unfinished
from .script import Cues, Script, as_moves
from .session import Session
from .store import FileStore

if TYPE_CHECKING:
    from .keys import Key
    from .sockets import Sockets

__all__ = ["Script", "join", "open_demo", "open_host", "open_local", "resume", "watch"]

_LOCAL_KEY = "local"
USUAL_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
_ADMISSION = 5.0  # seconds for a table that has answered once to answer again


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
    options = options or Options()
    if start:
        options = replace(options, seats=MIN_SEATS, shuffle=options.shuffle and not script)
    role = Role(Kind.LOCAL, clean_name(humans[0] if humans else ""), _LOCAL_KEY)
    table, log = _new_table(role, options, humans, bots), None
    rng = SystemRandom() if seed is None else Random(seed)
    script = script or Script()
    if start:
        table = lobby.start(table, rng)
        log = Log.opening(table).after(as_moves(script.opening))
    chance = Cues(script.chance)
    policy = Policy(dice=lambda game: chance.next(game, lambda game: game.sample_chance(rng)))
    store = _store(save)
    node = Node(Scribe(store, role), Wish.PLAY, None, rng, policy, time.monotonic())
    async with _opening(Runner(node, None, store, hiring(seed, script.rivals))) as session:
        node.open(table, log, time.monotonic())
    return session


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
    from . import keys

    ip, secret = await _interface(bind), await _secret(password)
    humans = [name] if seated and not headless else []
    key = keys.spare_key() if save else keys.throwaway_key()
    role = Role(Kind.HOST, clean_name(name), key.public, ip, secret=secret)
    store = _store(save)
    wish, policy = Wish.WAIT if humans else Wish.WATCH, Policy(headless, stand_in_after)
    runner, sockets = _networked(Scribe(store, role), key, store, wish, policy, seed)
    async with _opening(runner) as session:
        table = _new_table(role, options or Options(), humans, bots)
        port = sockets.bind(ip, USUAL_PORTS if port is None else [_checked_port(port)])
        runner.node.scribe.role = replace(role, port=port)
        runner.node.open(replace(table, lan=not is_loopback(ip)), None, time.monotonic())
    return session


async def join(
    address: Address, name: str, *, password: str = "", wait: bool = True, save: bool = True
) -> Session:
    """Takes a seat, or takes this user's seat back. Fails within 6 seconds, or returns caught up.

    With no seat free but one that the host could give, it waits there (`is_waiting`) if `wait`.
    Unless `save`, it leaves no journal and no key, and so cannot come back once closed.
    """
    return await _visit(address, name, password, Wish.WAIT if wait else Wish.PLAY, save=save)


async def watch(address: Address, name: str, *, password: str = "") -> Session:
    """Spectates. Fails within 6 seconds, or returns caught up."""
    return await _visit(address, name, password, Wish.WATCH, save=False)


async def resume(
    path: Path | None = None,
    *,
    headless: bool = False,
    port: int | None = None,
    bind: str | None = None,
    password: str | None = None,
    pace: float | None = None,
    stand_in_after: float | None = None,
) -> Session:
    """Reopens a save, by default the latest unfinished one. None keeps what was saved.

    A guest's journal opens at once, looking for its table; `take_over` applies if none answers,
    and `port` and `bind` are for that.
    If `headless`, a bot plays this user's seats whenever the table is hosted here.
    """
    ip = None if bind is None else await _interface(bind)
    secret = None if password is None else await _secret(password)
    policy = Policy(headless, stand_in_after)
    with contextlib.ExitStack() as undo:
        store = undo.enter_context(contextlib.closing(FileStore()))
        found = saved = store.open(path or latest_unfinished())
        if pace is not None and saved.role.kind is not Kind.GUEST:
            options = replace(saved.table.options, pace=pace)
            saved = replace(saved, table=lobby.set_options(saved.table, options))
        if saved.role.kind is Kind.LOCAL:
            scribe, sockets = Scribe(store, saved.role, found), None
            node = Node(scribe, Wish.PLAY, None, SystemRandom(), policy, time.monotonic())
            runner = Runner(node, None, store, hiring(None))
        else:
            key, saved = _key_of(saved)
            role = saved.role if secret is None else replace(saved.role, secret=secret)
            wish = Wish.WAIT if saved.table.seats_of(role.key) else Wish.WATCH
            scribe = Scribe(store, role, found)
            runner, sockets = _networked(scribe, key, store, wish, policy, None)
        undo.pop_all()
    async with _opening(runner) as session:
        if saved.role.kind is Kind.GUEST:
            runner.node.standby_ip = ip
            runner.node.peer.port = _checked_port(port or runner.node.peer.port)
        elif sockets:
            ip = saved.role.ip if ip is None else ip
            port = sockets.bind(ip, [saved.role.port if port is None else _checked_port(port)])
            scribe.role = replace(scribe.role, ip=ip, port=port)
            saved = replace(saved, table=replace(saved.table, lan=not is_loopback(ip)))
        runner.node.resume(saved, time.monotonic())
    return session


async def open_demo(
    bots: Sequence[str], options: Options | None = None, *, seed: int | None = None
) -> Session:
    """Bots join a loopback table over real sockets and play, leaving no file behind.

    The session is that of its host, who has no seat.
    """
    options = replace(options or Options(), seats=len(bots))
    host = await open_host("demo", options, seated=False, port=0, bind=LOOPBACK, save=False)
    runner, hire = host._runner, hiring(seed)
    runner.announced = False
    try:
        for name, level in zip(lobby.BOT_NAMES, bots, strict=False):
            guest = await join(host.addresses[0], name, save=False)
            runner.on_close.append(guest.close)
            runner.spawn(_play_for_ever(guest, hire(level)))
        host.start()
    except BaseException:
        await host.close()
        raise
    return host


async def _play_for_ever(guest: Session, player: Player) -> None:
    while True:
        await play_seat(guest, player, pace=None)
        await guest.until(lambda: not guest.is_over)


async def _visit(typed: Address, name: str, password: str, wish: Wish, *, save: bool) -> Session:
    from . import keys
    from .knock import knock

    name, secret = clean_name(name), await _secret(password)
    address, about = await knock(typed, secret)
    if save:
        seated = sorted(about.seated, key=lambda seat: _likeness(seat.name, name))
        key = keys.own_key(seat.key for seat in seated) or keys.spare_key()
    else:
        key = keys.throwaway_key()
    role = Role(Kind.GUEST, name, key.public, address.host, address.port, secret)
    store = _store(save)
    runner, _ = _networked(Scribe(store, role), key, store, wish, Policy(), None)
    async with _opening(runner) as session:
        runner.node.join(time.monotonic())
        try:
            # A table in the middle of a takeover admits nobody until that is done.
            async with asyncio.timeout(_ADMISSION + about.gathering * GATHER):
                await runner.until(lambda: runner.node.peer.table)
        except TimeoutError:
            raise Failure(Cause.NOBODY_THERE, address=str(typed)) from None
        except Failure as failure:
            failure.address = str(typed)
            raise
    return session


def _likeness(seated: str, name: str) -> tuple[bool, bool]:
    """Sorts the same name first, then the same name with a number that the host added."""
    seated, name = seated.casefold(), name.casefold()
    return seated != name, seated.rpartition(" ")[0] != name


@contextlib.asynccontextmanager
async def _opening(runner: Runner) -> AsyncIterator[Session]:
    runner.start()
    try:
        yield Session(runner)
    except BaseException:
        await runner.close()
        raise
    runner.changed()


def _networked(
    scribe: Scribe,
    key: "Key",
    store: FileStore | None,
    wish: Wish,
    policy: Policy,
    seed: int | None,
) -> "tuple[Runner, Sockets]":
    from .sockets import Sockets

    sockets = Sockets(key, scribe.role.secret)
    node = Node(scribe, wish, sockets, SystemRandom(), policy, time.monotonic())
    return Runner(node, sockets, store, hiring(seed)), sockets


def _new_table(role: Role, options: Options, humans: Sequence[str], bots: Sequence[str]) -> Table:
    table = lobby.new_table(role.name, role.key, options, SystemRandom())
    for name in humans:
        table = lobby.sit(table, Seat(name, key=role.key))
    for level in bots:
        table = lobby.add_bot(table, level)
    return table


def _key_of(saved: Saved) -> "tuple[Key, Saved]":
    """A host whose save has come from another machine takes a new key for its seats."""
    from . import keys

    old = saved.role.key
    if key := keys.own_key([old]):
        return key, saved
    if saved.role.kind is Kind.GUEST:
        raise Failure(Cause.KEY_MISSING, path=shown(keys_folder()))
    key = keys.spare_key()
    table = replace(saved.table, host_key=key.public)
    for seat in table.seats_of(old):
        table = lobby.with_seat(table, seat, key=key.public)
    return key, Saved(replace(saved.role, key=key.public), table, saved.log)


def _store(save: Path | bool) -> FileStore | None:
    return FileStore(save if isinstance(save, Path) else None) if save else None


def _checked_port(port: int) -> int:
    if not 0 <= port < 65536:
        raise Failure(Cause.BAD_PORT, address=str(port), detail=str(port))
    return port


async def _secret(password: str) -> str:
    from .keys import table_secret

    return await in_thread(lambda: table_secret(password)) if password else ""


async def _interface(bind: str | None) -> str:
    """The IP address to bind, or nothing for all of them."""
    from .knock import resolve

    name = clean(bind or "").strip("[]")
    return "" if name in ("", "*", "0.0.0.0", "::") else (await resolve(name))[0]
