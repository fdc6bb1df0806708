"""The chances that a spectator can switch on."""

import contextlib
from dataclasses import replace

import pytest

from istanbul.core import Bot
from tests.helpers.board import after, part, seated, sit
from tests.helpers.findings import thought
from tests.helpers.pilot import LARGE, SMALL, UPRIGHT, brisk, click, press, prose, until
from tests.helpers.tables import Tables


@pytest.fixture(autouse=True)
def views(monkeypatch):
    """Those that the bot was shown. Whoever is to move has three chances in four."""
    shown = []

    def chances(_bot, view, iterations):
        shown.append(view)
        return [0.75 if seat == view.seat else 0.25 for seat in range(view.players)]

    monkeypatch.setattr(Bot, "chances", chances)
    return shown


@contextlib.asynccontextmanager
async def watching(**overrides):
    async with Tables() as tables, brisk(**overrides) as pilot:
        host = await tables.host(seats=2)
        host.controls.add_human("Bob")
        host.controls.start()
        yield pilot, await sit(pilot, await tables.watch(host)), host


def allow_hints(host, hints):
    host.controls.set_options(replace(host.table.options, hints=hints))


@pytest.mark.parametrize("size", [SMALL, LARGE, (200, 50), UPRIGHT], ids=str)
async def test_chances_are_off_until_asked_for_and_then_follow_the_game(size, views):
    async with watching(size=size) as (pilot, screen, host):
        assert not views and "%" not in prose(pilot.app)
        await click(pilot, "Show the chances")
        first, second = (person.letter for person in screen.people())
        await until(pilot, f"{first} 75% {second} 25%")
        host.play("move 2 idle")
        host.play("end")
        await until(pilot, f"{first} 25% {second} 75%")
        assert all(view == view.seen_by(None) for view in views)
        await press(pilot, "i")
        assert "%" not in prose(pilot.app)


async def test_chances_go_as_soon_as_the_table_forbids_hints_and_cannot_be_had(views):
    async with watching() as (pilot, screen, host):
        await press(pilot, "i")
        await until(pilot, "75%")
        allow_hints(host, False)
        await until(pilot, lambda: "%" not in prose(pilot.app))
        views.clear()
        await press(pilot, "i", "i")
        await thought(pilot)
        assert "without hints" in part(screen, "banner")
        assert not views and "%" not in prose(pilot.app)


@pytest.mark.parametrize("people", [("Ada",), ("Ada", "Bob")], ids=["stepped away", "hot seat"])
async def test_nobody_who_has_a_seat_gets_the_chances(people, views):
    async with seated(after(""), people) as (pilot, screen):
        if len(people) == 1:
            screen.session.controls.pause(True)
            screen.session.manners.step_away(0, "easy")
        await press(pilot, "i")
        await thought(pilot)
        assert not views and "chances" not in prose(pilot.app)
