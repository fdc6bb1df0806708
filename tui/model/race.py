"""When each ruby of a game was won, and where."""

from typing import NamedTuple

from ...core.effects import effect
from ...core.record import Record

# The decisions that can bring a ruby: at the Sultan's, the Dealer's, a Mosque, the Wainwright's.
SOURCES = ("deliver", "buy", "mosque", "extend")


class Ruby(NamedTuple):
    seat: int
    round: int
    source: str


def rubies_won(record: Record) -> list[Ruby]:
    game, won = record.start(), []
    for event in record.events:
        if event.verb in SOURCES:
            won += [Ruby(game.seat, game.round, event.verb)] * effect(game, event).rubies
        game.play(event)
    return won
