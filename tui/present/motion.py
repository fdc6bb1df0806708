"""What is seen to move, and how far it has got. The game itself never waits for any of it."""

from typing import NamedTuple

from ...core import Move
from ...core.layouts import SIDE
from ...core.snapshot_types import Snapshot
from .history import History

FRAME = 1 / 15  # seconds
_FRAMES_TO_SET_OFF, _FRAMES_A_STEP, _MOST_FRAMES = 3, 4, 15
_TUMBLE = 6 * FRAME


class Mover(NamedTuple):
    """A piece that can walk."""

    field: str  # of a snapshot, or of its seat there, that says where it is
    seat: int | None = None

    def place(self, now: Snapshot) -> int | None:
        if self.seat is None:
            return now["governor"] if self.field == "governor" else now["smuggler"]
        player = now["seats"][self.seat]
        return player["place"] if self.field == "place" else player["family"]


class Stride(NamedTuple):
    """One moment of a walk, which ends where the piece really is."""

    mover: Mover
    start: Snapshot  # the position that it set out from
    frame: int
    frames: int


class Frame(NamedTuple):
    strides: tuple[Stride, ...] = ()
    tumble: int | None = None  # counts the turns of dice that are still rolling


STILL = Frame()


class Motion:
    """Each piece has one walk at most, so nothing queues up however fast the game goes."""

    def __init__(self) -> None:
        self._shown: list[Move] | None = None
        self._walks: dict[Mover, tuple[Stride, float]] = {}  # with the time that each began
        self._thrown: float | None = None

    def follow(self, history: History, at: int, time: float) -> None:
        """Sets off what the newest events moved. Where the game has jumped, all stands still."""
        shown, self._shown = self._shown, history.events[:at]
        if shown == self._shown:
            return
        verbs = [event.verb for event in self._shown[len(shown or ()) :]]
        leaps = verbs.count("move") > 1 or verbs.count("end") > 1
        if shown is None or leaps or self._shown[: len(shown)] != shown:
            self.stop()
            return
        start = history.position(len(shown))
        was, now = start.snapshot(), history.position(at).snapshot()
        for mover in _movers(start.players):
            origin, goal = mover.place(was), mover.place(now)
            if origin and goal and origin != goal:
                steps = _distance(start.layout.index(origin), start.layout.index(goal))
                frames = min(_FRAMES_TO_SET_OFF + _FRAMES_A_STEP * steps, _MOST_FRAMES)
                self._walks[mover] = Stride(mover, was, 0, frames), time
        if "roll" in verbs:
            self._thrown = time

    def stop(self) -> None:
        self._walks.clear()
        self._thrown = None

    def frame(self, time: float) -> Frame:
        """STILL once all has come to rest."""
        strides = (
            stride._replace(frame=1 + int((time - began) / FRAME))
            for stride, began in self._walks.values()
        )
        rolled = _TUMBLE if self._thrown is None else time - self._thrown
        return Frame(
            tuple(stride for stride in strides if stride.frame < stride.frames),
            int(rolled / FRAME / 2) if rolled < _TUMBLE else None,
        )


def _movers(players: int) -> list[Mover]:
    """Merchants come last, so that they pass in front."""
    owned = (Mover(field, seat) for field in ("family", "place") for seat in range(players))
    return [Mover("governor"), Mover("smuggler"), *owned]


def _distance(one: int, other: int) -> int:
    return abs(one // SIDE - other // SIDE) + abs(one % SIDE - other % SIDE)
