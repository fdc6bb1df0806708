"""Taking back, stepping away and adjourning, for a guest in a browser or over ssh."""

import shutil

import pytest

from istanbul.net import starts
from istanbul.net.protocol.table import Deed
from istanbul.tui.remote.server import GuestServer
from tests.helpers.guests import ENTER, Served, eventually, new_ssh_key
from tests.helpers.sessions import resume

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="ssh is not on the path")


@pytest.mark.parametrize("way", ["browser", pytest.param("ssh", marks=needs_ssh)])
async def test_a_guest_takes_back_steps_away_and_is_told_of_an_adjournment(way, tmp_path):
    async with Served() as table:
        host = table.host
        by_ssh = way == "ssh"
        guest = table.ssh("Zoe", new_ssh_key(tmp_path / "key")) if by_ssh else await table.socket()
        await guest.sit("" if by_ssh else "Zoe")
        host.controls.move_seat(1, 0)
        host.controls.start()
        opening = len(host.events)
        await guest.until("Your turn")
        await guest.press("d", "Fill up")
        await guest.press(ENTER, "End turn")
        await guest.press("e", "Ada is playing")
        await guest.press("u", "Take back?")
        await guest.press("y", "Waiting for an answer from Ada")
        host.manners.answer(True)
        await guest.until("Your turn")
        assert len(host.events) == opening
        await guest.press("m", "Step away")
        await guest.press("a", "Who plays for you")
        await guest.press("1", "I am back")
        await eventually(lambda: host.can_play)
        await guest.type("y")
        await eventually(lambda: host.table.remarks[-1].deed == Deed.BACK)
        host.controls.adjourn()
        await host.close()
        if by_ssh:
            await guest.until("The game is adjourned")
            return
        assert await guest.ended() == "adjourned"
        again = await resume(host.save_path)
        table.push_async_callback(again.close)
        server = GuestServer(again)
        await server.open_for(starts.Resume())
        back = await table.socket(guest.secret, server.link)
        await back.until("Ada is playing")
