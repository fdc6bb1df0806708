"""The trained network, which ships beside this file."""

from functools import cache
from pathlib import Path

from .network import Network


@cache
def trained_network() -> Network:
    return Network(Path(__file__).with_name("network.bin").read_bytes())
