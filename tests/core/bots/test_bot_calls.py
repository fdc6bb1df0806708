"""What `Bot` promises its callers."""

import random
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest

from istanbul.core import Bot, Game
from istanbul.core.bots import LEVELS, bot
from istanbul.core.bots.eval.weights import trained_network
from istanbul.core.bots.search import deepening, pool
from tests.helpers.bot_games import middle_game, play_on, with_other_hidden_cards
from tests.helpers.stage import Stage

FOR_EVER = 10**9


@pytest.mark.parametrize("level", LEVELS)
def test_a_rivals_hidden_cards_never_change_a_choice(level):
    rng, differing = random.Random(1), 0
    for seed in range(16):
        game = middle_game(2 + seed % 4, seed, round=3 + seed % 11)
        twin = with_other_hidden_cards(game, rng)
        differing += twin != game
        views = (game, twin, game.seen_by(game.seat))
        assert len({Bot(level, seed).choose(view, iterations=40) for view in views}) == 1
    assert differing > 10


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_repeats_a_game_and_another_seed_varies_it(level):
    games = [
        play_on(Game(2), [Bot(level, seed)], iterations=15, until=lambda game: game.round > 12)
        for seed in (1, 1, 2, 3)
    ]
    assert games[0] == games[1]
    assert games[0] != games[2] or games[0] != games[3]


@pytest.mark.parametrize("seed", range(8))
def test_iterations_give_the_same_verdict_whatever_the_threads(monkeypatch, seed):
    monkeypatch.setattr(pool, "WORTH_A_THREAD", 0)
    game = middle_game(seed=seed)

    def verdict(threads):
        search = deepening.Deepening(
            game, trained_network(), None, 900, threads, 7, threading.Event()
        )
        return search._deepen([deepening.Verdict(option) for option in search._options()])[0][1:]

    verdicts = set(map(verdict, (1, 2, 2, 5)))
    assert min(verdicts)[0] > 1  # worlds
    assert len(verdicts) == 1


def test_one_bot_serves_several_games_from_several_threads():
    def events(seed, player):
        return play_on(Game(3), [player], seed, iterations=10, until=lambda game: game.round > 6)

    shared = Bot("hard", 5)
    with ThreadPoolExecutor(4) as executor:
        together = list(executor.map(events, range(4), [shared] * 4))
    assert together == [events(seed, Bot("hard", 5)) for seed in range(4)]


def test_a_timed_bot_keeps_its_plans_for_several_games_apart():
    shared, rng = Bot("hard", 5, threads=1), random.Random(0)
    games = [middle_game(2, seed) for seed in range(3)]
    for game in games * 60:
        game.play(game.sample_chance(rng) if game.is_chance else shared.choose(game, seconds=0))
    assert all(game.round > 8 for game in games)


def test_a_turn_is_thought_through_once_and_a_forced_move_not_at_all(monkeypatch):
    searches = []
    monkeypatch.setattr(
        bot, "Deepening", lambda *asked: searches.append(asked) or deepening.Deepening(*asked)
    )
    player, stage = Bot("hard", 1), Stage(cards=["stay"]).stock("fabric").approach(14)
    game, decisions = stage.game, 0
    while game.seat == 0 and not game.is_chance:
        game.play(player.choose(game, seconds=0.001))
        decisions += 1
    assert (len(searches), decisions > 1) == (1, True)
    assert str(player.choose(Stage().play("move 2 idle").game, seconds=FOR_EVER)) == "end"
    assert len(searches) == 1


def test_with_no_limit_given_a_turn_is_allowed_under_a_second_in_all(monkeypatch):
    allowed, budget = defaultdict(list), deepening.Budget

    def noted_but_not_spent(seconds, positions):
        allowed[seed, game.round, game.seat].append(seconds)
        return budget(0, positions)

    monkeypatch.setattr(deepening, "Budget", noted_but_not_spent)
    for seed in range(3):
        game = Game(4)
        play_on(game, [Bot("hard", seed, threads=1)], seed, iterations=None)
    assert max(map(len, allowed.values())) > 3  # turns with several rolls and draws
    assert 0.5 < max(map(sum, allowed.values())) < 1


@pytest.fixture
def endless(monkeypatch):
    """Makes a search that only a stop or a limit can end. The event is set once it starts."""
    started, search = threading.Event(), deepening.search
    stages = (deepening.Stage(1, 0, False, 1, 99), deepening.Stage(30, 99, False, 4, 99))
    monkeypatch.setattr(deepening, "STAGES", stages)
    monkeypatch.setattr(pool, "WORTH_A_THREAD", 0)
    monkeypatch.setattr(pool, "WORTH_WATCHING", 0)

    def spy(view, option, stage, *others):
        if stage.turns > 1:
            started.set()
        return search(view, option, stage, *others)

    monkeypatch.setattr(deepening, "search", spy)
    return started


@pytest.mark.parametrize("threads", [1, 3])
def test_stop_ends_the_thinking_with_a_legal_move(endless, threads):
    player, game = Bot("hard", 1, threads), middle_game()
    before = threading.active_count()
    with ThreadPoolExecutor(1) as executor:
        thinking = executor.submit(player.choose, game, 120)
        assert endless.wait(60)  # and this thread runs meanwhile, so the GIL is free
        player.stop()
        assert game.is_legal(thinking.result(60))
    assert threading.active_count() == before


@pytest.mark.parametrize("limit", [{"seconds": 0.02}, {"iterations": 100}])
def test_a_limit_ends_a_search_in_the_middle_of_a_stage(endless, limit):
    game = middle_game()
    assert game.is_legal(Bot("hard", 1).choose(game, **limit))


def test_stop_does_not_weaken_later_choices():
    stopped = Bot("hard", 1)
    stopped.stop()
    games = [middle_game(2, seed, round=3 + seed % 12) for seed in range(20)]
    fresh = [Bot("hard", 1).choose(game, iterations=60) for game in games]
    assert [stopped.choose(game, iterations=60) for game in games] == fresh
    assert [stopped.choose(game, iterations=1) for game in games] != fresh


def test_choosing_leaves_the_view_as_it_was():
    game = middle_game()
    view = game.copy()
    Bot("hard").choose(view, seconds=0.001)
    assert view == game


@pytest.mark.parametrize(
    ("arguments", "error", "named"),
    [
        (("expert",), ValueError, "easy, casual, .* hard"),
        ((["easy"],), ValueError, "level"),
        (("easy", "1"), TypeError, "seed"),
        (("easy", 1.5), TypeError, "seed"),
        (("hard", 1, 0), ValueError, "threads"),
        (("hard", 1, True), TypeError, "threads"),
    ],
)
def test_a_bad_bot_is_refused_by_name(arguments, error, named):
    with pytest.raises(error, match=named):
        Bot(*arguments)


@pytest.mark.parametrize(
    ("limit", "error"),
    [
        ({"seconds": -1}, ValueError),
        ({"seconds": float("nan")}, ValueError),
        ({"seconds": "1"}, TypeError),
        ({"iterations": 0}, ValueError),
        ({"iterations": 2.5}, TypeError),
    ],
)
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_bad_limit_is_refused_by_name(level, limit, error):
    with pytest.raises(error, match=next(iter(limit))):
        Bot(level).choose(Stage().game, **limit)


def test_extreme_numbers_are_taken_in_stride():
    game = Stage().game
    assert game.is_legal(Bot("hard", -(10**30), 10**30).choose(game, 10**400, 3))
    assert game.is_legal(Bot("hard", 10**30).choose(game, 0, 10**400))


def test_there_must_be_a_decision_that_the_view_can_see():
    over, hidden = Game(), Stage().game.seen_by(1)
    over.playout(1)
    for view, complaint in ((Game(), "chance"), (over, "over"), (hidden, "seen_by")):
        with pytest.raises(ValueError, match=complaint):
            Bot("easy").choose(view)
    with pytest.raises(TypeError, match="Game"):
        Bot("easy").choose(hidden.snapshot())
