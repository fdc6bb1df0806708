from collections import Counter
from types import SimpleNamespace

import pytest

from istanbul.core import Game, Move
from tests.helpers.conformance import positions
from tests.helpers.stage import Stage


def test_a_double_is_half_as_likely_as_another_roll():
    odds = dict(Game().chance_outcomes())
    assert (odds[Move("roll 3 3")], odds[Move("roll 3 4")], len(odds)) == (1 / 36, 2 / 36, 21)


def test_a_view_counts_the_cards_that_it_cannot_see_as_still_to_come():
    game = Stage(2, cards=["far", "gem"]).play("move 6; draw deck").game
    assert dict(game.chance_outcomes())[Move("drew gem")] == 1 / 24
    assert dict(game.seen_by(0).chance_outcomes())[Move("drew gem")] == 2 / 25


def every_sample(game):
    """What `sample_chance` gives for each number that its generator could."""
    limits = []
    game.sample_chance(SimpleNamespace(randrange=lambda limit: limits.append(limit) or 0))
    rigged = (SimpleNamespace(randrange=lambda _, way=way: way) for way in range(limits[0]))
    return Counter(map(game.sample_chance, rigged))


def test_the_odds_are_those_of_sampling_in_the_order_of_the_legal_moves():
    verbs = set()
    for game in (game for game, _played in positions(every=23) if game.is_chance):
        ways = every_sample(game)
        expected = [(move, ways[move] / ways.total()) for move in game.legal_moves()]
        assert game.chance_outcomes() == expected
        verbs.add(expected[0][0].verb)
    assert verbs == {"roll", "demand", "drew"}


def test_a_decision_has_no_odds():
    with pytest.raises(ValueError, match="no chance"):
        Stage().game.chance_outcomes()
