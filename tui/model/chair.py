"""Who is at this terminal's keyboard, what they may see, and what is expected of them."""

from enum import Enum, auto

from ...core import Game, Move
from ...core.effects import preview
from ...core.standings import settlement
from ...net.io.session import Session
from ..words.previews import HELD_BACK


class Mode(Enum):
    DECIDING = auto()
    ROLLING = auto()  # a payment is held back until the player rolls
    HANDOVER = auto()  # the next of several people here has yet to take the keyboard
    WAITING = auto()
    WATCHING = auto()
    OVER = auto()


OWN_TURN = (Mode.DECIDING, Mode.ROLLING, Mode.HANDOVER)


class Chair:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._uncovered: tuple[int, int] | None = None  # the round and seat whose hand is shown
        # A session would send it at once, since a roll follows; but a slip must not be final.
        self._held: tuple[int, Move] | None = None  # with the number of events that it follows

    @property
    def _game(self) -> Game:
        assert self._session.game is not None, "the game has started"
        return self._session.game

    @property
    def held(self) -> list[Move]:
        """The payment that is shown as made but not yet sent, if the game still stands there."""
        session = self._session
        if self._held and self._held[0] == len(session.events) + len(session.draft):
            return (
                [self._held[1]] if session.can_play and self._game.is_legal(self._held[1]) else []
            )
        return []

    @property
    def events(self) -> list[Move]:
        return [*self._session.events, *self._session.draft, *self.held]

    @property
    def viewer(self) -> int | None:
        """The seat whose hand may be shown."""
        seats, game = self._session.seats, self._game
        if len(seats) == 1:
            return seats[0]
        shown = game.seat in seats and self._uncovered == (game.round, game.seat)
        return game.seat if shown and not game.is_over else None

    @property
    def mode(self) -> Mode:
        if self._game.is_over:
            return Mode.OVER
        if not self._session.seats:
            return Mode.WATCHING
        if not self._session.can_play:
            return Mode.WAITING
        if self.viewer is None:
            return Mode.HANDOVER
        return Mode.ROLLING if self.held else Mode.DECIDING

    @property
    def can_undo(self) -> bool:
        return bool(self.held) or (self.mode is Mode.DECIDING and self._session.can_undo)

    def view(self) -> Game:
        game = self._session.view(self.viewer)
        for move in self.held:
            game.play(move)
        return game

    def uncover(self) -> None:
        self._uncovered = (self._game.round, self._game.seat)

    def play(self, move: Move) -> None:
        if move.verb in HELD_BACK and preview(self._game, move).final:
            self._held = (len(self.events), move)
        else:
            self._session.play(move)

    def roll(self) -> None:
        held, self._held = self.held, None
        for move in held:
            self._session.play(move)

    def undo(self) -> Move:
        held, self._held = self.held, None
        return held[0] if held else self._session.undo()

    def settle(self) -> None:
        """Plays the leftover cards of every seat here whose turn it is to."""
        session = self._session
        while session.can_play and self._game.snapshot()["step"] == "settle":
            for move in settlement(session.view(self._game.seat)):
                session.play(move)
