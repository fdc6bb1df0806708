import random
import threading
from statistics import fmean

import pytest

from istanbul.core import Bot, Game, Move
from istanbul.core.bots.eval.network import LAYERS, Network
from istanbul.core.bots.eval.weights import SHIPPED
from istanbul.core.bots.search.options import list_options
from istanbul.core.bots.search.worker import new_worker
from tests.helpers.bot_games import middle_game
from tests.helpers.releases import needs_first

pytest.importorskip("Cython")
np = pytest.importorskip("numpy")

from tools.training import learner, partner, train  # noqa: E402

ROW = LAYERS[0] // 8


def samples_of(players, seed):
    game = Game(players)
    made, _round = train.selfplay.self_play(game, new_worker(game), 0.5, seed)
    return np.frombuffer(made, np.uint8).reshape(-1, train.selfplay.SAMPLE_BYTES)


def lessons(samples):
    """The chances, the turns, and the weights of the two."""
    return samples[:, ROW:].view(np.float32).T


def test_the_features_fill_their_row_to_the_last():
    rows = np.concatenate([samples_of(players, 1)[:, :ROW] for players in (2, 5)])
    used = np.unpackbits(np.bitwise_or.reduce(rows), bitorder="little").reshape(-1, 64)
    assert used[[10, 13, 25], -1].all()  # the ends of the seat's own words, and of portraits


def test_samples_count_down_the_turns_of_a_game_from_even_chances():
    games = [lessons(samples_of(2, seed)) for seed in range(30)]  # the last turn first
    assert fmean(turns[:2].mean() for _, turns, _, _ in games) < 4
    assert 15 < fmean(turns[-1] for _, turns, _, _ in games) < 25
    assert fmean(win[-2:].sum() for win, *_ in games) == pytest.approx(1, abs=0.2)


def test_a_partners_wasted_turns_are_not_held_against_its_seat():
    def idle(game):
        return next(move for move in game.legal_moves() if "idle" in move.args), Move("end")

    game = Game(2)
    made, last_round = train.selfplay.self_play(game, new_worker(game), 1, 1, [None, idle])
    _, turns, _, _ = lessons(np.frombuffer(made, np.uint8).reshape(-1, train.selfplay.SAMPLE_BYTES))
    idler, racer = turns[-2:]  # before the first turn
    assert abs(racer - last_round) < 4 and idler < last_round + 12


@needs_first  # and so the history
def test_the_first_network_can_be_built_to_spar_with():
    game = middle_game(4)
    for move in partner.new_partner(game, random.Random(1))(game.copy()):
        game.play(move)
    assert game.is_chance or game.seat == 1


def test_the_learner_learns_and_its_weights_mean_the_same_to_the_bots():
    samples = np.concatenate([samples_of(2, seed) for seed in range(16)])[: learner.BATCH]
    pupil = learner.Learner(np.random.default_rng(0))
    errors = [pupil.learn(samples, 1e-3) for _ in range(120)]
    assert errors[-1][0] < errors[0][0] / 3 and errors[-1][1] < errors[0][1] / 30
    network = Network(learner.network_bytes(pupil.weights))
    for round in (2, 14):
        game = middle_game(2, round=round)
        taught, shipped = (list_options(new_worker(game, n), game, 1)[0] for n in (network, None))
        assert taught.turns == pytest.approx(shipped.turns, abs=3.5)


def run(output, *flags):
    train.main([str(output), "--games", "8", "--generations", "4", "--sparring", "0", *flags])
    return output.read_bytes()


def test_a_run_that_is_stopped_and_continued_gives_the_same_weights(tmp_path):
    straight = run(tmp_path / "straight.bin", "--threads", "2")
    stop, begun = threading.Event(), train.Run(0, 8)
    advance = begun.advance
    begun.advance = lambda *asked: advance(*asked) or (begun.generation == 2 and stop.set())
    train.train(begun, tmp_path / "stopped.bin", train.Schedule(4, ()), 1, stop)
    assert (tmp_path / "stopped.bin").read_bytes() != straight
    assert run(tmp_path / "stopped.bin", "--threads", "1") == straight
    assert run(tmp_path / "other.bin", "--seed", "1") != straight
    with pytest.raises(SystemExit, match="another run"):
        run(tmp_path / "other.bin")
    assert Bot("hard", weights=tmp_path / "straight.bin").chances(Game(), iterations=1)


def test_another_spell_of_sparring_leaves_the_rates_before_it_alone():
    finished, longer = train.Schedule(10, (6,)), train.Schedule(10, (6, 20))
    rates = [longer.rate(generation) for generation in range(longer.length)]
    assert rates[:16] == [finished.rate(generation) for generation in range(finished.length)]
    assert rates[10] == rates[16] == pytest.approx(train.SPARRING_RATE)
    assert len(rates) == 36 and rates[16:] == sorted(set(rates[16:]), reverse=True)


def test_training_overwrites_no_weights_unasked(tmp_path, capsys):
    (mine := tmp_path / "mine.bin").write_bytes(b"precious")
    with pytest.raises(SystemExit):
        run(mine)
    assert "--replace" in capsys.readouterr().err and mine.read_bytes() == b"precious"
    assert len(run(mine, "--replace")) == SHIPPED.stat().st_size


def test_a_stray_checkpoint_is_no_leave_to_overwrite_the_shipped_weights(tmp_path, monkeypatch):
    first = run(shipped := tmp_path / "network.bin")
    monkeypatch.setattr(train, "SHIPPED", shipped)
    with pytest.raises(SystemExit):
        run(shipped, "--generations", "5")
    assert shipped.read_bytes() == first


def test_a_run_can_start_from_weights_and_keeps_to_them(tmp_path, capsys):
    shipped = train.read_start(SHIPPED)
    assert learner.network_bytes(train.Run(0, 8, shipped).smoothed) == shipped
    better = tmp_path / "better.bin"
    assert run(better, "--from", str(SHIPPED)) != SHIPPED.read_bytes()
    game = middle_game(2, round=14)
    before, after = (Bot("hard", weights=w).chances(game, iterations=1) for w in (None, better))
    assert after == pytest.approx(before, abs=0.15)
    with pytest.raises(SystemExit, match="another run"):
        run(better)
    with pytest.raises(SystemExit):
        run(better, "--from", __file__)
    assert "is not a weights file" in capsys.readouterr().err
