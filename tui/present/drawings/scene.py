"""Everything that the board screen shows at one moment."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ....core.public import NOTHING_KNOWN, Public
from ....core.record import Record
from ....core.snapshot_types import Snapshot
from ....net.protocol.text import MAX_NAME
from ...symbols import seat_letters, seat_role, simplifier
from ..menu import Prompt
from ..motion import STILL, Frame
from ..namesakes import SHORTEST_NAME, alike, told_apart
from ..rolls import Roll
from ..targets import Spot
from ..text import Run
from ..user_text import unnamed_player
from .pieces import Medium

_BRIEF_NAME = 12  # cells


class Person(NamedTuple):
    name: str  # safe to show
    given: str  # as they spell it
    letter: str
    note: str = ""  # a bot's level, or that they have gone quiet
    absent: bool = False
    stood_in: bool = False  # a bot plays for them


class Trail(NamedTuple):
    """A turn that is drawn on the board."""

    start: int
    goal: int
    badge: str
    colour: str
    chance: str
    drawn: bool  # with arrows, beside its badge


def people_in(record: Record) -> list[Person]:
    seats = range(record.players)
    names = (record.headers.get(f"seat {n}") or unnamed_player(n + 1) for n in seats)
    return list(people_named(tuple(names)))


def people_named(names: tuple[str, ...]) -> tuple[Person, ...]:
    return _people_named(names, simplifier())


@lru_cache(maxsize=4)
def _people_named(names: tuple[str, ...], _simplifier: object) -> tuple[Person, ...]:
    # A sentence may be cut anywhere, so names that begin alike must soon show how they differ.
    shown, brief = list(told_apart(names, MAX_NAME)), told_apart(names, _BRIEF_NAME)
    for seat in alike(names, SHORTEST_NAME):
        if not shown[seat].startswith(brief[seat].removesuffix("…")):
            shown[seat] = brief[seat]
    return tuple(map(Person, shown, names, seat_letters(names)))


class Scene(NamedTuple):
    now: Snapshot
    before: Snapshot  # whatever differs from it is news to the viewer
    layout: Sequence[int]
    people: Sequence[Person]
    viewer: int | None  # whose hand is shown
    prompt: Prompt
    focus: Spot
    pictures: bool
    ascii: bool = False
    touch: bool = False
    armed: bool = False  # another tap on the focus would play it
    shades: bool = True  # the terminal has enough colours for tints
    public: Public = NOTHING_KNOWN  # cards taken openly, and the demands to come
    last: Snapshot | None = None  # before the latest turn, if `before` is earlier than that
    roll: Roll | None = None  # the latest
    frame: Frame = STILL
    trails: Sequence[Trail] = ()
    chances: Sequence[float] = ()  # of winning, by seat, where a spectator has asked for them

    @property
    def medium(self) -> Medium:
        return Medium.ASCII if self.ascii else Medium.COLOUR if self.pictures else Medium.OUTLINE

    @property
    def is_shaded(self) -> bool:
        """Whether tints can be relied on to tell things apart."""
        return self.pictures and self.shades

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.people]

    def merchant(self, seat: int, padded: bool = True) -> Run:
        letter = self.people[seat].letter
        return Run(f" {letter} " if padded else letter, f"bold reverse {seat_role(seat)}")

    def small_letter(self, seat: int, count: int = 1) -> Run:
        return Run(self.people[seat].letter.lower() * count, f"bold {seat_role(seat)}")
