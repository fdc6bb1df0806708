"""The focus, and the prompts that are open: what arrows, Enter and Back do."""

from collections.abc import Sequence

from ....core import Move
from ....core.layouts import SIDE
from ...keymap import PLACE_KEYS
from ..menu import Asker, Item, Prompt, row_after, rows_by_key
from ..targets import Spot, Zone


class Weighty(Item):
    """A row that runs something, and like a move takes a second tap."""


class Cursor:
    """The board is top left, the players and the hand are below it, and the menu is beside them."""

    def __init__(self, layout: Sequence[int], players: int) -> None:
        self._layout, self._players = list(layout), players
        self._askers: list[Asker] = []
        self._opened_from: list[tuple[Prompt, Spot]] = []
        self._place = layout[0]  # where the focus comes back onto the board
        self.hand: Sequence[str] = ()
        self.prompt = Prompt("")
        self.focus = Spot(Zone.MENU, 0)
        self.armed = False  # a tap has previewed the focus, so that another would choose it

    @property
    def is_nested(self) -> bool:
        return bool(self._opened_from)

    @property
    def choice(self) -> Item | None:
        """What Enter would choose."""
        zone, at = self.focus
        if zone is Zone.MENU:
            return self.prompt.rows[at] if at < len(self.prompt.rows) else None
        if zone is Zone.HAND:
            return self.prompt.cards.get(self.hand[at])
        return self.prompt.places.get(at) if zone is Zone.BOARD else None

    def shortcuts(self) -> dict[str, Spot]:
        """The letters that choose something at once."""
        places = zip(PLACE_KEYS, self._layout, strict=True) if self.prompt.places else ()
        return {key: Spot(Zone.BOARD, place) for key, place in places} | {
            key: Spot(Zone.MENU, row) for key, row in rows_by_key(self.prompt.rows).items()
        }

    def numbered(self) -> dict[str, Spot]:
        """The digits that lead to a bet. Since dice follow, they do not choose it."""
        rows = reversed(list(enumerate(self.prompt.rows)))
        return {
            str(choice.move.args[0])[0]: Spot(Zone.MENU, row)
            for row, choice in rows
            if choice.move and choice.move.verb == "bet"
        }

    def ask(self, asker: Asker, place: int) -> None:
        """Starts over with a new decision, which is about this Place."""
        self._askers, self._opened_from, self._place = [asker], [], place
        self.prompt = asker()
        self.point(self.prompt.start)

    def refresh(self) -> None:
        """Builds the same prompt again, keeping the focus if it is still there."""
        self.prompt = self._askers[-1]()
        if not self._exists(self.focus):
            self.point(self.prompt.start)

    def tap(self, spot: Spot) -> bool:
        """Returns whether to choose it now: at once if that is harmless, else at a second tap."""
        again = self.armed and self.focus == spot
        self.point(spot)
        choice = self.choice
        if self.focus != spot or choice is None or choice.refusal:
            return False
        if again or choice.back or choice.opens or (choice.run and not isinstance(choice, Weighty)):
            return True
        self.armed = True
        return False

    def point(self, spot: Spot) -> None:
        self.armed = False
        self.focus = spot if self._exists(spot) else Spot(Zone.BOARD, self._place)
        if self.focus.zone is Zone.BOARD:
            self._place = self.focus.at

    def choose(self, choice: Item | None) -> Move | None:
        """Returns the move that is to be played, if any. A refused choice does nothing."""
        self.armed = False
        if choice is None:
            self.point(self.prompt.start)
        elif choice.refusal:
            pass
        elif choice.back:
            self.back()
        elif choice.opens:
            self._askers.append(choice.opens)
            self._opened_from.append((self.prompt, self.focus))
            self.prompt = choice.opens()
            self.point(self.prompt.start)
        elif choice.run:
            choice.run()
            self.refresh()
        else:
            return choice.move
        return None

    def back(self) -> bool:
        """Closes the innermost prompt. False if none was open."""
        if not self.is_nested:
            return False
        self.armed = False
        self._askers.pop()
        self.prompt, self.focus = self._opened_from.pop()
        return True

    def back_to_top(self) -> None:
        while self.back():
            pass

    def next_zone(self, step: int) -> None:
        starts = [Spot(zone, self._place if zone is Zone.BOARD else 0) for zone in Zone]
        starts = [spot for spot in starts if self._exists(spot)]
        here = [spot.zone for spot in starts].index(self.focus.zone)
        self.point(starts[(here + step) % len(starts)])

    def step(self, across: int, down: int) -> None:
        choice = self.choice
        if across and self.focus.zone is Zone.MENU and choice and choice.step:
            self.armed = False
            choice.step(across)
            self.refresh()
        elif self._exists(spot := self._neighbour(across, down)):
            self.point(spot)

    def _neighbour(self, across: int, down: int) -> Spot:
        zone, at = self.focus
        start = self.prompt.start
        menu = start if start.zone is Zone.MENU else Spot(Zone.MENU, 0)
        match zone:
            case Zone.MENU if across:
                return Spot(Zone.BOARD, self._place) if across < 0 else self.focus
            case Zone.MENU:
                return Spot(zone, row_after(self.prompt.rows, at, down))
            case Zone.BOARD:
                row, column = divmod(self._layout.index(at), SIDE)
                row, column = max(row + down, 0), max(column + across, 0)
                if row == SIDE:
                    return Spot(Zone.PLAYERS, 0)
                return menu if column == SIDE else Spot(zone, self._layout[row * SIDE + column])
            case Zone.PLAYERS if across:
                return menu if across > 0 else self.focus
            case Zone.PLAYERS if at + down < 0:
                return Spot(Zone.BOARD, self._layout[self._layout.index(self._place) % SIDE - SIDE])
            case Zone.PLAYERS:
                return Spot(zone, at + down) if at + down < self._players else Spot(Zone.HAND, 0)
            case Zone.HAND if down:
                return Spot(Zone.PLAYERS, self._players - 1) if down < 0 else self.focus
            case Zone.HAND:
                return Spot(zone, at + across) if at + across < len(self.hand) else menu

    def _exists(self, spot: Spot) -> bool:
        counts = {
            Zone.MENU: len(self.prompt.rows),
            Zone.PLAYERS: self._players,
            Zone.HAND: len(self.hand),
        }
        return spot.zone is Zone.BOARD or 0 <= spot.at < counts[spot.zone]
