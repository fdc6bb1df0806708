"""The network in floating point, and how it learns from samples."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from istanbul.core.bots.eval.network import LAYERS, SCALE
from tools.compiled import load

Floats = NDArray[np.float32]
Samples = NDArray[np.uint8]  # a row each: see `Sample` in selfplay.pyx

first_layer = load("training/first_layer.pyx")

FEATURES, FIRST, SECOND, THIRD, OUTPUTS = LAYERS
BATCH: int = first_layer.BATCH
SHAPES = (
    first_layer.SHAPE,
    *((SECOND, FIRST // 2), (SECOND,)),
    *((SECOND, THIRD), (THIRD,)),
    *((THIRD, OUTPUTS), (OUTPUTS,)),
)
DECAY = 0.02  # of the weights, for each unit of learning rate
LARGEST_ERROR = 1.5  # turns, past which an error pulls no harder


class Learner:
    """Its layers are views of one array, in the file's order."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.state = aligned_zeros(4, sum(int(np.prod(shape)) for shape in SHAPES))
        self.steps = 0
        self._batch = first_layer.Batch()
        first, second, second_bias, third, third_bias, last, last_bias = layers(self.weights)
        first[:] = rng.normal(0, 0.025, first.shape)
        second[:] = rng.normal(0, 0.1, second.shape)
        third[:] = rng.normal(0, 0.25, third.shape)
        last[:] = rng.normal(0, (0.1, 0.4), last.shape)
        first[:, -1], second_bias[:], third_bias[:], last_bias[:] = 0.4, 0.2, 0.2, (-0.5, 10)

    @property
    def weights(self) -> Floats:
        weights: Floats = self.state[0]
        return weights

    def learn(self, samples: Samples, rate: float) -> tuple[float, float]:
        """Takes one step. Returns the mean squared errors before it, of chances and of turns."""
        win, turns, win_weight, turns_weight = samples[:, FEATURES // 8 :].view(np.float32).T
        first, second, second_bias, third, third_bias, last, last_bias = layers(self.weights)
        pairs = np.empty((BATCH, FIRST // 2), np.float32)
        self._batch.forward(samples, first, pairs)
        middle = np.maximum(pairs @ second.T + second_bias, 0)
        upper = np.maximum(middle @ third + third_bias, 0)
        odds, needed = (upper @ last + last_bias).T
        win_error = (0.5 + 0.5 * np.tanh(odds / 2) - win) * (win_weight > 0)
        turns_error = (needed - turns) * turns_weight

        pulls = (win_error * win_weight, np.clip(turns_error, -LARGEST_ERROR, LARGEST_ERROR))
        at_last = np.stack(pulls, axis=1) / BATCH
        at_upper = (at_last @ last.T) * (upper > 0)
        at_middle = (at_upper @ third.T) * (middle > 0)
        at_first, *at_others = layers(self.state[1])
        self._batch.backward(at_middle @ second, at_first)
        slopes = (
            *(at_middle.T @ pairs, at_middle.sum(0)),
            *(middle.T @ at_upper, at_upper.sum(0)),
            *(upper.T @ at_last, at_last.sum(0)),
        )
        for layer, slope in zip(at_others, slopes, strict=True):
            layer[:] = slope
        self.steps += 1
        first_layer.descend(self.state, rate * (1 - 0.999**self.steps) ** 0.5, 1 - rate * DECAY)
        return float(win_error @ win_error) / BATCH, float(turns_error @ turns_error) / BATCH


def aligned_zeros(rows: int, size: int) -> Floats:
    """Each row begins a cache line, so that no load straddles two."""
    size += -size % 16
    spare = np.zeros(rows * size + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + rows * size].reshape(rows, size)


def layers(array: Floats) -> Iterator[Floats]:
    start = 0
    for shape in SHAPES:
        size = int(np.prod(shape))
        yield array[start : start + size].reshape(shape)
        start += size


def network_bytes(weights: Floats) -> bytes:
    """As `Network` takes them."""
    tiled, second, *upper = layers(weights)
    tiles, rows, width = tiled.shape
    first = tiled.reshape(tiles, rows, 2, width // 2).transpose(1, 2, 0, 3)
    whole = (np.rint(layer * SCALE).clip(-32767, 32767).astype("<i2") for layer in (first, second))
    return b"".join(part.tobytes() for part in (*whole, *(layer.astype("<f4") for layer in upper)))


def fill_from_bytes(weights: Floats, data: bytes) -> None:
    """The reverse of `network_bytes`."""
    tiled, second, *_ = layers(weights)
    tiles, rows, width = tiled.shape
    whole = np.frombuffer(data, "<i2", tiled.size + second.size)
    first = whole[: tiled.size].reshape(rows, 2, tiles, width // 2).transpose(2, 0, 1, 3)
    tiled[:] = first.reshape(tiled.shape) / SCALE
    second[:] = whole[tiled.size :].reshape(second.shape) / SCALE
    rest = np.frombuffer(data, "<f4", offset=whole.nbytes)
    weights[whole.size : whole.size + rest.size] = rest
