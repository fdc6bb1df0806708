"""Everything that the board screen shows at one moment."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ....core.snapshot_types import Snapshot
from ....net.protocol.text import MAX_NAME
from ...symbols import seat_letters, seat_role
from ..menu import Prompt
from ..targets import Spot
from ..text import Run
from ..user_text import safe_text


class Person(NamedTuple):
    name: str  # safe to show
    letter: str
    note: str = ""  # a bot's level, or that they have gone quiet
    absent: bool = False


@lru_cache(maxsize=4)
def people_named(names: tuple[str, ...]) -> tuple[Person, ...]:
    shown = [safe_text(name, MAX_NAME) or "?" for name in names]
    return tuple(map(Person, shown, seat_letters(shown)))


class Scene(NamedTuple):
    now: Snapshot
    before: Snapshot  # whatever differs from it has just changed
    layout: Sequence[int]
    people: Sequence[Person]
    viewer: int | None  # whose hand is shown
    prompt: Prompt
    focus: Spot
    pictures: bool
    ascii: bool = False
    touch: bool = False
    armed: bool = False  # another tap on the focus would play it

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.people]

    def merchant(self, seat: int, padded: bool = True) -> Run:
        letter = self.people[seat].letter
        return Run(f" {letter} " if padded else letter, f"bold reverse {seat_role(seat)}")

    def small_letter(self, seat: int, count: int = 1) -> Run:
        return Run(self.people[seat].letter.lower() * count, f"bold {seat_role(seat)}")
