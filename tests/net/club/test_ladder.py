"""The level that is suggested after a game."""

import pytest

from istanbul.core.bots import LEVELS
from istanbul.net.club.ladder import fitting_level
from istanbul.net.club.results import PROGRAM, Player, Result


def game(own, *rivals, name="Ada", rated=True):
    """`own` rubies against rivals that are each a level and its rubies. Ties go to the first."""
    players = (Player(name), *(Player(f"Rival {n}", bot) for n, (bot, _) in enumerate(rivals)))
    rubies = (own, *(count for _, count in rivals))
    order = sorted(range(len(rubies)), key=lambda seat: -rubies[seat])
    ranks = tuple(order.index(seat) + 1 for seat in range(len(rubies)))
    return Result("", 0, 20, players, ranks, rated, 0, rubies)


def after(*games):
    return fitting_level(games[-1], 0, games[:-1])


@pytest.mark.parametrize(
    ("own", "theirs", "level"),
    [(6, 5, "medium"), (5, 6, "medium"), (6, 3, "keen"), (2, 6, "steady")],
)
def test_one_game_moves_the_level_only_by_a_clear_margin(own, theirs, level):
    assert after(game(own, ("medium", theirs))) == level


def test_a_run_of_close_wins_moves_it_up_and_one_loss_in_an_even_run_does_not_move_it():
    won, lost = game(6, ("medium", 5)), game(4, ("medium", 6))
    assert after(won, won, won) == "keen"
    assert after(lost) == "steady" and after(won, won, lost) == "medium"


def test_beating_four_bots_says_more_than_beating_one_and_the_middle_place_is_even():
    assert after(game(5, *[("medium", 4)] * 4)) == "keen"
    assert after(game(4, ("medium", 5), ("medium", 3))) == "medium"


def test_between_a_bot_that_was_beaten_and_one_that_won_lies_the_fit():
    assert after(game(3, ("easy", 1), ("hard", 5))) == "medium"


def test_the_ladder_has_two_ends():
    assert after(*[game(6, (LEVELS[-1], 0))] * 5) == LEVELS[-1]
    assert after(*[game(0, (LEVELS[0], 6))] * 5) == LEVELS[0]


def test_a_win_never_leads_down_nor_a_loss_up():
    assert after(*[game(0, ("easy", 6))] * 5, game(6, ("tough", 5))) == "tough"
    assert after(*[game(6, ("hard", 0))] * 5, game(5, ("casual", 6))) == "casual"


def test_only_that_persons_recent_rated_games_count():
    close, rout = game(6, ("medium", 5)), (6, ("hard", 0))
    assert after(game(*rout), close) != "medium"
    assert after(game(*rout, name="Ben"), game(*rout, rated=False), close) == "medium"
    even = [game(5, ("medium", 6)), close] * 4
    assert after(*[game(*rout)] * 50, *even) == "medium"


@pytest.mark.parametrize(
    "latest", [game(6, ("", 1)), game(6, (PROGRAM, 1)), game(6, ("easy", 1), rated=False)]
)
def test_a_game_without_a_level_or_unrated_suggests_nothing(latest):
    assert after(game(6, ("easy", 0)), latest) is None
