"""One terminal's place at a table: the same object whether the host is here or across the room.

Get one from `openers`. Use it only from its event loop. Reading is cheap and never blocks;
commands return at once or raise `Failure`.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from ...core import Game, Move
from ...core.record import Record
from ..address import Address
from ..failures import Failure
from ..table import ChatLine, Options, Status, Table


class Session:
    # What the screen reads.

    table: Table
    """Options, seats, guests. `table.started` tells the lobby from the game; `table.game` rises
    with a rematch. When `table.branch` changes, `events` may have been replaced, not extended."""
    status: Status
    failure: Failure | None
    """What is wrong now (why refused, how the host misbehaved, a full disk), until it is mended."""
    seats: tuple[int, ...]
    """The seats that this terminal plays: none for a spectator, several at one keyboard."""
    events: Sequence[Move]
    """The confirmed events, with the cards of all of `seats` face up. See `events_for`."""
    confirmed: Game | None
    """The position after `events`; None in the lobby. Never play on it: copy it."""
    game: Game | None
    """`confirmed` plus `draft`. Never play on it. See `view`."""
    draft: Sequence[Move]
    """This turn's moves that the host has not confirmed yet."""
    can_play: bool
    """One of `seats` has a decision to make, and nothing is on its way to the host."""
    can_undo: bool
    can_take_over: bool
    chat: Sequence[ChatLine]
    """Only ever grows."""
    is_host: bool
    """The host's commands apply. True in a local game; may change with a takeover."""
    is_local: bool
    """No socket: nobody else can join."""
    is_waiting: bool
    """Watching until the host gives this terminal a seat."""
    has_password: bool
    addresses: Sequence[Address]
    """What friends type to join, the likeliest first. Empty in a local game."""
    save_path: Path | None

    def view(self, seat: int | None) -> Game:
        """A copy of `game` that holds only what one of `seats` knows; None for the public."""
        raise NotImplementedError

    def events_for(self, seat: int | None) -> list[Move]:
        """`events` as one of `seats` may see them; None for the public."""
        raise NotImplementedError

    def record(self) -> Record:
        """`events` with the options and the names."""
        raise NotImplementedError

    def subscribe(self, changed: Callable[[], object]) -> Callable[[], None]:
        """Calls `changed` on the loop, soon after anything above changes. Returns the way to stop.

        Changes are coalesced, and a command never calls it before returning.
        """
        raise NotImplementedError

    def on_refusal(self, refused: Callable[[Failure], object]) -> Callable[[], None]:
        """Likewise for passing news: a move or a chat line that the host turned down."""
        raise NotImplementedError

    async def until(self, condition: Callable[[], object]) -> None:
        """Returns once `condition` holds. Raises `Failure` if the session ends first."""
        raise NotImplementedError

    # Anyone's commands.

    def play(self, move: Move | str) -> None:
        """Adds to the draft, which goes to the host when chance follows or the turn ends.

        In a local game it is confirmed before this returns. Raises `IllegalMove`, or `Failure`
        unless `can_play`.
        """
        raise NotImplementedError

    def undo(self) -> Move:
        """Takes back the draft's last move, and returns it."""
        raise NotImplementedError

    def say(self, text: str) -> None:
        raise NotImplementedError

    def reclaim(self) -> None:
        """Sends away the bot that stands in for this terminal. Reconnecting does so by itself."""
        raise NotImplementedError

    def take_over(self) -> None:
        """Continues the game from this machine, if `can_take_over`."""
        raise NotImplementedError

    async def close(self) -> None:
        """Says goodbye, stops the bots and releases sockets and files. Safe to repeat."""
        raise NotImplementedError

    # The host's commands. A seat is an index into `table.seats`.

    def set_options(self, options: Options) -> None:
        """Use `dataclasses.replace(table.options, ...)`. In a game, only pace and hints change."""
        raise NotImplementedError

    def add_bot(self, level: str) -> None:
        """In the lobby. Adds a chair if all are taken, up to five."""
        raise NotImplementedError

    def add_human(self, name: str) -> None:
        """In the lobby: one more person on this terminal."""
        raise NotImplementedError

    def set_bot(self, seat: int, level: str) -> None:
        """Changes a bot's level."""
        raise NotImplementedError

    def move_seat(self, seat: int, to: int) -> None:
        """In the lobby: changes the turn order, which counts when it is not shuffled."""
        raise NotImplementedError

    def remove(self, seat: int) -> None:
        """In the lobby: frees the seat of a bot or of anyone."""
        raise NotImplementedError

    def dismiss(self, key: str) -> None:
        """Sends away one of `table.waiting`."""
        raise NotImplementedError

    def start(self) -> None:
        """Starts with those seated, two at least."""
        raise NotImplementedError

    def stand_in(self, seat: int, level: str = "medium") -> None:
        """Lets a bot play for a person until they are back. An empty level calls it off."""
        raise NotImplementedError

    def give_seat(self, seat: int, key: str) -> None:
        """Gives a bot's or an absent player's seat, and its hand, to one of `table.waiting`."""
        raise NotImplementedError

    def pause(self, paused: bool = True) -> None:
        """Stops and restarts the bots."""
        raise NotImplementedError

    def set_pace(self, seconds: float) -> None:
        raise NotImplementedError

    def go_on(self) -> None:
        """Plays on at a table that is `held`, without waiting for anyone."""
        raise NotImplementedError

    def rematch(self, *, at_once: bool = False) -> None:
        """After the game: the same table, back in the lobby or started at once. A new save."""
        raise NotImplementedError

    async def wait_for_farewells(self, seconds: float = 10) -> None:
        """After the game: returns once players and spectators have the result, or time is up."""
        raise NotImplementedError
