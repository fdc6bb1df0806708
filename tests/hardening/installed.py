"""Opens a game's screen in French with whichever copy of the package this Python has installed."""

import asyncio

from istanbul.tui import launch
from istanbul.tui.app import IstanbulApp


async def main():
    app = IstanbulApp(launch.Play(), launch.Overrides(language="fr"))
    async with app.run_test() as pilot, asyncio.timeout(60):
        while "Charrettes" not in app.export_screenshot():
            await pilot.pause(0.1)


asyncio.run(main())
