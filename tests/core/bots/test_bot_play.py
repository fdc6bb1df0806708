"""The bots finish any game, with purpose, and the better ones win."""

import random
from itertools import islice, pairwise, product
from statistics import fmean

import pytest

from istanbul.core import Bot, Game
from istanbul.core.bots import LEVELS
from istanbul.core.layouts import resolve_layout
from tests.helpers.bot_games import aimless_games, play_on
from tests.helpers.stage import Stage

# Neither printed nor one that "random" can give: the Fountain is in a corner.
AWKWARD = (7, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 14, 15, 16, 13)


def turn_of(bot, game, iterations=200):
    """The decisions up to `end` or the next chance event."""
    moves = []
    while not game.is_chance and "end" not in moves:
        moves.append(str(bot.choose(game, iterations=iterations)))
        game.play(moves[-1])
    return "; ".join(moves)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finishes_at_every_table(level, players):
    layouts = ("short", "long", "ordered", "random", AWKWARD)
    for seed, (layout, order) in enumerate(product(layouts, ("before", "after"))):
        game = Game(players, resolve_layout(layout, random.Random(seed)), order)
        iterations = 12 if seed % 5 == players - 1 else 1
        play_on(game, [Bot(level, seed, threads=1)], seed, iterations=iterations, rounds=45)
        assert game.winners


@pytest.mark.parametrize("seller", ["gem", "sultan"])
@pytest.mark.parametrize("level", LEVELS)
def test_bots_finish_once_a_ruby_seller_has_sold_out(level, seller):
    stage = Stage(5)
    for buyer in (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 1, 2):
        stage.next_turn(buyer)
        if seller == "gem":
            stage.buy()
        elif stage["sultan"]:
            stage.extend(1 if stage["capacity"] < 3 else 0).deliver()
    stage.next_turn()
    assert (stage[seller], stage["last_round"]) == (None, False)
    for seed in range(3):
        game = stage.game.copy()
        play_on(game, [Bot(level, seed, threads=1)], seed, iterations=1 + 10 * seed, rounds=25)
        assert game.winners


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_bots_take_over_from_any_moment_of_aimless_play(players):
    for number, game in enumerate(islice(aimless_games(players, players), 0, None, 37)):
        bot = Bot(LEVELS[number % len(LEVELS)], number, threads=1)
        assert game.is_legal(bot.choose(game, iterations=20))
        if number % 10 == 0:
            play_on(game.copy(), [bot], number, rounds=40)


def test_easy_takes_under_40_rounds_and_hardly_wastes_a_turn():
    rounds, turns, idle = [], 0, 0
    for seed in range(12):
        game = Game(2, ("short", "long", "ordered")[seed % 3])
        events = play_on(game, [Bot("easy", seed)], seed)
        rounds.append(game.round)
        for event, then in pairwise(events):
            turns += event.verb == "move"
            idle += event.verb == "move" and then.verb == "end"
    assert fmean(rounds) < 35
    assert idle / turns < 0.1


@pytest.mark.parametrize(("better", "worse"), [("medium", "easy"), ("hard", "medium")])
def test_each_level_beats_the_one_below(better, worse):
    wins = 0
    for seed in range(12):
        game, bots = Game(2), [Bot(better, seed, threads=1), Bot(worse, seed)]
        play_on(game, bots[::-1] if seed % 2 else bots, seed, iterations=15)
        wins += seed % 2 in game.winners
    assert wins >= 8


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_spends_a_card_to_take_the_winning_ruby(level):
    stage = Stage(3, cards=["lira"]).buy(4)
    while stage["lira"] < stage["gem"] - 5:
        stage.visit(9).play("bet 3; roll 6 6")
    stage.approach(16)
    assert stage["lira"] < stage["gem"]
    turn_of(Bot(level, 1), stage.game)
    assert stage["rubies"] == 5


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_lost_bet_is_saved_by_the_red_tile(level):
    stage = Stage().take_tile("fabric").visit(9).play("bet 9; roll 1 5")
    assert turn_of(Bot(level, 1), stage.game).startswith("four")
    stage.visit(9).play("bet 9; roll 1 2")
    assert turn_of(Bot(level, 1), stage.game) == "reroll"


@pytest.mark.parametrize("level", LEVELS)
def test_leftover_cards_are_settled(level):
    stage = Stage(3, cards=["lira", "good"]).buy(5).end_turn()
    while stage["step"] == "move":
        stage.wander()
    bot = Bot(level, 1)
    assert turn_of(bot, stage.game) == "card lira; end"
    assert turn_of(bot, stage.game).startswith("card good")
