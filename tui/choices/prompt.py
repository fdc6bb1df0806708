"""What a player is offered at one moment."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ...core import Move


class Zone(Enum):
    BOARD = auto()
    MENU = auto()
    PLAYERS = auto()
    HAND = auto()


class Spot(NamedTuple):
    """Something that can have the focus: a Place's number, a row, a seat, or a kind of card."""

    zone: Zone
    at: int


class Dial(NamedTuple):
    """A value on a row, changed with left and right."""

    value: str
    turn: Callable[[int], object]


@dataclass(frozen=True)
class Choice:
    """Choosing it does the first that it has of: refuse, open a prompt, run, play the move."""

    label: str
    move: Move | None = None  # also what is previewed
    refusal: str = ""
    opens: Asker | None = None
    run: Callable[[], object] | None = None
    dial: Dial | None = None
    key: str = ""  # a letter that chooses it
    aside: str = ""  # at the right of its row
    help: str = ""
    back: bool = False  # it closes this prompt
    covers: Sequence[Move] = ()  # the legal moves that the prompt it opens leads to


@dataclass(frozen=True, eq=False)
class Prompt:
    title: str
    rows: Sequence[Choice] = ()
    places: Mapping[int, Choice] = field(default_factory=dict)  # choices made on the board
    cards: Mapping[str, Choice] = field(default_factory=dict)  # and those made in the hand
    start: Spot = Spot(Zone.MENU, 0)  # noqa: RUF009  (a tuple)
    help: str = ""

    def spot_of(self, move: Move) -> Spot | None:
        """Where to go to play this move, or to open the prompt that has it."""
        spots = [(Spot(Zone.BOARD, place), choice) for place, choice in self.places.items()]
        spots += [(Spot(Zone.MENU, row), choice) for row, choice in enumerate(self.rows)]
        direct = [
            spot
            for spot, choice in spots
            if choice.move == move and not (choice.opens or choice.run)
        ]
        return next(iter(direct + [spot for spot, choice in spots if move in choice.covers]), None)


# Builds its prompt afresh, so that a picker can show a dial that has just been turned.
Asker = Callable[[], Prompt]
