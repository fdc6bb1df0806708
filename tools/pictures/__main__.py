"""Makes the README's pictures, in docs/pictures, from the running application.

python -m tools.pictures
"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

from textual.pilot import Pilot

from istanbul.core import Bot, Game
from istanbul.core.effects import preview
from istanbul.core.record import Record
from istanbul.net import loop
from istanbul.tui import routes
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from istanbul.tui.screens.room.result import ResultScreen
from tests.helpers.findings import thought
from tests.helpers.pilot import LARGE, SMALL, running, until
from tests.helpers.tables import Tables
from tools.pictures.invitation import save_invitation
from tools.pictures.png import save_picture

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
ZOOM = 1.5
TELEVISION = (200, 50)
ROUND = 10  # from which the board is busy


def toll_in_reach(game: Game) -> int | None:
    moves = (move for move in game.legal_moves() if move.verb == "move" and "idle" not in move.args)
    tolls = ((move, preview(game, move).toll) for move in moves)
    return next((move.places[0] for move, toll in tolls if toll and toll.affordable), None)


def played_by_bots(players: int, seed: int) -> tuple[Record, int | None]:
    """A whole game, and how many of its events lead to a turn of seat 0 with a toll in reach."""
    game, bot, rng = Game(players), Bot("medium", seed=seed), Random(seed)
    events, middle = [], None
    while not game.is_over:
        events.append(
            game.sample_chance(rng) if game.is_chance else bot.choose(game.seen_by(game.seat))
        )
        if not middle and game.round >= ROUND and game.seat == 0 and toll_in_reach(game):
            middle = len(events) - 1
        game.play(events[-1])
    return Record(players, game.layout, game.encounters, tuple(events)), middle


async def shoot(pilot: Pilot[str], name: str) -> None:
    await pilot.pause()
    save_picture(pilot.app, FOLDER / f"{name}.png", 1 if pilot.app.size == TELEVISION else ZOOM)
    print(FOLDER / f"{name}.png")


async def home_and_lobby() -> None:
    async with Tables() as tables, running(language="en") as pilot:
        await shoot(pilot, "home")
        host = await tables.host("Ada", seats=5, bots=["medium"])
        for name, line in (
            ("Zoé", "Bonsoir ! C'est ma première partie."),
            ("Cem", "Press r for the rules."),
        ):
            (await tables.join(host, name)).say(line)
        pilot.app.post(routes.SitDown(host))
        await until(pilot, LobbyScreen)
        await until(pilot, lambda: len(host.chat) == 2)
        await shoot(pilot, "lobby")


def look_at_a_toll(screen: GameScreen) -> None:
    """Puts the focus on a rival's merchant, so that the preview shows what going there costs."""
    place = toll_in_reach(screen.game)
    assert place
    screen.cursor.point(Spot(Zone.BOARD, place))
    screen.paint()


async def game(
    name: str, record: Record, events: int | None, size: tuple[int, int], language: str, theme: str
) -> None:
    async with Tables() as tables, running(size=size, language=language) as pilot:
        pilot.app.change_settings(theme=theme)
        pilot.app.post(routes.SitDown(await tables.local(record, events, level="medium")))
        await until(pilot, GameScreen if events else ResultScreen)
        if events:
            look_at_a_toll(pilot.app.screen)
        await shoot(pilot, name)


async def analysis(record: Record) -> None:
    """At the turn that cost the first seat most."""
    names = {f"seat {n}": name for n, name in enumerate(("Ada", "Kemal", "Leyla", "Zoé"))}
    record = replace(record, headers=names)
    async with running(routes.ShowAnalysis(record, [0]), TELEVISION, language="en") as pilot:
        pilot.app.change_settings(theme="dark")
        worst = (await thought(pilot)).study.analysis.puzzles(0)[0]
        pilot.app.post(routes.ShowAnalysis(record, [0], worst.at))
        await thought(pilot)
        await shoot(pilot, "analysis")


async def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    record, middle = played_by_bots(4, seed=3)
    await home_and_lobby()
    await game("game", record, middle, LARGE, "en", "dark")
    await game("game-large", record, middle, TELEVISION, "en", "dark")
    await game("game-small", record, middle, SMALL, "fr", "light")
    await game("result", record, None, (100, 30), "en", "dark")
    await analysis(record)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ISTANBUL_HOME=home, ISTANBUL_DISCOVERY="off", COLORTERM="truecolor")
        os.environ.pop("NO_COLOR", None)
        loop.run(main())
        save_invitation(FOLDER / "invitation.png")
