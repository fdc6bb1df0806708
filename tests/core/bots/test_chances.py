"""`Bot.chances`. How true they are over many games is a benchmark."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from istanbul.core import Bot, Game
from istanbul.core.bots.search import chances
from tests.helpers.bot_games import middle_game, play_on, recorded, with_other_hidden_cards
from tests.helpers.stage import Stage


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_chances_sum_to_one_at_every_moment_from_any_view(players):
    record, bot = recorded(["easy"] * players, seed=players), Bot("easy", 1)
    game = record.start()
    for count, event in enumerate(record.events):
        view = (game, game.seen_by(None), game.seen_by(count % players))[count % 3]
        found = bot.chances(view, iterations=1 + count % 5)
        assert len(found) == players and min(found) >= 0 and sum(found) == pytest.approx(1)
        game.play(event)
    assert bot.chances(game.seen_by(None)) == [
        (seat in game.winners) / len(game.winners) for seat in range(players)
    ]


def test_chances_depend_on_the_view_and_the_seed_alone():
    game = middle_game(4)
    view, twin = game.seen_by(game.seat), with_other_hidden_cards(game, random.Random(1))
    before, found = view.copy(), Bot("hard", 1).chances(view)
    assert view == before
    assert Bot("easy", 1, threads=3).chances(twin.seen_by(game.seat)) == found
    other = Bot("hard", 2).chances(view)
    assert other != found and other == pytest.approx(found, abs=0.06)


def test_a_card_that_the_view_holds_counts_and_one_that_it_hides_is_averaged():
    stage = Stage(2, cards=["lira"])
    holding = Bot("hard", 1).chances(stage.game.seen_by(0), iterations=2000)[0]
    stage.play("hand 0 fetch")
    assert holding > Bot("hard", 1).chances(stage.game.seen_by(0), iterations=2000)[0] + 0.02


def test_whoever_cannot_be_caught_has_won():
    assert Bot("hard").chances(Stage().buy(5).end_turn().game.seen_by(None))[0] > 0.999


def test_favourites_win_about_as_often_as_they_are_said_to():
    said, won = 0, 0
    for seed in range(120):
        game, bot = middle_game(2 + seed % 4, seed, round=9), Bot("keen", seed)
        found = bot.chances(game.seen_by(None), iterations=30)
        play_on(game, [bot], seed + 1000)
        said, won = said + max(found), won + (found.index(max(found)) in game.winners)
    assert said / 120 > 0.5 and abs(said - won) / 120 < 0.13  # three standard errors


def test_stop_ends_it_with_an_answer(monkeypatch):
    bot, rolled_out = Bot("hard", 1), chances.rolled_out
    monkeypatch.setattr(chances, "rolled_out", lambda *asked: bot.stop() or rolled_out(*asked))
    with ThreadPoolExecutor(1) as executor:
        assert sum(executor.submit(bot.chances, Game(), 10**9).result(60)) == pytest.approx(1)


def test_extreme_limits_are_taken_in_stride_and_bad_ones_refused_by_name():
    bot = Bot("hard")
    for limits in ((0, None), (0, 10**400), (10**400, 1), (0.002, None)):
        assert sum(bot.chances(Game(), *limits)) == pytest.approx(1)
    with pytest.raises(ValueError, match="iterations"):
        bot.chances(Game(), iterations=0)
    with pytest.raises(TypeError, match="Game"):
        bot.chances(Game().snapshot())
