"""A visit to each page at a table of five with the longest names, as a guest and as the host."""

import pytest

from istanbul.net import starts
from istanbul.tui import routes
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.club import ClubScreen
from istanbul.tui.screens.finder import FinderScreen
from istanbul.tui.screens.home import HomeScreen
from istanbul.tui.screens.hosting import HostingDialog
from istanbul.tui.screens.lessons import LessonsScreen
from istanbul.tui.screens.room.chat import ChatScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from istanbul.tui.screens.room.menu import TableMenu
from istanbul.tui.screens.room.options import OptionsDialog
from istanbul.tui.screens.room.result import ResultScreen
from istanbul.tui.screens.room.seat import SeatDialog
from istanbul.tui.screens.room.take_back import AnswerDialog, AskingDialog
from istanbul.tui.screens.rules import RulesScreen
from istanbul.tui.screens.settings import SettingsDialog
from tests.helpers.board import conformance_records
from tests.helpers.findings import make_up, thought
from tests.helpers.pilot import at_rest, press, until
from tests.helpers.sessions import play_turn
from tests.helpers.tables import Tables

NAMES = (
    "Anne-Charlotte Morel",
    "Bartholomew Williams",
    "Cemal Abdurrahmanlar",
    "Dominique de Villers",
    "Emmanuelle Lefebvres",
)
TOPICS = ("goal", "turn", "places", "legend", "keys")


async def guest_tour(pilot):
    """Yields the name of each page that a guest can reach, while it is showing."""
    app = pilot.app
    async with Tables() as tables:
        host, guest, last = await _full_table(pilot, tables)
        yield await _visit(pilot, "lobby", LobbyScreen(guest))
        yield await _visit(pilot, "settings", SettingsDialog())
        app.screen.menu.press_letter("n")
        yield await _visit(pilot, "name")
        app.screen.back()
        yield await _visit(pilot, "chat", ChatScreen(guest))
        for topic in TOPICS:
            yield await _visit(pilot, f"rules-{topic}", RulesScreen(topic))

        host.controls.start()
        await play_turn(host)
        await play_turn(guest)
        yield await _visit(pilot, "take-back", AskingDialog(guest))
        host.manners.take_back(0, host.manners.take_backs()[0].at)
        await guest.until(lambda: guest.table.asking)
        yield await _visit(pilot, "answer", AnswerDialog(guest, guest.table.asking))
        await _visit(pilot, "settings", SettingsDialog())
        guest.manners.answer(False)
        await last.close()
        await until(pilot, lambda: guest.game and guest.table.seats[4].presence == "gone")
        await _visit(pilot, "game", GameScreen(guest))
        for name, key in (("help", "h"), ("log", "l"), ("table-menu", "m")):
            await press(pilot, key)
            yield name
            if name == "table-menu" and app.settings.touch:
                app.screen.leave()
                yield await _visit(pilot, "leave")
                app.screen.back()
            await press(pilot, "escape")

        guest = _AsGuest(await _finished(tables))
        yield await _visit(pilot, "result", ResultScreen(guest))
        with pytest.MonkeyPatch.context() as monkeypatch:
            make_up(monkeypatch)
            async for name in _analysis_tour(pilot, guest.record()):
                yield name
        await _visit(pilot, "club", ClubScreen())
        await app.workers.wait_for_complete()
        yield await _visit(pilot, "club")


async def _analysis_tour(pilot, record):
    pilot.app.post(routes.ShowAnalysis(record, [1]))
    await thought(pilot)
    yield "analysis"
    for name, key, ways_back in (
        ("analysis-turn", "n", 0),
        ("analysis-menu", "m", 1),
        ("analysis-whose", "f", 1),
        ("analysis-help", "h", 1),
        ("analysis-summary", "s", 1),
        ("trial", "t", 0),
        ("trial-best", "i", 1),
        ("puzzle", "z", 0),
        ("puzzle-answer", "i", 2),
    ):
        await press(pilot, key)
        await thought(pilot)
        yield name
        await press(pilot, *["escape"] * ways_back)


async def host_tour(pilot):
    """Likewise, the pages that only a host or an installed player reaches."""
    async with Tables() as tables:
        host, _guest, last = await _full_table(pilot, tables, bots=["hard"])
        yield await _visit(pilot, "home", HomeScreen())
        yield await _visit(pilot, "lessons", LessonsScreen())
        yield await _visit(pilot, "hosting", HostingDialog())
        await _visit(pilot, "finder", FinderScreen(starts.Join()))
        await until(pilot, lambda: pilot.app.screen.menu.current.id)
        yield await _visit(pilot, "finder")
        yield await _visit(pilot, "own-settings", SettingsDialog())
        yield await _visit(pilot, "host-lobby", LobbyScreen(host))
        yield await _visit(pilot, "seat", SeatDialog(host, NAMES[2]))
        host.controls.start()
        await tables.join(host, "Latecomer Fitzgerald")
        await last.close()
        await until(pilot, lambda: host.table.waiting and host.table.seats[4].presence == "gone")
        yield await _visit(pilot, "host-menu", TableMenu(host))
        yield await _visit(pilot, "options", OptionsDialog(host))
        yield await _visit(pilot, "host-result", ResultScreen(await _finished(tables)))


async def _visit(pilot, name, screen=None):
    if screen:
        await pilot.app.switch_screen(screen)
    await at_rest(pilot)
    return name


async def _full_table(pilot, tables, bots=()):
    await until(pilot, HomeScreen)
    host = await tables.host(NAMES[0], seats=5, bots=bots, save=False, seed=1)
    guest, *_others, last = [await tables.join(host, name) for name in NAMES[1 + len(bots) :]]
    await tables.watch(host)
    guest.say("Good luck, everyone! May the best merchant win.")
    await until(pilot, lambda: guest.chat and guest.table.spectators and host.chat)
    return host, guest, last


async def _finished(tables):
    record = min((r for r in conformance_records() if r.players == 5), key=lambda r: len(r.events))
    return await tables.local(record, people=NAMES)


class _AsGuest:
    """A local game as its second player would see it from afar, to save playing one out."""

    is_host = is_local = False
    seats = (1,)

    def __init__(self, session):
        self._session = session

    def __getattr__(self, name):
        return getattr(self._session, name)
