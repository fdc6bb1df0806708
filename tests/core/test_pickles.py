import copy
import json
import multiprocessing
import os
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from istanbul.core import Bot, Game, IllegalMove, MalformedMove, Move
from tests.helpers.conformance import positions
from tests.helpers.stage import Stage

PROTOCOLS = range(pickle.HIGHEST_PROTOCOL + 1)
STORED = Path(__file__).parents[1] / "data" / "format1" / "pickles.jsonl"


class Annotated(Game):
    def __init__(self, note):
        super().__init__(2, "long")
        self.note = note


class Slotted(Game):
    __slots__ = ("note",)


def again(anything, protocol=None):
    return pickle.loads(pickle.dumps(anything, protocol))


def random_positions(rng, games):
    """Of every kind of table. Every other game is played as a spectator sees it."""
    for number in range(games):
        game = Game(2 + number // 2 % 4, "random", rng.choice(["before", "after"]), seed=number)
        while not game.is_over:
            yield game.copy()
            move = rng.choice(game.legal_moves())
            game.play(move.masked() if number % 2 else move)
        yield game


def test_every_position_and_view_comes_back_equal():
    steps = set()
    for game in [*random_positions(Random(1), 8), *(game for game, _ in positions(every=11))]:
        steps.add(game.snapshot()["step"])
        for seen in (game, game.seen_by(0)):
            assert again(seen) == seen
    assert len(steps) == 17


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_an_unpickled_game_plays_on_as_the_original_does(protocol):
    game = Stage(4, layout="ordered", encounters="after").play("move 3").game
    twin = again(game, protocol)
    assert twin.playout(1) == game.playout(1) and twin == game


def test_a_pickled_view_is_the_same_whatever_the_others_hold():
    one, other = (Stage(cards=cards).game for cards in (["far", "gem"], ["far", "lira"]))
    assert pickle.dumps(one.seen_by(0)) == pickle.dumps(other.seen_by(0))
    assert pickle.dumps(one.seen_by(1)) != pickle.dumps(other.seen_by(1))


def test_stored_pickles_keep_opening():
    stored = [json.loads(line) for line in STORED.read_text("ascii").splitlines()]
    assert len(stored) >= 17
    for each in stored:
        game = Game(*each["options"])
        for event in each["events"].split(";"):
            game.play(event)
        assert pickle.loads(bytes.fromhex(each["pickle"])) == game


@pytest.mark.parametrize("made", [Annotated("x"), Slotted(2)], ids=["dictionary", "slots"])
def test_a_subclass_keeps_its_class_and_attributes(made):
    made.play("roll 1 2")
    made.note = [made]
    for twin in (copy.deepcopy(made), *(again(made, protocol) for protocol in PROTOCOLS)):
        assert (twin, type(twin)) == (made, type(made)) and twin.note[0] is twin is not made
    shallow = copy.copy(made)
    assert (shallow, type(shallow)) == (made, type(made)) and shallow.note is made.note


def test_games_moves_and_refusals_cross_to_a_process_and_back():
    game = Stage().game
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(Game.seen_by, (game, 1)) == game.seen_by(1)
        assert pool.apply(Game.legal_moves, (game,)) == game.legal_moves()
        for text, refusal in (("buy", IllegalMove), ("dance", MalformedMove)):
            with pytest.raises(refusal, match=text):
                pool.apply(Game.play, (game, text))


def test_a_move_has_one_hash_in_every_process():
    texts = ["end", "move 5 idle", "sell fruit jewel", "hand 1 far ?", "hand 1 gem ?", "hand 1 far"]
    hashes = [hash(Move(text)) for text in texts]
    code = f"from istanbul.core import Move; print([hash(Move(text)) for text in {texts}])"
    environment = os.environ | {"PYTHONHASHSEED": "random"}
    assert (
        json.loads(subprocess.check_output([sys.executable, "-c", code], env=environment)) == hashes
    )
    assert len(set(hashes)) == len(texts)


def changed(state, index, part):
    return (*state[:index], part, *state[index + 1 :])


GOOD = Stage().game.__getstate__()


@pytest.mark.parametrize(
    "state",
    [
        *[None, (), b"", list(GOOD), GOOD[:-1], (*GOOD, None)],
        *[changed(GOOD, 0, version) for version in (0, "1", None)],
        *[changed(GOOD, 1, players) for players in (2, 4, 6, "3")],
        *[changed(GOOD, 2, layout) for layout in ("random", (1,) * 16, None)],
        changed(GOOD, 3, "during"),
        *[changed(GOOD, 4, data) for data in (b"", GOOD[4][:-1], GOOD[4] + b"\0", GOOD[4] * 99)],
        *[changed(GOOD, 4, data) for data in (None, bytes(len(GOOD[4])), b"\xff" * len(GOOD[4]))],
        *[changed(GOOD, 5, attributes) for attributes in ({"note": 1}, 7, (None, {"seat": 1}))],
    ],
    ids=lambda state: "",
)
def test_a_damaged_pickle_is_refused_and_changes_nothing(state):
    game = Game(5)
    with pytest.raises(ValueError, match="pickle of a Game"):
        game.__setstate__(state)
    assert game == Game(5)


def test_a_pickle_of_a_later_release_says_so():
    with pytest.raises(ValueError, match="later release"):
        Game().__setstate__((2, "anything"))


def check_damage(rng, games, tries):
    """Returns how many damaged positions were accepted, and how many refused."""
    accepted = refused = 0
    by_step = {}
    for game in random_positions(rng, games):
        by_step.setdefault((game.snapshot()["step"], game.snapshot()["setup"]), []).append(game)
    kinds = list(by_step.values())
    for _ in range(tries):
        game = rng.choice(rng.choice(kinds)).copy()
        state = game.__getstate__()
        data = bytearray(state[4])
        for _ in range(rng.choice([1, 1, 2, 3])):
            at = rng.randrange(len(data))
            data[at] = rng.choice([rng.randrange(18), data[at] ^ 1 << rng.randrange(8), 0, 255])
        try:
            game.__setstate__(changed(state, 4, bytes(data)))
        except ValueError:
            refused += 1
            continue
        accepted += 1
        assert str(game)
        if not (game.is_chance or game.is_over or "?" in game.hidden_cards(game.seat)):
            assert game.is_legal(Bot("medium", 1).choose(game))
        for _ in range(12):
            if not game.is_over:
                game.play(rng.choice(game.legal_moves()))
                assert again(game) == game
        game.playout(1)
    return accepted, refused


def test_damage_is_refused_or_leaves_a_game_that_can_be_played_out():
    """`make checked` runs this with bounds checks."""
    assert min(check_damage(Random(2), games=8, tries=4000)) > 300
