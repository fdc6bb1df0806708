"""The host's side: the code, the addresses, and when anything listens at all."""

import subprocess
import sys

import psutil
import pytest
from yarl import URL

from istanbul.net import starts
from istanbul.net.protocol.failures import Cause, Failure
from istanbul.tui import routes
from istanbul.tui.device import set_served
from istanbul.tui.i18n import set_language
from istanbul.tui.present.words.failures import explain
from istanbul.tui.remote import server
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.room.invitation import InvitationScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from istanbul.tui.screens.room.result import ResultScreen
from tests.helpers.guests import DOWN, ENTER, Served
from tests.helpers.pilot import LARGE, SMALL, UPRIGHT, brisk, press, prose, screen_text, until
from tests.helpers.sessions import LOOPBACK, reserved_port
from tests.helpers.tables import Tables, play_out

LONGEST_IP = "192.168.100.120"


@pytest.fixture(autouse=True)
def any_free_ports(monkeypatch):
    monkeypatch.setattr(server, "_USUAL_PORTS", {"web": (), "ssh": ()})


def hosting(**options):
    return starts.Host(bind=LOOPBACK, port=0, bots=("easy",), **options)


def listening():
    connections = psutil.Process().net_connections()
    return {each.laddr.port for each in connections if each.status == psutil.CONN_LISTEN}


def ports_of(app):
    return {URL(app.server.link).port, int(app.server.command.split()[2])}


def shows_the_ways(app):
    return all(way and way in prose(app) for way in (app.server.link, app.server.command))


async def invite(pilot):
    await press(pilot, "f")
    await until(pilot, lambda: pilot.app.server and shows_the_ways(pilot.app))


@pytest.mark.parametrize(
    ("size", "theme", "language", "password"),
    [
        (SMALL, "dark", "en", None),
        (SMALL, "light", "fr", "sesame"),
        (LARGE, "light", "en", None),
        (LARGE, "dark", "fr", "sesame"),
    ],
)
async def test_a_picture_of_the_code_reads_as_the_link_in_the_lobby_and_from_the_menu(
    size, theme, language, password, scan, monkeypatch
):
    monkeypatch.setattr(server.GuestServer, "_ip", lambda _server: LONGEST_IP)
    async with brisk(hosting(password=password), size, language=language) as pilot:
        app = pilot.app
        app.change_settings(theme=theme)
        await until(pilot, LobbyScreen)
        assert scan(app) == []
        await invite(pilot)
        assert scan(app) == [app.server.link] and "sesame" not in app.server.link
        await press(pilot, "f")
        assert isinstance(app.screen, LobbyScreen) and shows_the_ways(app)
        assert scan(app) == [app.server.link]
        await press(pilot, "s")
        await until(pilot, GameScreen)
        await press(pilot, "m")
        assert shows_the_ways(app)
        await invite(pilot)
        assert scan(app) == [app.server.link]


@pytest.mark.parametrize(("size", "ascii"), [(UPRIGHT, False), (LARGE, True)])
async def test_the_code_also_reads_in_a_narrow_window_and_in_ascii(size, ascii, scan):
    async with brisk(hosting(), size, ascii=ascii) as pilot:
        await until(pilot, LobbyScreen)
        await invite(pilot)
        assert scan(pilot.app) == [pilot.app.server.link]


async def test_beside_the_code_every_row_can_be_reached_and_a_layout_is_still_previewed():
    async with brisk(hosting(web=0, ssh=0, password="sesame")) as pilot:
        await until(pilot, LobbyScreen)
        await press(pilot, "b", "b", "b", "end")
        assert "► " in next(row for row in screen_text(pilot.app).split("\n") if "Seats" in row)
        assert "Fountain" not in prose(pilot.app)
        await press(pilot, "l")
        await until(pilot, "Fountain")


async def test_a_crowded_menu_keeps_its_last_row_within_reach():
    async with Tables() as tables, brisk(language="fr") as pilot:
        host = await tables.host(seats=5, password="sesame")
        guests = [await tables.join(host, name, password="sesame") for name in "BCDE"]
        host.controls.start()
        pilot.app.post(routes.SitDown(host))
        await until(pilot, GameScreen)
        for guest in guests[:2]:
            await guest.close()
        await press(pilot, "m")
        await invite(pilot)
        await press(pilot, "f", "end")
        await until(pilot, "ont quitté la table")
        assert shows_the_ways(pilot.app) and "► x Quitter la table" in prose(pilot.app)


async def test_nothing_listens_until_the_host_asks_and_the_choice_is_remembered():
    async with brisk(hosting()) as pilot:
        await until(pilot, LobbyScreen)
        if not (before := listening()):
            pytest.skip("this system lists not even the table's own socket")
        await invite(pilot)
        assert listening() - before == ports_of(pilot.app)
    async with brisk(hosting()) as pilot:
        await until(pilot, lambda: pilot.app.server and shows_the_ways(pilot.app))
        ports = ports_of(pilot.app)
        await press(pilot, "f", "x")
        await until(pilot, "Press f to invite")
        await until(pilot, lambda: not pilot.app.settings.invite)
        assert not ports & listening()
    async with brisk(hosting()) as pilot:
        await until(pilot, "Press f to invite")


def test_nothing_for_serving_is_imported_until_the_host_asks():
    code = """if True:
        import sys
        from istanbul.net import loop, starts
        from tests.helpers.pilot import brisk, press, until

        def imported():
            return sorted({"aiohttp", "asyncssh", "segno"} & set(sys.modules))

        async def main():
            async with brisk(starts.Host(bind="127.0.0.1", port=0)) as pilot:
                await until(pilot, "Press f to invite")
                before = imported()
                await press(pilot, "f")
                await until(pilot, "ssh -p")
            print(*before, "|", *imported())

        loop.run(main())
    """
    shown = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert shown.split() == ["|", "aiohttp", "asyncssh", "segno"]


async def test_a_resumed_game_is_served_where_it_was():
    async with brisk(hosting(web=0, ssh=0, password="sesame")) as pilot:
        await until(pilot, LobbyScreen)
        ways = pilot.app.server.link, pilot.app.server.command
        await press(pilot, "s")
        await until(pilot, GameScreen)
    async with brisk(starts.Resume()) as pilot:
        await until(pilot, GameScreen)
        assert (pilot.app.server.link, pilot.app.server.command) == ways


async def test_a_busy_port_is_named_with_its_flag():
    with reserved_port() as port:
        async with brisk() as pilot:
            pilot.app.post(hosting(ssh=port))
            await until(pilot, f"Port {port} is already in use")
            assert "--ssh" in prose(pilot.app)


async def test_a_library_that_cannot_be_loaded_is_named_with_its_flag(monkeypatch):
    monkeypatch.setitem(sys.modules, "istanbul.tui.remote.ssh", None)
    async with brisk() as pilot:
        pilot.app.post(hosting(web=0, ssh=0))
        await until(pilot, "What --ssh needs cannot be loaded")
        assert "istanbul.tui.remote.ssh" in prose(pilot.app)


async def test_after_a_takeover_a_new_code_and_one_choice_each_give_a_guest_their_seat_back():
    async with Tables() as tables, Served(3) as old, brisk(name="Bob") as pilot:
        bob = await tables.join(old.host, "Bob")
        await (await old.socket()).sit("Zoé")
        old.host.controls.start()
        pilot.app.post(routes.SitDown(bob))
        await until(pilot, GameScreen)
        await old.host.close()
        await until(pilot, "m: continue the game here")
        await press(pilot, "m", "t")
        await until(pilot, "Zoé played through Ada's machine")
        await invite(pilot)
        assert isinstance(pilot.app.screen, InvitationScreen)

        zoe = await old.socket(link=pilot.app.server.link)
        await zoe.until("I am Zoé")
        await zoe.type(DOWN + DOWN + ENTER)
        await until(pilot, lambda: bob.table.waiting)
        await press(pilot, "f", "m", "g", "enter")
        await until(pilot, lambda: bob.table.seats[2].presence == "here")
        assert [seat.name for seat in bob.table.seats] == ["Ada", "Bob", "Zoé"]
        await zoe.until("Cards in hand")


async def test_the_host_is_asked_before_leaving_takes_the_result_from_a_guest():
    async with brisk() as pilot, Served(bots=("easy",)) as table:
        await (await table.socket()).until("Your name")
        table.host.controls.start()
        pilot.app.post(routes.SitDown(table.host))
        pilot.app.server = table.server
        await until(pilot, GameScreen)
        await play_out(table.host)
        await until(pilot, ResultScreen)
        await press(pilot, "q")
        await until(pilot, "lose their screens when you leave")
        await press(pilot, "s")
        assert table.server.has_guests and isinstance(pilot.app.screen, ResultScreen)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_failure_tells_a_guest_of_the_hosts_files_addresses_or_commands(language):
    set_served(True)
    set_language(language)
    for cause in Cause:
        sentence = explain(Failure(cause, path="/private", address="10.9.9.9", port=4321))
        assert not any(word in sentence for word in ("/private", "10.9", "4321", "--", "istanbul "))
