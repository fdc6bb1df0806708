"""The commands without a screen."""

import asyncio
from argparse import Namespace
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

from ...core import Bot
from ...net.failures import Cause, Failure
from ...net.io import loop
from ...net.io.bots import play_seat
from ...net.io.discovery import discovery_is_off, find_tables
from ...net.io.session import Session
from ...net.table import Status
from .. import launch
from ..i18n import N_, _
from ..sessions import TableStart, open_session
from ..settings import Settings
from ..words.failures import explain
from . import console
from .console import CommandError, UsageError
from .starts import ask_password
from .transcript import print_record

_STATUS_NEWS = {
    Status.CONNECTED: N_("Connected again."),
    Status.RECONNECTING: N_("The host is not answering; trying again."),
    Status.TAKING_OVER: N_("The host is gone; continuing the game on this machine."),
}


def run_plain(start: launch.Start, settings: Settings, args: Namespace) -> None:
    """Raises CommandError or Failure."""
    match start:
        case launch.Replay(record):
            console.write(record.text())
        case launch.Demo():
            loop.run(_follow(start, replace(settings, pace=args.pace or 0)))
        case launch.Join(address=None):
            loop.run(_list_tables())
        case launch.Join() if start.watch or args.bot:
            _visit(start, settings, args)
        case launch.Host() | launch.Resume() if args.headless:
            loop.run(_serve(start, settings, args))
        case launch.Join():
            raise UsageError(_("Playing needs a terminal; run this in one, or add --bot easy."))
        case launch.Host() | launch.Resume():
            raise UsageError(_("Playing needs a terminal; run this in one, or add --headless."))
        case _:
            raise UsageError(
                _("Playing needs a terminal; run this in one, or try “istanbul demo”.")
            )


def _visit(start: launch.Join, settings: Settings, args: Namespace) -> None:
    try:
        loop.run(_follow(start, settings) if start.watch else _play(start, settings, args))
    except Failure as failure:
        if failure.cause is not Cause.PASSWORD_NEEDED or not console.can_ask():
            raise
        if password := ask_password():
            return _visit(start._replace(password=password), settings, args)
        raise


async def _follow(start: TableStart, settings: Settings) -> None:
    session = await open_session(start, settings, headless=True)
    await _attend(session, print_record(session))


async def _play(start: launch.Join, settings: Settings, args: Namespace) -> None:
    from .user_bots import load_bot

    try:
        player = load_bot(args.bot, args.seed)
    except ValueError as error:
        raise CommandError(str(error)) from error
    session = await open_session(start, settings, headless=True)
    playing = play_seat(session, player, args.pace or 0)
    await _attend(session, print_record(session), playing, take_over=args.take_over)


async def _serve(start: launch.Host | launch.Resume, settings: Settings, args: Namespace) -> None:
    session = await open_session(start, settings, headless=True, stand_in_after=args.stand_in)
    if session.is_host and session.addresses:
        sentence = _("Listening on {address}, saving to {file}")
        console.say(sentence.format(address=session.addresses[0], file=session.save_path))
    duty = session.until(lambda: session.is_over) if session.is_host else _stand_in(session)
    await _attend(session, duty, take_over=getattr(args, "take_over", False))


async def _stand_in(session: Session) -> None:
    """A guest's journal with no screen: a bot plays the guest's seat, wherever the table is."""
    console.say(_("This game is hosted elsewhere; a bot plays your seat once the table answers."))
    await play_seat(session, Bot("medium"))


async def _attend(
    session: Session, *duties: Coroutine[Any, Any, None], take_over: bool = False
) -> None:
    """Does the duties, then closes the session; the first to fail ends them all."""
    tasks = [asyncio.create_task(duty) for duty in duties]
    session.subscribe(_Reporter(session))
    if take_over:
        session.subscribe(lambda: session.take_over() if session.can_take_over else None)
    try:
        await asyncio.gather(*tasks)
        if session.is_host:
            await session.wait_for_farewells()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await session.close()


class _Reporter:
    """Says once each change of the connection, and each trouble that does not end the command."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._said = self._news()

    def __call__(self) -> None:
        news = self._news()
        if news and news != self._said:
            console.say(news)
            self._said = news

    def _news(self) -> str:
        session = self._session
        if session.status in (Status.REFUSED, Status.CLOSED):
            return ""
        if session.failure:
            return explain(session.failure)
        return _(_STATUS_NEWS[session.status]) if session.status in _STATUS_NEWS else ""


async def _list_tables() -> None:
    if discovery_is_off():
        raise CommandError(_("ISTANBUL_DISCOVERY is off, so no table is listed; give an address."))
    tables = await find_tables()
    if not tables:
        raise CommandError(
            _("No table was found on this network; give the address shown in the host's lobby.")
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
        console.write(f"{found.address}\t{notice.host_name}\t{', '.join(facts)}\n")
