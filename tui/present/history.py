"""A game's events cut into turns, from which any earlier position is quickly rebuilt."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...core import Game, Move
from ..i18n import language
from .memo import Memo
from .words.narration import Telling, narrate


@dataclass
class Turn:
    """The events from one `end` to the next. The first is the opening, which nobody plays."""

    first: int  # the index of its first event
    start: Game
    events: list[Move] = field(default_factory=list)
    _told: Memo[Telling] = field(default_factory=Memo)

    def told(self, viewer: int | None, until: int) -> Telling:
        """Its sentences, for the events before the index `until`."""
        events = self.events[: until - self.first]
        asked = (len(events), viewer, language())
        return self._told.get(asked, lambda: narrate(self.start, events, viewer))


class History:
    def __init__(self, start: Game) -> None:
        self.events: list[Move] = []
        self.turns = [Turn(0, start.copy())]

    def follow(self, events: Sequence[Move]) -> None:
        """Catches up with a list that has grown, been cut by an undo, or been replaced."""
        shared = min(len(events), len(self.events))
        if list(events[:shared]) != self.events[:shared]:
            shared = next(n for n in range(shared) if events[n] != self.events[n])
        if shared == len(events) == len(self.events):
            return
        del self.turns[self.turn_at(shared) + 1 :]
        redone = self.turns.pop()
        self.turns.append(Turn(redone.first, redone.start))
        self.events = list(events)
        game = redone.start.copy()
        for index, event in enumerate(self.events[redone.first :], redone.first + 1):
            game.play(event)
            self.turns[-1].events.append(event)
            opened = len(self.turns) == 1 and not game.is_chance
            if opened or event.verb == "end":
                self.turns.append(Turn(index, game.copy()))

    def turn_at(self, index: int) -> int:
        """The number of the turn that the event at this index belongs, or would belong, to."""
        return bisect_right(self.turns, index, key=lambda turn: turn.first) - 1

    def position(self, index: int) -> Game:
        """The game after this many events."""
        turn = self.turns[self.turn_at(index)]
        game = turn.start.copy()
        for event in turn.events[: index - turn.first]:
            game.play(event)
        return game

    def before(self, index: int) -> Game:
        """The game before the turn that was played last, as of this many events."""
        number = self.turn_at(max(index - 1, 0))
        return self.turns[number].start if number else self.position(index)

    def recap_from(self, seat: int | None, index: int) -> int:
        """The first turn since this seat's last finished one; for nobody's, the latest turn."""
        if seat is None:
            return self.turn_at(max(index - 1, 0))
        finished = range(self.turn_at(index) - 1, 0, -1)
        return next((n + 1 for n in finished if self.turns[n].start.seat == seat), 0)
