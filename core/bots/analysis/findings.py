"""What an analysis finds, as plain data. Every chance is of winning, from 0 to 1."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from ...components import Place
from ...notation import Move


class Grade(IntEnum):
    """A verdict on a turn. Greater is worse."""

    FORCED = auto()  # there was nothing to decide
    BEST = auto()
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


class Kind(Enum):
    """Of prize."""

    LAST_RUBY = auto()  # one that reaches the goal
    RUBY = auto()
    TILE = auto()
    EXTENSION = auto()
    SALE = auto()


@dataclass(frozen=True)
class Prize:
    kind: Kind
    place: Place
    wait: int  # the seat's turns until then: 0 for this very turn
    good: str | None = None  # of a tile
    lira: int = 0  # of a sale


@dataclass(frozen=True)
class Plan:
    """What a turn leads to, over several rehearsals of it and of the seat's next turns."""

    route: tuple[Place, ...]  # where the merchant most often stands after each, this one first
    prizes: tuple[Prize, ...]  # those that most rehearsals win by then, soonest first
    # What the rest of this turn changes, on average.
    lira: float
    goods: tuple[float, ...]
    cards: float
    stack: float
    rivals_tolls: float  # lira that rivals pay this seat before its next turn
    rivals_finish: float = 0  # the round in which they can expect to reach the goal, on average


@dataclass(frozen=True)
class Candidate:
    """One way to go on with a turn."""

    moves: tuple[Move, ...]  # certain: up to `end`, or up to the first roll or draw
    # How the turn then goes on to `end`, with the likeliest roll or draw each time. Legal after
    # `moves`, and empty if they end the turn.
    sequel: tuple[Move, ...]
    chance: float  # the mover's
    finish: float  # the round in which the mover can expect to reach the goal
    plan: Plan


@dataclass(frozen=True)
class Decision:
    """A run of decisions, beside the best that the player could have found with what they saw."""

    played: Candidate
    best: Candidate  # the same object if there was no better
    loss: float  # chance given up
    delay: float  # turns of the player's own progress given up
    grade: Grade
    accuracy: float  # 0 to 100

    @property
    def gravity(self) -> tuple[Grade, float]:
        """Greater is worse."""
        return self.grade, -self.accuracy


@dataclass(frozen=True)
class Turn:
    seat: int
    round: int
    start: int  # its events are the record's [start:stop]
    stop: int


@dataclass(frozen=True)
class Review:
    """Of one turn."""

    decisions: dict[int, Decision]  # by how many of the record's events came before each
    chances: tuple[float, ...]  # each seat's, after the turn
    luck: tuple[float, ...]  # the chance that the turn's dice and draws gave each seat
    guessed: bool  # the record hides some of the mover's cards, so the verdict is less sure

    @property
    def worst(self) -> int | None:
        """The key of the gravest decision, if there was any."""
        return max(self.decisions, key=lambda at: self.decisions[at].gravity, default=None)

    @property
    def gravest(self) -> Decision | None:
        return None if self.worst is None else self.decisions[self.worst]

    @property
    def grade(self) -> Grade:
        return max((decision.grade for decision in self.decisions.values()), default=Grade.FORCED)

    @property
    def loss(self) -> float:
        return sum(decision.loss for decision in self.decisions.values())


@dataclass(frozen=True)
class Dice:
    """A seat's rolls at the Tea House and the Black Market, or the table's rolls of any kind."""

    rolled: tuple[int, ...]  # how often each total came up, from 2 to 12

    @property
    def count(self) -> int:
        return sum(self.rolled)

    @property
    def expected(self) -> tuple[float, ...]:
        return tuple(self.count * (6 - abs(total - 7)) / 36 for total in range(2, 13))

    @property
    def mean(self) -> float | None:
        pips = sum(total * times for total, times in enumerate(self.rolled, 2))
        return pips / self.count if self.count else None


@dataclass(frozen=True)
class Summary:
    """A seat's game, as far as it has been analysed."""

    accuracy: float | None  # 0 to 100; None until it has had something to decide
    luck: float  # the chance that dice and draws gave it in all
    loss: float  # the chance that its decisions cost it in all
    grades: dict[Grade, int]  # turns of each
    dice: Dice


@dataclass(frozen=True)
class Puzzle:
    """A position in which a seat went wrong."""

    turn: int  # an index into the analysis's turns
    at: int  # how many of the record's events came before it
    decision: Decision
