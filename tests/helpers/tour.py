"""A visit to each screen around the game, in a state that is the same every time."""

import os
import shutil
from datetime import datetime
from types import SimpleNamespace

from istanbul.net import starts
from istanbul.net.protocol.address import Address
from istanbul.net.protocol.notice import Notice
from istanbul.net.storage.folders import saves_folder
from istanbul.net.transport.discovery import Found
from istanbul.tui.i18n import _
from istanbul.tui.present.study import Study
from istanbul.tui.present.words import dates
from istanbul.tui.present.words.manual import TOPICS
from istanbul.tui.screens import finder, saved_games
from istanbul.tui.screens.board.summary import SummaryPage
from istanbul.tui.screens.home import HomeScreen
from istanbul.tui.screens.hosting import HostingDialog
from istanbul.tui.screens.questions import name_question
from istanbul.tui.screens.room.chat import ChatScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from istanbul.tui.screens.room.menu import TableMenu
from istanbul.tui.screens.room.result import ResultScreen
from istanbul.tui.screens.room.seat import SeatDialog
from istanbul.tui.screens.rules import RulesScreen
from istanbul.tui.screens.settings import SettingsDialog
from istanbul.tui.widgets.dialogs import TextQuestion
from tests.helpers.findings import make_up
from tests.helpers.pilot import at_rest, press, until
from tests.helpers.tables import Tables

DAY = 24 * 3600
NOW = datetime(2026, 6, 17, 20).timestamp()


def fix_what_varies(monkeypatch, name="Bob"):
    """The date; the network's tables, by who else is testing; an analysis, by the bots' tuning."""

    async def browse():
        yield [
            Found(Address("192.0.2.20"), Notice("a", name, 14530, 5, 3, 0, False, True, 1)),
            Found(Address("192.0.2.31"), Notice("b", "Zoé", 14530, 4, 0, 9, False, False, 1)),
        ]

    monkeypatch.setattr(finder, "browse", browse)
    make_up(monkeypatch)
    for module in (dates, saved_games):
        monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: NOW))


async def tour(pilot, friend="Bob", says="Good luck, everyone!", without=()):
    """Yields each screen's name while it is showing, but for names that begin as in `without`."""
    app = pilot.app
    await until(pilot, HomeScreen)
    await at_rest(pilot)
    yield "home"
    async with Tables() as tables:
        async for name, screen in _stops(pilot, tables, friend, says):
            if not name.startswith(without):
                await app.switch_screen(screen)
                if name == "finder":
                    await until(
                        pilot, lambda: app.screen.menu.current and app.screen.menu.current.id
                    )
                await at_rest(pilot)
                yield name
    await _leave_two_saves(friend)
    await app.switch_screen(HomeScreen())
    await until(pilot, lambda: app.screen.query_one("#saved").items)
    await app.workers.wait_for_complete()  # who leads in the club book
    await press(pilot, "right")
    yield "home-saves"


async def _stops(pilot, tables, friend, says):
    yield "settings", SettingsDialog()
    yield "hosting", HostingDialog()
    yield "name", TextQuestion(name_question(_("What to call this player."), "Ada", print))
    yield "finder", finder.FinderScreen(starts.Join())
    for topic in TOPICS:
        yield f"rules-{topic}", RulesScreen(topic)

    host = await tables.host("Ada", seats=5, bots=["medium"], save=False)
    guest = await tables.join(host, friend)
    await tables.watch(host)
    guest.say(says)
    await until(pilot, lambda: guest.chat and guest.table.spectators and host.chat)
    yield "lobby-host", LobbyScreen(host)
    yield "lobby-guest", LobbyScreen(guest)
    yield "seat", SeatDialog(host, host.table.seats[2].name)
    yield "chat", ChatScreen(host)
    host.controls.start()
    await tables.join(host, "Cem")
    await guest.close()
    await until(pilot, lambda: host.table.waiting and host.table.seats[2].presence == "gone")
    yield "table-menu", TableMenu(host)

    over = await tables.local(people=["Ada", friend])
    yield "result", ResultScreen(over)
    study = Study(over.record())
    study.analysis.run()
    yield "summary", SummaryPage(study)


async def _leave_two_saves(friend):
    """An unfinished game of yesterday and a finished one of the day before, and no other."""
    shutil.rmtree(saves_folder())
    for days, events in ((1, 7), (2, None)):
        async with Tables() as tables:
            path = (await tables.local(events=events, people=["Ada", friend])).save_path
        os.utime(path, (NOW - (days + 0.1) * DAY,) * 2)
