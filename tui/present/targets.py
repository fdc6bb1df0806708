"""What can have the focus, and what the mouse can mean: the `target` of a run of text."""

from enum import Enum, auto
from typing import NamedTuple


class Zone(Enum):
    BOARD = auto()
    MENU = auto()
    PLAYERS = auto()
    HAND = auto()


class Spot(NamedTuple):
    """Something that can have the focus: a Place's number, a row, a seat, or a kind of card."""

    zone: Zone
    at: int


class Command(NamedTuple):
    """A click that does what a key would."""

    key: str


class Reveal(NamedTuple):
    """A click that brings into view something that did not fit."""

    spot: Spot


class Nudge(NamedTuple):
    """A click on an arrow beside a row's value."""

    row: int
    step: int


class Moment(NamedTuple):
    """A click that goes to a turn of an analysed game."""

    turn: int


class Sheet(Enum):
    """A tap on things that are too small to be told apart, which opens a page about them all."""

    HOLDINGS = auto()
