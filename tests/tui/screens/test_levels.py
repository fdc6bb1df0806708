"""Choosing among the bots' levels, being told which fits, and telling a program from a person."""

import re
from dataclasses import replace

import pytest

from istanbul.core import Bot
from istanbul.core.bots import LEVELS
from istanbul.net import starts
from istanbul.net.protocol.table import Deed, Remark
from istanbul.net.script import Script
from istanbul.tui import routes
from istanbul.tui.i18n import set_language
from istanbul.tui.present.words.levels import bot_description, bot_label, suggestion
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from istanbul.tui.screens.room.result import ResultScreen
from tests.helpers.club import finish, records
from tests.helpers.pilot import SMALL, UPRIGHT, brisk, press, prose, screen_text, until
from tests.helpers.tables import Tables


class Shopkeeper:
    name = "Alexandra Shopkeeper"
    choose = Bot("easy", seed=1).choose


def clear_win():
    """A game that the first seat won by two rubies or more."""
    for record, game in (*records(3), *records(4), *records(5)):
        first, *others = (seat["rubies"] for seat in game.snapshot()["seats"])
        if first - max(others) >= 2:
            return record
    raise AssertionError("no recorded game ends so")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_level_has_words_of_its_own_and_a_suggestion_fits_a_phone(language):
    set_language(language)
    try:
        assert len({*map(bot_label, LEVELS), *map(bot_description, LEVELS)}) == 2 * len(LEVELS)
        assert all(len(suggestion(fit, [met])) <= 42 for fit in LEVELS for met in LEVELS)
    finally:
        set_language("en")


async def test_any_level_is_one_key_away_in_the_lobby_and_is_remembered():
    async with brisk(starts.Play(bots=("easy",), lobby=True)) as pilot:
        await until(pilot, LobbyScreen)
        await press(pilot, "down", "5", "down", "6")
        assert "‹tough bot› 6/7" in prose(pilot.app)
        await press(pilot, "enter", "v", "3")
        await until(pilot, "‹steady bot› 3/7")
        await press(pilot, "s")
        await until(pilot, GameScreen)
        assert pilot.app.settings.lobby["play"]["bots"] == ["steady"]


async def test_a_clear_win_suggests_the_next_level_which_one_key_takes_up():
    async with Tables() as tables, brisk() as pilot:
        session = await tables.local(clear_win(), level="steady")
        pilot.app.post(routes.SitDown(session))
        await until(pilot, "You are ready for level medium (4/7).")
        await press(pilot, "t")
        await until(pilot, lambda: session.table.game == 2 and session.table.started)
        assert {seat.bot for seat in session.table.seats} == {"", "medium"}
        assert set(pilot.app.settings.lobby["play"]["bots"]) == {"medium"}


async def test_a_game_won_by_following_hints_suggests_no_level(monkeypatch):
    async with Tables() as tables, brisk() as pilot:
        session = await tables.local(clear_win(), level="steady")
        hints = tuple(Remark(Deed.HINT, 0, "Ada", at, at) for at in range(1, session.game.round))
        hinted = replace(session.table, remarks=hints)
        monkeypatch.setattr(type(session), "table", property(lambda _session: hinted))
        pilot.app.post(routes.SitDown(session))
        await until(pilot, "Analyse the game")
        assert "level" not in prose(pilot.app)


async def test_the_suggestion_goes_by_the_club_book_too():
    for _game in range(3):
        finish("Ada", "Emre:hard")
    async with Tables() as tables, brisk() as pilot:
        session = await tables.local(clear_win(), level="casual")
        pilot.app.post(routes.SitDown(session))
        await until(pilot, ResultScreen)
        await pilot.app.workers.wait_for_complete()
        assert any(f"ready for level {level}" in prose(pilot.app) for level in LEVELS[4:])


@pytest.mark.parametrize("size", [SMALL, UPRIGHT])
async def test_a_program_is_marked_in_the_lobby_on_the_board_and_in_the_result(size):
    def row(start):
        return next(line for line in screen_text(pilot.app).splitlines() if start in line)

    record = clear_win()
    bots = (Shopkeeper(), *["easy"] * (record.players - 2))
    rules = {"layout": record.layout, "encounters": record.encounters, "bots": bots}
    async with brisk(starts.Play(lobby=True, shuffle=False, **rules), size, name="Ben") as pilot:
        await until(pilot, LobbyScreen)
        assert "program" in row("Alex")
        await press(pilot, "s")
        await until(pilot, GameScreen)
        assert re.search(r"A +(Al\S* )?bot", screen_text(pilot.app))
        pilot.app.post(starts.Play(script=Script(record.events), **rules))
        await until(pilot, ResultScreen)
        assert {"program", "bot"} & set(row("  A  ").split())
