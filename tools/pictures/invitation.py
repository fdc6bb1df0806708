"""The host's lobby with its code, beside a phone's page in real Chromium."""

import io
from pathlib import Path
from unittest import mock

from PIL import Image, ImageDraw

from istanbul.net import loop, starts
from istanbul.net.protocol.address import Address
from istanbul.net.session import Session
from istanbul.net.transport import interfaces
from istanbul.tui.remote.server import GuestServer
from tests.helpers.browser import UPRIGHT_PHONE, Tab, chromium
from tests.helpers.pilot import running, until
from tests.helpers.tables import Tables
from tools.benchmarks.guests import hosting
from tools.pictures.png import save_picture

SAMPLE_IP = "192.168.1.20"  # only shown: the table stays on loopback
GAP, BEZEL = 40, 14  # pixels


async def _lobby(path: Path) -> None:
    start = starts.Host(bind="127.0.0.1", seats=5, bots=("medium",), web=True, ssh=True)
    async with Tables() as tables, running(start, language="en") as pilot:
        await until(pilot, "ssh -p")
        host = pilot.app.router.follower.session
        await tables.join(host, "Cem")
        (await tables.join(host, "Zoé")).say("Bonsoir !")
        with (
            mock.patch.object(GuestServer, "_ip", return_value=SAMPLE_IP),
            mock.patch.object(Session, "addresses", (Address(SAMPLE_IP, 14530),)),
            mock.patch.object(interfaces, "has_address", return_value=True),
        ):
            await until(pilot, "Bonsoir")
            await pilot.pause()
            save_picture(pilot.app, path, 1.5)


def _phone() -> Image.Image:
    with chromium() as browser, hosting("--bots", "easy,medium,hard", "--pace", "0") as host:
        phone = Tab(browser, UPRIGHT_PHONE).open(host.link).sit("Zoé")
        phone.until("Your turn")
        phone.tap(phone.find("Fruit ", first=True))
        phone.until(lambda: phone.awaits_second_tap)
        return Image.open(io.BytesIO(phone.page.screenshot()))


def save_invitation(path: Path) -> None:
    loop.run(_lobby(path))
    lobby, phone = Image.open(path).convert("RGBA"), _phone()
    phone.thumbnail((lobby.width, lobby.height - 2 * BEZEL), Image.Resampling.LANCZOS)
    left = lobby.width + GAP
    whole = Image.new("RGBA", (left + phone.width + 2 * BEZEL, lobby.height))
    whole.paste(lobby)
    case = (left, 0, whole.width - 1, whole.height - 1)
    ImageDraw.Draw(whole).rounded_rectangle(case, 2 * BEZEL, "#3a3f4d")
    whole.paste(phone, (left + BEZEL, BEZEL))
    whole.save(path, optimize=True)
