import struct
from statistics import fmean

import pytest

from istanbul.core import Game
from istanbul.core.bots.eval.network import LAYERS
from istanbul.core.bots.eval.weights import trained_network
from istanbul.core.bots.search.worker import RIVAL_WEIGHT
from tools.compiled import load

FEATURES = LAYERS[0]


def samples_of(players, seed):
    pytest.importorskip("Cython")
    selfplay = load("training/selfplay.pyx")
    samples, _round = selfplay.self_play(Game(players), trained_network(), 1, RIVAL_WEIGHT, seed)
    for start in range(0, len(samples), selfplay.SAMPLE_BYTES):
        *words, turns = struct.unpack_from(f"{FEATURES // 64}Qf", samples, start)
        yield sum(word << 64 * index for index, word in enumerate(words)), turns


def test_the_features_fill_their_row_to_the_last():
    assert any(row >> (FEATURES - 1) for row, _turns in samples_of(4, 1))


def test_samples_count_down_the_turns_of_a_game():
    games = [[turns for _row, turns in samples_of(2, seed)] for seed in range(30)]  # last first
    assert fmean(turns[0] for turns in games) < 3
    assert 17 < fmean(turns[-1] for turns in games) < 25
