"""From a start to a `Session`.

What a local game does not need, such as ZeroMQ, is imported where it is used.
"""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from ..core.bots.player import Player
from ..core.layouts import resolve_layout
from .host_bots import bot_factory
from .loop import in_thread
from .machine import lobby, play_on
from .machine.host import Policy
from .machine.node import Node
from .machine.status import FINAL, Status
from .protocol.address import DEFAULT_PORT, LOOPBACK, is_loopback, parse_address
from .protocol.failures import Cause, Failure
from .protocol.limits import MIN_SEATS
from .protocol.log import Log
from .protocol.messages import Wish
from .protocol.table import Options, Seat, Table
from .protocol.text import clean, clean_name, name_key
from .script import Cues, Script, as_moves
from .session import Session
from .starts import Demo, Host, Join, NewGame, Play, PlayOn, Program, Resume, Start
from .storage.files import shown
from .storage.folders import keys_folder
from .storage.journal import JournalWriter, Kind, Role, Saved
from .storage.store import FileStore

if TYPE_CHECKING:
    from .storage.keys import Key
    from .transport.sockets import Sockets

_LOCAL_KEY = "local"
USUAL_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
_TAKEOVER = 8.0  # seconds that a person waits for one to end, before being told of it


async def open_session(start: Start, name: str, pace: float | None = None) -> Session:
    """`name` is this user's, and `pace` that of the bots at a table that this user hosts.

    A host is listening when this returns, and a guest has caught up. Raises `Failure`, at once
    for a refusal and after `Join.patience` for silence. It can be cancelled.
    """
    match start:
        case Play():
            return await _play(start, name, pace)
        case PlayOn():
            return await _play_on(start, name, pace)
        case Host():
            return await _host(start, name, pace)
        case Join():
            return await _join(start, name)
        case Resume():
            return await _resume(start, pace)
        case Demo():
            return await _demo(start, pace)


async def _play(start: Play, name: str, pace: float | None) -> Session:
    people = [name] * start.seated + list(start.others)
    role = Role(Kind.LOCAL, clean_name(people[0] if people else ""), _LOCAL_KEY)
    start = replace(start, shuffle=False) if start.script else start
    table, log = _new_table(start, role, people, MIN_SEATS, pace), None
    rng = SystemRandom() if start.seed is None else Random(start.seed)
    script = start.script or Script()
    if not start.lobby:
        table = lobby.start(table, rng)
        log = Log.opening(table).after(as_moves(script.opening))
    chance = Cues(script.chance)
    policy = Policy(dice=lambda game: chance.next(game, lambda game: game.sample_chance(rng)))
    store = _store(start.save)
    node = _node(JournalWriter(store, role), Wish.PLAY, None, policy, rng)
    new_bot = bot_factory(start.seed, script.rivals)
    async with _opening(Session(node, new_bot, store, None, _programs(start))) as session:
        node.open(table, log, time.monotonic())
    return session


async def _play_on(start: PlayOn, name: str, pace: float | None) -> Session:
    record, to_move = start.record, play_on.seat_to_move(start.record, start.at)
    role = Role(Kind.LOCAL, clean_name(start.name or name), _LOCAL_KEY)
    people = {seat: clean_name(other) for seat, other in start.others}
    if start.seated:
        people[to_move if start.seat is None else start.seat] = role.name
    if not set(people) <= set(range(record.players)):
        raise Failure(Cause.BAD_OPTIONS, detail="seat")
    bots = iter(start.bots)
    seats = [
        Seat(people[n], key=role.key) if n in people else _bot_seat(next(bots, start.level))
        for n in range(record.players)
    ]
    rules = NewGame(layout=record.layout, encounters=record.encounters)
    rules = replace(rules, take_backs=start.take_backs, clock=start.clock)
    rng = SystemRandom() if start.seed is None else Random(start.seed)
    empty = _new_table(rules, role, (), MIN_SEATS, pace)
    table, log = play_on.begin(empty, record, start.at, seats, rng)
    store = _store(start.save)
    node = _node(JournalWriter(store, role), Wish.PLAY, None, Policy(), rng)
    new_bot = bot_factory(start.seed)
    async with _opening(Session(node, new_bot, store, None, _programs(start))) as session:
        node.open(table, log, time.monotonic())
    return session


async def _host(start: Host, name: str, pace: float | None) -> Session:
    from .storage import keys

    ip, secret = await _interface(start.bind), await _secret(start.password)
    people = [name] if start.seated and not start.headless else []
    key = keys.spare_key() if start.save else keys.throwaway_key()
    role = Role(Kind.HOST, clean_name(name), key.public, ip, secret=secret)
    store, sockets = _store(start.save), _sockets(key, secret)
    wish, policy = Wish.WAIT if people else Wish.WATCH, Policy(start.headless, start.stand_in)
    node = _node(JournalWriter(store, role), wish, sockets, policy)
    new_bot = bot_factory(start.seed)
    async with _opening(Session(node, new_bot, store, sockets, _programs(start))) as session:
        table = _new_table(start, role, people, start.seats, pace)
        ports = USUAL_PORTS if start.port is None else [_checked_port(start.port)]
        node.journal.role = replace(role, port=sockets.bind(ip, ports))
        node.open(replace(table, lan=not is_loopback(ip)), None, time.monotonic())
    return session


async def _join(start: Join, name: str) -> Session:
    from .storage import keys
    from .transport.probe import probe

    typed, name = parse_address(start.address or ""), clean_name(name)
    secret = start.secret or await _secret(start.password)
    began = asyncio.get_running_loop().time()
    address, about = await probe(typed, secret, start.patience)
    store = _store(start.save and not start.watch)
    if store:
        seated = sorted(about.seated, key=lambda seat: _likeness(seat.name, name))
        key = keys.own_key(seat.key for seat in seated) or keys.spare_key()
    else:
        key = keys.throwaway_key()
    role = Role(Kind.GUEST, name, key.public, address.host, address.port, secret)
    wish = Wish.WATCH if start.watch else Wish.PLAY if start.bot else Wish.WAIT
    # Someone who comes back may hold more of the game than this table does.
    saved = store.find(about.table, key.public) if store else None
    sockets, policy = _sockets(key, secret), _program(start.stand_in) if start.bot else Policy()
    node = _node(JournalWriter(store, role, saved), wish, sockets, policy)
    if not start.may_host:
        node.peer.port = 0
    async with _opening(Session(node, bot_factory(None), store, sockets)) as session:
        if saved and saved.log:
            node.resume(saved, time.monotonic())
        else:
            node.join(time.monotonic())
        shut_out = about.gathering and not node.peer.table
        patience = start.patience or (_TAKEOVER if shut_out else None)
        try:
            async with asyncio.timeout_at(patience and began + patience):
                await session.until(partial(_is_answered, session))
        except TimeoutError:
            cause = Cause.GATHERING if shut_out else Cause.NOBODY_THERE
            raise Failure(cause, address=str(typed)) from None
        except Failure as failure:
            failure.address = str(typed)
            raise
    return session


async def _resume(start: Resume, pace: float | None) -> Session:
    from .storage.saves import latest_unfinished

    ip = None if start.bind is None else await _interface(start.bind)
    secret = None if start.password is None else await _secret(start.password)
    with contextlib.ExitStack() as undo:
        store = undo.enter_context(contextlib.closing(FileStore()))
        found = saved = store.open(start.file or latest_unfinished())
        if pace is not None and saved.role.kind is not Kind.GUEST:
            options = replace(saved.table.options, pace=pace)
            saved = replace(saved, table=lobby.set_options(saved.table, options))
        programs = _programs(start)
        saved = replace(saved, table=lobby.with_programs(saved.table, programs))
        role, wish, sockets = saved.role, Wish.PLAY, None
        if role.kind is not Kind.LOCAL:
            key, saved = _key_of(saved)
            role = saved.role if secret is None else replace(saved.role, secret=secret)
            wish = Wish.WAIT if saved.table.seats_of(role.key) else Wish.WATCH
            sockets = _sockets(key, role.secret)
        policy = Policy(start.headless, start.stand_in)
        if start.headless and role.kind is Kind.GUEST:
            policy, wish = _program(start.stand_in), Wish.PLAY
        node = _node(JournalWriter(store, role, found), wish, sockets, policy)
        undo.pop_all()
    async with _opening(Session(node, bot_factory(None), store, sockets, programs)) as session:
        if role.kind is Kind.GUEST:
            node.standby_ip = ip
            node.peer.port = _checked_port(start.port or node.peer.port)
        elif sockets:
            ip = role.ip if ip is None else ip
            ports = [role.port, *USUAL_PORTS] if start.port is None else [_checked_port(start.port)]
            node.journal.role = replace(role, ip=ip, port=sockets.bind(ip, ports))
            saved = replace(saved, table=replace(saved.table, lan=not is_loopback(ip)))
        node.resume(saved, time.monotonic())
    return session


async def _demo(start: Demo, pace: float | None) -> Session:
    """The session is that of its host, who has no seat."""
    levels = [bot for bot in start.bots if isinstance(bot, str)]
    own = replace(start, bots=tuple(_programs(start).values()))
    table = Host(**vars(own), seats=len(start.bots), bind=LOOPBACK, port=0)
    host, new_bot = await _host(table, "demo", pace), bot_factory(start.seed)
    host.announced = False
    try:
        for name, level in zip(lobby.BOT_NAMES, levels, strict=False):
            guest = await _join(Join(address=str(host.addresses[0]), save=False, bot=level), name)
            host.on_close.append(guest.close)
            host.spawn(_play_for_ever(guest, new_bot(level)))
        host.controls.start()
    except BaseException:
        await host.close()
        raise
    return host


async def _play_for_ever(guest: Session, player: Player) -> None:
    from .guest_bot import play_seat

    while True:
        await play_seat(guest, player, pace=None)
        await guest.until(lambda: not guest.is_over)


def _is_answered(session: Session) -> bool:
    if session.status in FINAL:
        return False  # for `until` to raise the reason
    waits = session.takeover or session.rival or session.failure
    return session.status is Status.CONNECTED or bool(waits)


def _program(stand_in: float | None) -> Policy:
    return Policy(headless=True, stand_in_after=stand_in, program=True)


def _likeness(seated: str, name: str) -> tuple[bool, bool]:
    """Sorts the same name first, then the same name with a number that the host added."""
    seated, name = name_key(seated), name_key(name)
    return seated != name, seated.rpartition(" ")[0] != name


@contextlib.asynccontextmanager
async def _opening(session: Session) -> AsyncIterator[Session]:
    try:
        yield session
    except BaseException:
        await session.close()
        raise
    session.notify()


def _sockets(key: "Key", secret: str) -> "Sockets":
    from .transport.sockets import Sockets

    return Sockets(key, secret)


def _node(
    journal: JournalWriter,
    wish: Wish,
    sockets: "Sockets | None",
    policy: Policy,
    rng: Random | None = None,
) -> Node:
    return Node(journal, wish, sockets, rng or SystemRandom(), policy, time.monotonic())


def _new_table(
    start: NewGame, role: Role, people: Sequence[str], seats: int, pace: float | None
) -> Table:
    layout = resolve_layout(start.layout, Random(start.seed))
    options = Options(seats, layout, start.encounters, start.shuffle, start.hints)
    options = replace(options, take_backs=start.take_backs, clock=start.clock)
    options = options if pace is None else replace(options, pace=pace)
    table = lobby.new_table(role.name, role.key, options, SystemRandom())
    for name in people:
        table = lobby.sit(table, Seat(name, key=role.key))
    for bot in start.bots:
        table = (
            lobby.add_bot(table, bot) if isinstance(bot, str) else lobby.sit(table, _bot_seat(bot))
        )
    return table


def _bot_seat(bot: str | Program) -> Seat:
    return lobby.bot_seat(bot) if isinstance(bot, str) else lobby.program_seat(bot.name)


def _programs(start: NewGame | PlayOn | Resume) -> dict[str, Program]:
    return {bot.name: bot for bot in start.bots if not isinstance(bot, str)}


def _key_of(saved: Saved) -> "tuple[Key, Saved]":
    """A host whose save has come from another machine takes a new key for its seats."""
    from .storage import keys

    old = saved.role.key
    if key := keys.own_key([old]):
        return key, saved
    if saved.role.kind is Kind.GUEST:
        raise Failure(Cause.KEY_MISSING, path=shown(keys_folder()))
    key = keys.spare_key()
    table = replace(saved.table, host_key=key.public)
    for seat in table.seats_of(old):
        table = lobby.with_seat(table, seat, key=key.public)
    return key, replace(saved, role=replace(saved.role, key=key.public), table=table)


def _store(save: Path | bool) -> FileStore | None:
    return FileStore(save if isinstance(save, Path) else None) if save else None


def _checked_port(port: int) -> int:
    if not 0 <= port < 65536:
        raise Failure(Cause.BAD_PORT, address=str(port), detail=str(port))
    return port


async def _secret(password: str | None) -> str:
    from .storage.keys import table_secret

    return await in_thread(partial(table_secret, password)) if password else ""


async def _interface(bind: str | None) -> str:
    """The IP address to bind, or nothing for all of them."""
    from .transport.names import resolve
    from .transport.probe import GRACE

    name = clean(bind or "").strip("[]")
    return "" if name in ("", "*", "0.0.0.0", "::") else (await resolve(name, GRACE))[0]
