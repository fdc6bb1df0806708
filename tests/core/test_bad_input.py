import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from istanbul.core import Game, IllegalMove, MalformedMove, Move
from tests.helpers.stage import Stage

NOT_MOVES = [
    *["", " ", "move", "move 0", "move 17", "move -1", "move 2 2", "move ٢", "move 2 idle idle"],
    *["move idle", "bet 2", "bet 13", "roll 0 1", "roll 7 7", "roll 1", "recall", "recall 2 2"],
    *["sell", "sell" + " fruit" * 6, "deliver fruit fruit fruit", "discard ?", "card ?", "card"],
    *["hand", "hand 5 far", "hand 0 gem gem gem", "hand 0" + " ?" * 27, "end end", "end\0"],
    *["\ud800", "move " + "9" * 5000, "x" * 10**6, None, 5, 2**64, b"end", ["end"], 1.5],
]


@pytest.mark.parametrize("text", NOT_MOVES, ids=lambda text: ascii(text)[:24])
def test_what_is_not_a_move_is_refused_and_changes_nothing(text):
    game = Stage().game
    before = game.copy()
    with pytest.raises(MalformedMove) as refusal:
        game.play(text)
    assert len(str(refusal.value)) < 300
    assert not game.is_legal(text)
    assert game == before


@pytest.mark.parametrize("text", ["end", "buy", "drew ?", "roll 1 1", "trade jewel", "move 7 idle"])
def test_illegal_move_is_a_value_error_but_not_malformed(text):
    with pytest.raises(IllegalMove, match="not legal") as refusal:
        Stage().play(text)
    assert isinstance(refusal.value, ValueError)
    assert not isinstance(refusal.value, MalformedMove)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("  Roll\t5\xa02 ", "roll 2 5"),
        ("RECALL 14 3 9", "recall 3 9 14"),
        ("sell jewel fabric fabric", "sell fabric fabric jewel"),
        ("hand 2 lira far", "hand 2 far lira"),
    ],
)
def test_move_is_read_in_any_case_spacing_and_order(typed, canonical):
    assert str(Move(typed)) == canonical
    assert {Move(typed)} == {Move(canonical)} == {pickle.loads(pickle.dumps(Move(typed)))}


def test_move_tells_its_parts():
    move = Move("card fetch 9")
    assert (move.verb, move.args, move.card, move.places) == ("card", ("fetch", 9), "fetch", (9,))
    assert (Move("bet 9").places, Move("give fruit").goods) == ((), ("fruit",))
    assert (repr(move), move.is_chance, move == str(move)) == ("Move('card fetch 9')", False, False)


@pytest.mark.parametrize("field", ["verb", "args", "places", "goods"])
def test_a_move_cannot_be_changed(field):
    move = Move("card fetch 9")
    with pytest.raises(AttributeError):
        setattr(move, field, ())
    with pytest.raises(AttributeError):
        delattr(move, field)
    assert (move.verb, move.args, move.places, move.goods) == ("card", ("fetch", 9), (9,), ())


@pytest.mark.parametrize(
    "options",
    [
        *[{"players": players} for players in (1, 6, -1, 2**70, 3.0, "3", None, True)],
        *[{"layout": layout} for layout in ("", "shrot", None, 16, range(16), [1] * 16)],
        *[{"layout": layout} for layout in (range(1, 18), range(10**18), [2**70] * 16)],
        {"layout": [float(number) for number in range(1, 17)]},
        *[{"encounters": order} for order in ("", "during", None, 1, ["before"])],
        *[{"seed": seed} for seed in (1.5, "1", True)],
    ],
    ids=str,
)
def test_bad_option_is_named(options):
    with pytest.raises((ValueError, TypeError), match=next(iter(options))):
        Game(**options)


@pytest.mark.parametrize("number", [-1, 65, 2**31, 2**64, 1.0, "1", True])
@pytest.mark.parametrize("method", ["seen_by", "hidden_cards", "perft"])
def test_bad_number_is_refused(method, number):
    with pytest.raises((ValueError, TypeError), match="must be"):
        getattr(Game(), method)(number)


def test_any_integer_seeds_a_playout():
    assert Game().playout(-1) == Game().playout(2**200 - 1)


def test_dishonest_generator_cannot_corrupt_a_game():
    class Loaded(Random):
        def randrange(self, limit):
            return limit

    with pytest.raises(ValueError, match="randrange"):
        Game().sample_chance(Loaded())
    with pytest.raises(ValueError, match="no chance"):
        Stage().game.sample_chance(Random())


def test_game_that_was_never_initialised_is_sound():
    game = Game.__new__(Game)
    assert game == Game() == copy.copy(game) == copy.deepcopy(game) != "a game"
    assert repr(game) == "<Game of 3 players, round 1, seat 0>"


def test_deep_perft_counts_as_a_shallow_one_does():
    game = Stage().game
    children = [game.copy() for _ in game.legal_moves()]
    for child, move in zip(children, game.legal_moves(), strict=True):
        child.play(move)
    assert game.perft(7) == sum(child.perft(6) for child in children)
    assert game.perft(0) == 1


def test_threads_sharing_a_game_cannot_corrupt_it():
    game = Game(5)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(game.playout, range(8)))
    endings = [Game(5) for _ in range(8)]
    for seed, ending in enumerate(endings):
        ending.playout(seed)
    assert game in endings
