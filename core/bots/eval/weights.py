"""Weights files: a line of text that says what they belong to, then the network's bytes."""

import os
from functools import cache, lru_cache
from pathlib import Path
from typing import Final

from .evaluator import features_hash
from .network import LAYERS, SIZE, Network

SHIPPED: Final = Path(__file__).with_name("network.bin")
MAGIC: Final = b"istanbul weights 1 "
LONGEST_HEADER: Final = 200


@cache
def header() -> bytes:
    layers = "x".join(map(str, LAYERS))
    return MAGIC + f"features {features_hash()} layers {layers}\n".encode()


@cache
def trained_network() -> Network:
    return read_network(SHIPPED)


def read_network(path: str | os.PathLike[str]) -> Network:
    """Raises OSError, or ValueError if the file is not weights for this release's features."""
    with Path(path).open("rb") as file:
        first, data = file.readline(LONGEST_HEADER), file.read(SIZE + 1)
    if not first.startswith(MAGIC):
        raise ValueError(f"{path} is not a weights file")
    if first != header():
        theirs, ours = (line[len(MAGIC) :].strip().decode("latin-1") for line in (first, header()))
        raise ValueError(f"{path} was trained for {theirs!a}, and this release has {ours!a}")
    try:
        return _network(data)
    except ValueError as error:
        raise ValueError(f"{path} is damaged: {error}") from None


@lru_cache(maxsize=4)
def _network(data: bytes) -> Network:
    """Shared, so that bots with the same weights take the memory of one."""
    return Network(data)
