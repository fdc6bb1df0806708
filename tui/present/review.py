"""The game that a saved result offers for analysis."""

from collections.abc import Sequence
from typing import NamedTuple

from ...core.record import Record


class Review(NamedTuple):
    record: Record
    seats: Sequence[int]
