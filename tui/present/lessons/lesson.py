"""What a lesson is: part of a real game, with the dice and the rivals' moves arranged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ....core import Game, Move
from ...device import is_touch
from ...i18n import _

LEARNER = 0  # the seat


def events_of(notation: str) -> list[Move]:
    """Events stand between semicolons, and a slash is short for `end`."""
    texts = map(str.strip, notation.replace("/", ";end;").split(";"))
    return [Move(text) for text in texts if text]


class Step(NamedTuple):
    """A text, which stays on the screen during its events."""

    events: str
    text: str  # its fields are in `fields.py`
    tapped: str = ""  # for a touch screen, if the text names a key

    def told(self) -> str:
        return _(self.tapped if self.tapped and is_touch() else self.text)


class Part(NamedTuple):
    skipped: str  # the events that lead to it, from the part before or from the deal
    steps: Sequence[Step]


@dataclass(frozen=True)
class Chapter:
    """A part as it is played."""

    players: int
    opening: list[Move]  # played before the learner arrives
    steps: list[tuple[Move, Step]]  # each event that follows, with its step

    @property
    def events(self) -> list[Move]:
        return [*self.opening, *(event for event, _step in self.steps)]

    def before(self, step: Step) -> Game:
        """The position in which a step begins; for the farewell, the last."""
        steps = [each for _event, each in self.steps]
        count = len(self.opening) + [*steps, step].index(step)
        game = Game(self.players)
        for event in self.events[:count]:
            game.play(event)
        return game

    def others(self) -> tuple[list[Move], list[Move]]:
        """The events that the learner does not choose: chance, and the rivals'."""
        game, chance, rivals = Game(self.players), [], []
        for index, event in enumerate(self.events):
            if index >= len(self.opening) and event.is_chance:
                chance.append(event)
            elif index >= len(self.opening) and game.seat != LEARNER:
                rivals.append(event)
            game.play(event)
        return chance, rivals


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str  # stored in the settings once it is done
    title: str
    teaches: str
    parts: Sequence[Part]  # the very last step has no events, and sums up
    players: int = 3

    @property
    def farewell(self) -> Step:
        return self.parts[-1].steps[-1]

    @cached_property
    def chapters(self) -> list[Chapter]:
        chapters: list[Chapter] = []
        for skipped, steps in self.parts:
            opening = [*(chapters[-1].events if chapters else ()), *events_of(skipped)]
            events = [(event, step) for step in steps for event in events_of(step.events)]
            chapters.append(Chapter(self.players, opening, events))
        return chapters
