"""The commands without a screen."""

import asyncio
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

from ....core import Bot
from ....net import loop, starts
from ....net.connect import open_session
from ....net.guest_bot import play_seat
from ....net.machine.status import FINAL, Status
from ....net.protocol.failures import Cause, Failure
from ....net.protocol.table import STAND_IN_LEVEL
from ....net.session import Session
from ....net.transport.discovery import discovery_is_off, find_tables
from ...i18n import N_, _
from ...present.words.failures import explain
from ...routes import Opening, ShowReplay
from ...settings import Overrides, Settings
from .. import console
from ..console import CommandError, UsageError
from ..starts import ask_password
from ..user_bots import load_bot
from .transcript import print_record

_STATUS_NEWS = {
    Status.CONNECTED: N_("Connected again."),
    Status.RECONNECTING: N_("The host is not answering; trying again."),
    Status.TAKING_OVER: N_("The host is gone; continuing the game on this machine."),
}


def run_headless(opening: "Opening", stored: Settings, given: Overrides) -> None:
    """Raises CommandError or Failure."""
    settings = given.applied_to(stored)
    pace = given.pace or 0  # of bots that nobody may be watching
    match opening:
        case ShowReplay(record):
            console.write(record.text())
        case starts.Demo():
            loop.run(_follow(opening, settings.name, pace))
        case starts.Join(address=None):
            loop.run(_list_tables())
        case starts.Join() if opening.watch or opening.bot:
            _visit(opening, settings.name, pace)
        case starts.Host(headless=True) | starts.Resume(headless=True):
            loop.run(_serve(opening, settings))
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
        loop.run((_follow if start.watch else _play)(start, name, pace))
    except Failure as failure:
        if failure.cause is not Cause.PASSWORD_NEEDED or not console.can_ask():
            raise
        if password := ask_password():
            return _visit(replace(start, password=password), name, pace)
        raise


async def _follow(start: starts.Start, name: str, pace: float) -> None:
    session = await open_session(start, name, pace)
    await _attend(session, print_record(session))


async def _play(start: starts.Join, name: str, pace: float) -> None:
    try:
        player = load_bot(start.bot or "", start.seed)
    except ValueError as error:
        raise CommandError(str(error)) from error
    session = await open_session(start, name)
    playing = play_seat(session, player, pace)
    await _attend(session, print_record(session), playing, take_over=start.take_over)


async def _serve(start: starts.Host | starts.Resume, settings: Settings) -> None:
    session = await open_session(start, settings.name, settings.pace)
    if session.is_host and session.addresses:
        sentence = _("Listening on {address}, saving to {file}")
        console.say(sentence.format(address=session.addresses[0], file=session.save_path))
    duty = session.until(lambda: session.is_over) if session.is_host else _stand_in(session)
    await _attend(session, duty, take_over=isinstance(start, starts.Resume) and start.take_over)


async def _stand_in(session: Session) -> None:
    """A guest's journal with no screen: a bot plays the guest's seat, wherever the table is."""
    console.say(_("This game is hosted elsewhere; a bot plays your seat once the table answers."))
    await play_seat(session, Bot(STAND_IN_LEVEL))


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
            await session.controls.wait_for_farewells()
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
        if session.status in FINAL:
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
