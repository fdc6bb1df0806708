"""Opens a game's screen in French with whichever copy of the package this Python has installed."""

import asyncio

from istanbul.net import starts
from istanbul.tui.app import IstanbulApp
from istanbul.tui.settings import Overrides


async def main():
    app = IstanbulApp(starts.Play(), Overrides(language="fr"))
    async with app.run_test() as pilot, asyncio.timeout(60):
        while "Charrettes" not in app.export_screenshot():
            await pilot.pause(0.1)


asyncio.run(main())
