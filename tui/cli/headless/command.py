"""The commands without a screen."""

import asyncio
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

from ....core import Bot
from ....core.bots.player import Player
from ....net import starts
from ....net.connect import open_session
from ....net.guest_bot import play_seat
from ....net.machine.status import Status
from ....net.protocol.address import is_loopback
from ....net.protocol.failures import Cause, Failure
from ....net.protocol.table import STAND_IN_LEVEL
from ....net.session import Session
from ....net.transport.discovery import discovery_is_off, find_tables
from ...i18n import _
from ...present.words.failures import denied_search, explain
from ...present.words.table_news import closing_notice
from ...remote.server import CannotServe, GuestServer
from ...routes import Opening, ShowReplay
from ...settings import Overrides, Settings
from ...stops import Stops
from .. import console
from ..console import CommandError, UsageError
from ..programs import running_bot
from ..starts import ask_password
from .reporter import Reporter
from .transcript import print_record

_SLOW = 3.0  # seconds of silence before a joiner is told


def run_headless(opening: "Opening", stored: Settings, given: Overrides) -> None:
    """Raises CommandError or Failure."""
    settings = given.applied_to(stored)
    pace = given.pace or 0  # of bots that nobody may be watching
    match opening:
        case ShowReplay(record):
            console.write(record.text())
        case starts.Demo():
            Stops().run(_follow(opening, settings.name, pace))
        case starts.Join(address=None):
            Stops().run(_list_tables())
        case starts.Join() if opening.watch or opening.bot:
            _visit(opening, settings.name, pace)
        case starts.Host(headless=True) | starts.Resume(headless=True):
            Stops().run(_serve(opening, settings))
        case starts.Join():
            raise UsageError(_("Playing needs a terminal; run this in one, or add --bot easy."))
        case starts.Host() | starts.Resume():
            raise UsageError(_("Playing needs a terminal; run this in one, or add --headless."))
        case _:
            raise UsageError(
                _("Playing needs a terminal; run this in one, or try “istanbul demo”.")
            )


def _visit(start: starts.Join, name: str, pace: float) -> None:
    try:
        if start.watch:
            Stops().run(_follow(start, name, pace))
        else:
            with running_bot(start.bot or "", start.seed) as player:
                Stops().run(_play(start, player, name, pace))
    except Failure as failure:
        if failure.cause is not Cause.PASSWORD_NEEDED or not console.can_ask():
            raise
        if password := ask_password():
            return _visit(replace(start, password=password), name, pace)
        raise


async def _open(start: starts.Start, name: str, pace: float | None = None) -> Session:
    if not isinstance(start, starts.Join):
        return await open_session(start, name, pace)
    sentence = _("No answer from {address} yet; still trying. Ctrl+C stops.")
    later = asyncio.get_running_loop().call_later
    notice = later(_SLOW, console.say, sentence.format(address=start.address))
    try:
        return await open_session(start, name, pace)
    finally:
        notice.cancel()


async def _follow(start: starts.Start, name: str, pace: float) -> None:
    session = await _open(start, name, pace)
    await _attend(session, start, print_record(session))


async def _play(start: starts.Join, player: Player, name: str, pace: float) -> None:
    session = await _open(start, name)
    playing = play_seat(session, player, pace, lambda failure: console.say(explain(failure)))
    await _attend(session, start, print_record(session), playing)


async def _serve(start: starts.Host | starts.Resume, settings: Settings) -> None:
    session = await _open(start, settings.name, settings.pace)
    server = GuestServer(session)
    try:
        await server.open_for(start)
    except CannotServe as error:
        await session.close()
        raise CommandError(str(error)) from None
    if session.is_host and session.addresses:
        sentence = _("Listening on {address}, saving to {file}")
        console.say(sentence.format(address=session.addresses[0], file=session.save_path))
        if session.table.lan and is_loopback(session.addresses[0].host):
            console.say(
                _("This machine is on no network; connect it to your friends' Wi-Fi or cable.")
            )
    if server.link:
        console.say(_("From a browser: {link}").format(link=server.link))
    if server.command:
        console.say(_("From a terminal: {command}").format(command=server.command))
    await _attend(session, start, _keep_seat(session), _keep_serving(session, server))


async def _keep_serving(session: Session, server: GuestServer) -> None:
    await session.until(lambda: session.is_over)
    await server.wait_until_idle()


async def _keep_seat(session: Session) -> None:
    """A bot plays this user's seat wherever the table is. Where it is here, the host's own does."""
    await session.until(lambda: session.is_over or not (session.is_host or session.takeover))
    if session.seats and not session.is_over:
        console.say(
            _("This game is hosted elsewhere; a bot plays your seat once the table answers.")
        )
        await play_seat(session, Bot(STAND_IN_LEVEL))
    await session.until(lambda: session.is_over)


async def _attend(
    session: Session, start: starts.Start, *duties: Coroutine[Any, Any, None]
) -> None:
    """Does the duties, then closes the session; the first to fail ends them all."""
    tasks = [asyncio.create_task(duty) for duty in duties]
    takes_over = getattr(start, "take_over", False)
    stands_in = getattr(start, "stand_in", None) is not None
    reporter = Reporter(session, takes_over=takes_over, stands_in=stands_in)
    session.subscribe(reporter)
    if takes_over:
        session.subscribe(lambda: session.take_over() if _is_hostless(session) else None)
    try:
        reporter()
        await asyncio.gather(*tasks)
        if session.is_host:
            await session.controls.wait_for_farewells()
    except Failure:
        if session.status is Status.CLOSED and not session.failure:
            raise CommandError(closing_notice(session)) from None
        raise
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await session.close()


def _is_hostless(session: Session) -> bool:
    """One that holds other play than its host leaves the choice to that host."""
    return session.can_take_over and session.status is not Status.APART


async def _list_tables() -> None:
    if discovery_is_off():
        raise CommandError(_("ISTANBUL_DISCOVERY is off, so no table is listed; give an address."))
    tables = await find_tables()
    if not tables:
        raise CommandError(
            denied_search()
            or _("No table was found on this network; give the address shown in the host's lobby.")
        )
    for found in tables:
        notice = found.notice
        stage = (
            _("round {number}").format(number=notice.round) if notice.round else _("in the lobby")
        )
        facts = [
            _("finished") if notice.over else stage,
            _("free seats: {free} of {seats}").format(free=notice.free_seats, seats=notice.seats),
            *([_("password needed")] if notice.password else []),
        ]
        console.show(f"{found.address}\t{notice.host_name}\t{', '.join(facts)}\n")
