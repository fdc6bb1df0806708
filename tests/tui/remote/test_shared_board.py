"""A spectator's large screen, and the invitation on it."""

import pytest

from istanbul.net.protocol.address import Address
from istanbul.net.session import Session
from istanbul.tui.remote.server import GuestServer
from tests.helpers.board import part, sit
from tests.helpers.pilot import LARGE, SMALL, brisk, resize, screen_text, until
from tests.helpers.tables import Tables

TELEVISION = (200, 50)
LONGEST_IP = "192.168.100.120"


async def serving(tables, monkeypatch, **options):
    monkeypatch.setattr(GuestServer, "_ip", lambda _server: LONGEST_IP)
    host = await tables.host("Ada", bots=("easy",) * 2, **options)
    host.controls.start()
    return host, GuestServer(host)


@pytest.mark.parametrize(("size", "theme"), [(LARGE, "light"), (TELEVISION, "dark")])
async def test_another_machine_shows_a_code_that_scans_while_the_host_serves(
    size, theme, scan, monkeypatch
):
    async with Tables() as tables, brisk(size=size) as pilot:
        host, server = await serving(tables, monkeypatch)
        pilot.app.change_settings(theme=theme)
        screen = await sit(pilot, await tables.watch(host))
        assert scan(pilot.app) == []
        await server.open(web=0, ssh=None)
        await until(pilot, link := server.link)
        assert scan(pilot.app) == [link]
        assert "Ada" in part(screen, "players") and "Smuggler" in part(screen, "dice")
        await server.stop()
        await until(pilot, lambda: link not in screen_text(pilot.app))
        assert scan(pilot.app) == []


async def test_a_guarded_tables_code_shows_only_on_the_machine_that_serves_it(scan, monkeypatch):
    async with Tables() as tables, brisk(size=TELEVISION) as pilot:
        host, server = await serving(tables, monkeypatch, password="sesame")
        await server.open(web=0, ssh=None)
        watcher = await tables.join(host, "Wes", watch=True, password="sesame")
        monkeypatch.setattr(Session, "addresses", (Address(LONGEST_IP, 14530),))
        screen = await sit(pilot, watcher)
        assert part(screen, "poster").endswith(f"join {LONGEST_IP}:14530 (password needed)")
        assert scan(pilot.app) == [] and "http" not in screen_text(pilot.app)
        pilot.app.server = server
        pilot.app.table_changed.publish(None)
        await until(pilot, server.link[:20])
        assert scan(pilot.app) == [server.link] and "sesame" not in screen_text(pilot.app)


async def test_a_player_and_a_small_window_keep_their_room(monkeypatch):
    async with Tables() as tables:
        host, server = await serving(tables, monkeypatch)
        await server.open(web=0, ssh=None)
        async with brisk(size=TELEVISION) as pilot:
            await sit(pilot, await tables.watch(host))
            await until(pilot, "Scan to join")
            await resize(pilot, *SMALL)
            assert "http" not in screen_text(pilot.app)
        async with brisk(size=TELEVISION) as pilot:
            await sit(pilot, host)
            assert "http" not in screen_text(pilot.app)
