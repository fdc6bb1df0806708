"""The moves of a turn that the host has not confirmed."""

from collections.abc import Collection, Iterable

from ...core import Game, Move
from ...core.actions import is_final


class Draft:
    def __init__(self) -> None:
        self.sent: float | None = None  # when it last was; it cannot be undone after that
        self._steps: list[tuple[Move, Game]] = []  # each move, and the position after it

    @property
    def moves(self) -> list[Move]:
        return [move for move, _ in self._steps]

    @property
    def game(self) -> Game | None:
        return self._steps[-1][1] if self._steps else None

    @property
    def is_complete(self) -> bool:
        return bool(self._steps) and is_final(*self._steps[-1])

    @property
    def can_undo(self) -> bool:
        return bool(self._steps) and self.sent is None

    def add(self, move: Move, before: Game) -> None:
        """Raises `IllegalMove`."""
        game = before.copy()
        game.play(move)
        self._steps.append((move, game))

    def undo(self) -> Move:
        return self._steps.pop()[0]

    def take_up(self, moves: Iterable[Move], confirmed: Game, seats: Collection[int]) -> None:
        """As many of them as still apply."""
        for move in moves:
            game = self.game or confirmed
            if self.is_complete or game.seat not in seats:
                return
            if move.is_chance or not game.is_legal(move):
                return
            self.add(move, game)
