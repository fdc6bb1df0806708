"""Checks whichever copy of the package this Python has installed: it holds the game alone, opens
its screen in French, and has the page for browsers."""

import asyncio
from importlib.metadata import files

from istanbul.net import starts
from istanbul.tui.app import IstanbulApp
from istanbul.tui.remote.assets import load_assets
from istanbul.tui.settings import Overrides


async def main():
    app = IstanbulApp(starts.Play(), Overrides(language="fr"))
    async with app.run_test() as pilot, asyncio.timeout(60):
        while "Charron" not in app.export_screenshot():
            await pilot.pause(0.1)


shipped = {path.parts[1] for path in files("istanbul") if path.parts[0] == "istanbul"}
assert shipped == {"core", "net", "tui"}, shipped
assert not [
    path for path in files("istanbul") if path.name.startswith(("first_layer.", "selfplay."))
]
assert {"index.html", "page.css", "main.js", "widget.js"} <= set(load_assets())
asyncio.run(main())
