"""A record as turns, with what the player to move knew at each moment."""

from collections import Counter
from collections.abc import Iterator

from ...actions import is_final
from ...game import Game
from ...notation import Move
from ...record import Record
from .findings import Turn


class Story:
    def __init__(self, record: Record) -> None:
        self.events = record.events
        self._games = [record.start()]
        for event in record.events:
            self._games.append(self._games[-1].copy())
            self._games[-1].play(event)
        self.turns = tuple(self._turns())
        self._held = list(self._cards_found_out())

    def game_at(self, at: int) -> Game:
        """All that the record holds after so many events."""
        return self._games[at].copy()

    def view_at(self, at: int) -> Game:
        """Where the record hides the mover's cards, those that it later shows are put back."""
        seat = self._games[at].seat
        view = self._games[at].seen_by(seat)
        cards = view.hidden_cards(seat)
        for holder, card, drawn, shown in self._held:
            if holder == seat and drawn < at <= shown and "?" in cards:
                cards[cards.index("?")] = card
        hand = f"hand {seat} {' '.join(cards)}"
        if cards != view.hidden_cards(seat) and view.is_legal(hand):
            view.play(hand)
        return view

    def runs(self, turn: Turn) -> Iterator[tuple[int, tuple[Move, ...]]]:
        """Each run of decisions up to one that cannot be taken back, and where it begins."""
        begin = turn.start
        for at in range(turn.start, turn.stop):
            event = self.events[at]
            if event.is_chance:
                if begin < at:  # cut short by hands dealt again, in a takeover
                    yield begin, self.events[begin:at]
                begin = at + 1
            elif is_final(event, self._games[at + 1]):
                yield begin, self.events[begin : at + 1]
                begin = at + 1

    def _turns(self) -> Iterator[Turn]:
        start = next((at for at, game in enumerate(self._games) if not game.is_chance), None)
        while start is not None and start < len(self.events):
            game = self._games[start]
            if game.snapshot()["step"] in ("settle", "over"):
                return
            ends = (at for at in range(start, len(self.events)) if self.events[at].verb == "end")
            stop = next(ends, len(self.events) - 1) + 1
            yield Turn(game.seat, game.round, start, stop)
            start = stop

    def _cards_found_out(self) -> Iterator[tuple[int, str, int, int]]:
        """The seat, the card, and the events by which it came and went.

        It is taken for the last that the seat drew, so that nobody is blamed for sitting on a card
        that they may not have had.
        """
        draws: list[list[int]] = [[] for _ in range(self._games[0].players)]
        for at, event in enumerate(self.events):
            before, after = self._games[at : at + 2]
            seat = before.secret_of(event) if event.is_chance else before.seat
            if seat is None:
                continue
            unknown = Counter(after.hidden_cards(seat))["?"]
            if event.is_chance:
                kept = draws[seat] if event.verb == "drew" else []
                draws[seat] = kept + [at] * (unknown - len(kept))
            elif unknown < len(draws[seat]) and event.card:
                yield seat, event.card, draws[seat].pop(), at
