"""Who is at this terminal's keyboard, what they may see, and what is expected of them."""

from enum import Enum, auto

from ...core import Game, Move
from ...core.standings import settlement
from ...net.session import Session


class Mode(Enum):
    DECIDING = auto()
    ROLLING = auto()  # a payment stays in the draft until the player rolls
    HANDOVER = auto()  # the next of several people here has yet to take the keyboard
    WAITING = auto()
    WATCHING = auto()
    OVER = auto()


OWN_TURN = (Mode.DECIDING, Mode.ROLLING, Mode.HANDOVER)


class Keyboard:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._uncovered: tuple[int, int] | None = None  # the round and seat whose hand is shown

    @property
    def _game(self) -> Game:
        assert self._session.game is not None, "the game has started"
        return self._session.game

    @property
    def events(self) -> list[Move]:
        return [*self._session.events, *self._session.draft]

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
        if not (self._session.can_play or self._session.can_submit):
            return Mode.WAITING
        if self.viewer is None:
            return Mode.HANDOVER
        return Mode.ROLLING if self._session.can_submit else Mode.DECIDING

    @property
    def can_undo(self) -> bool:
        return self.mode in (Mode.DECIDING, Mode.ROLLING) and self._session.can_undo

    def view(self) -> Game:
        return self._session.view(self.viewer)

    def uncover(self) -> None:
        self._uncovered = (self._game.round, self._game.seat)

    def play_leftover_cards(self) -> None:
        """For every seat here whose turn it is to settle."""
        session = self._session
        while session.can_play and self._game.snapshot()["step"] == "settle":
            for move in settlement(session.view(self._game.seat)):
                session.play(move)
