"""Everything that the table shows at one moment, and what the mouse can mean on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ....core.view import Snapshot
from ....net.text import MAX_NAME
from ...choices.prompt import Prompt, Spot
from ...symbols import seat_letters, seat_role
from ...words.people import safe_text
from .lines import Run


class Command(NamedTuple):
    """A click that does what a key would."""

    key: str


class Reveal(NamedTuple):
    """A click that brings into view something that did not fit."""

    spot: Spot


class Nudge(NamedTuple):
    """A click on one of a dial's arrows."""

    row: int
    step: int


class Person(NamedTuple):
    name: str  # safe to show
    letter: str
    note: str = ""  # a bot's level, or that they have gone quiet
    absent: bool = False


@lru_cache(maxsize=4)
def people_named(names: tuple[str, ...]) -> tuple[Person, ...]:
    shown = [safe_text(name, MAX_NAME) or "?" for name in names]
    return tuple(map(Person, shown, seat_letters(shown)))


@dataclass(frozen=True)
class Scene:
    now: Snapshot
    before: Snapshot  # whatever differs from it has just changed
    layout: Sequence[int]
    people: Sequence[Person]
    viewer: int | None  # whose hand is shown
    prompt: Prompt
    focus: Spot
    pictures: bool
    ascii: bool = False

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.people]

    def merchant(self, seat: int, padded: bool = True) -> Run:
        letter = self.people[seat].letter
        return Run(f" {letter} " if padded else letter, f"bold reverse {seat_role(seat)}")

    def small_letter(self, seat: int, count: int = 1) -> Run:
        return Run(self.people[seat].letter.lower() * count, f"bold {seat_role(seat)}")
