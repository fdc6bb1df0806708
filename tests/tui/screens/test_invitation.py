"""The address for friends, as the network comes and goes. The table itself stays on loopback."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from istanbul.net.protocol.address import Address
from istanbul.net.session import Session
from istanbul.net.transport import interfaces
from istanbul.tui import routes
from istanbul.tui.present.drawings.people import invitation
from istanbul.tui.present.text import text_of
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from tests.helpers.pilot import brisk, press, prose, until
from tests.helpers.sessions import hosting


@pytest.mark.parametrize("started", [False, True], ids=["lobby", "menu"])
async def test_the_invitation_follows_the_machines_addresses(started, monkeypatch):
    async with brisk() as pilot:
        host = await hosting(3, bots=("easy",))
        if started:
            host.controls.start()
        pilot.app.post(routes.SitDown(host))
        await until(pilot, GameScreen if started else LobbyScreen)
        await press(pilot, *["m"] * started)
        await until(pilot, "Open to this machine only: istanbul join 127.0.0.1")
        table = replace(host.table, lan=True)

        def network(offered, owned):
            monkeypatch.setattr(Session, "table", table)
            monkeypatch.setattr(Session, "addresses", (Address(offered, 15299),))
            monkeypatch.setattr(interfaces, "has_address", lambda ip: ip == owned)
            pilot.app.table_changed.publish(None)

        network("10.77.0.1", "10.77.0.1")
        await until(pilot, "or type: istanbul join 10.77.0.1:15299")
        network("127.0.0.1", None)
        await until(pilot, "This machine is on no network")
        await until(pilot, "open to this machine only: istanbul join 127.0.0.1:15299")
        assert "Friends choose" not in prose(pilot.app)
        network("fd77::1", "10.77.0.1")
        await until(pilot, "no longer has the table's address, fd77::1")
        await until(pilot, "istanbul resume --bind 0.0.0.0" if started else "without --bind.")
        assert "istanbul join" not in prose(pilot.app)


@pytest.mark.parametrize(
    ("dialled", "shown"), [("127.0.0.1", False), ("::1", False), ("10.77.0.1", True)]
)
def test_a_guest_passes_on_the_hosts_address_unless_it_is_loopback(dialled, shown):
    guest = SimpleNamespace(
        addresses=(Address(dialled),),
        table=SimpleNamespace(lan=True),
        is_host=False,
        has_password=True,
    )
    text = text_of(invitation(guest))
    assert (dialled in text) == shown
    assert text.startswith("Friends choose") and text.endswith("(password needed)")
