from collections import Counter

import pytest

from istanbul.core.standings import Ruby, decided_by, rubies_won, standings
from istanbul.tui import routes
from istanbul.tui.present.drawings.race_chart import race_chart
from istanbul.tui.present.text import text_of
from istanbul.tui.screens.board.game import GameScreen
from istanbul.tui.screens.room.lobby import LobbyScreen
from istanbul.tui.screens.room.result import ResultScreen
from tests.helpers.board import conformance_records
from tests.helpers.pilot import brisk, press, prose, until
from tests.helpers.tables import EXAMPLE, Tables, names_at


def test_every_ruby_is_traced_to_where_it_came_from():
    sources = set()
    for record in conformance_records():
        rubies, seats = rubies_won(record), record.game().snapshot()["seats"]
        counted = Counter(ruby.seat for ruby in rubies)
        assert [counted[n] for n in range(len(seats))] == [seat["rubies"] for seat in seats]
        sources |= {ruby.source for ruby in rubies}
    assert sources == {"deliver", "buy", "mosque", "extend"}


def test_the_chart_rises_in_the_round_of_each_ruby():
    rubies = [Ruby(0, 3, "buy"), Ruby(1, 5, "buy"), Ruby(0, 9, "deliver"), Ruby(0, 9, "deliver")]
    chart = race_chart(rubies, {0: "A", 1: "B"}, 10, width=17, lane_rows=1, digits=True)
    assert [text_of(line) for line in chart] == [
        "A ··1=====3= 3★",
        "B ····1===== 1★",
        "  1   5    10",
    ]


async def test_the_result_names_the_tie_break_that_decided():
    record = next(each for each in conformance_records() if decided_by(each.game()) == "lira")
    first, second = standings(record.game())[:2]
    async with Tables() as tables, brisk() as pilot:
        pilot.app.post(routes.SitDown(await tables.local(record)))
        await until(pilot, ResultScreen)
        assert f"lira decided: {first.lira} to {second.lira}." in prose(pilot.app)


@pytest.mark.parametrize(
    ("key", "screen", "same_layout"),
    [("r", GameScreen, True), ("n", GameScreen, False), ("l", LobbyScreen, True)],
)
async def test_a_rematch_takes_one_key_and_keeps_the_table(key, screen, same_layout):
    async with Tables() as tables, brisk() as pilot:
        session = await tables.local()
        players = names_at(session)
        pilot.app.post(routes.SitDown(session))
        await until(pilot, ResultScreen)
        await press(pilot, key)
        await until(pilot, screen)
        assert (session.table.game, names_at(session)) == (2, players)
        assert (session.table.options.layout == EXAMPLE.layout) == same_layout
