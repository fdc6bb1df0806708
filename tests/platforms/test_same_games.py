"""A seed gives the same game on every system."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from istanbul.core import Game
from istanbul.core.record import parse_record
from tools.platforms.systems import ARM64, NEWEST, WINDOWS

GAMES = int(os.environ.get("ISTANBUL_SEEDED_GAMES", 40))

each_system = pytest.mark.parametrize(
    "system", [WINDOWS, ARM64, NEWEST], ids=lambda system: system.name
)


@cache
def printed(python, *words):
    done = subprocess.run([python, *words], stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode().splitlines()


@each_system
def test_playouts_and_bots_games_are_the_same(system, python_of):
    script = (str(Path(__file__).with_name("seeded_games.py")), str(GAMES))
    here = printed(sys.executable, *script)
    assert len(set(here)) == 1 + GAMES
    assert printed(python_of(system), *script) == here


@each_system
def test_a_demo_over_sockets_is_played_to_its_end(system, python_of):
    lines = printed(python_of(system), "-m", "istanbul.tui", "demo", "--plain")
    record = parse_record("\n".join(lines))
    game = Game(record.players, record.layout, record.encounters)
    for event in record.events:
        game.play(event)
    assert game.is_over
