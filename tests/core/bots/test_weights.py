"""Weights files, and bots that are given one."""

import pickle
import struct

import pytest

from istanbul.core import Bot
from istanbul.core.bots.eval.network import SIZE
from istanbul.core.bots.eval.weights import SHIPPED, header
from tests.helpers.bot_games import middle_game

SOUND = SHIPPED.read_bytes()


def test_weights_name_their_features_and_stay_under_two_megabytes():
    # People keep the weights that they train. A change here refuses all of those.
    assert header() == b"istanbul weights 1 features 99b62260068dad9d layers 1664x384x32x32x2\n"
    assert SOUND.startswith(header()) and len(SOUND) < 2_000_000


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_thinks_with_the_weights_that_it_is_given(tmp_path, level):
    (same := tmp_path / "same.bin").write_bytes(SOUND)
    (blank := tmp_path / "blank.bin").write_bytes(header() + bytes(SIZE))
    games = [middle_game(2, seed) for seed in range(8)]

    def thoughts(bot):
        return [bot.choose(game, iterations=9) for game in games], bot.chances(games[0], None, 9)

    usual, other = thoughts(Bot(level, 1)), thoughts(Bot(level, 1, weights=blank))
    assert thoughts(Bot(level, 1, 1, str(same))) == usual
    assert other[0] != usual[0] and other[1] == [0.5, 0.5]
    sent = pickle.dumps(Bot(level, 1, weights=blank))
    blank.unlink()
    assert thoughts(pickle.loads(sent)) == other


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not a weights file"),
        (SOUND[len(header()) :], "not a weights file"),
        (SOUND.replace(b"features ", b"features 0", 1), "was trained for 'features 0"),
        (SOUND[:-1], "damaged"),
        (SOUND + b"\n", "damaged"),
        (SOUND[:-4] + struct.pack("<f", float("nan")), "damaged"),
    ],
    ids=["empty", "headless", "other features", "short", "long", "not a number"],
)
def test_a_file_that_is_not_these_weights_is_refused_by_name(tmp_path, content, complaint):
    (path := tmp_path / "mine.bin").write_bytes(content)
    with pytest.raises(ValueError, match=rf"mine\.bin .*{complaint}"):
        Bot("hard", weights=path)


def test_weights_must_be_the_path_of_a_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        Bot("easy", weights=tmp_path / "nowhere")
    with pytest.raises(TypeError, match="weights"):
        Bot("hard", weights=3)
