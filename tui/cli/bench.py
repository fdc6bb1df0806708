"""`istanbul bench`: how fast the rules run, and a signature of what they do."""

import json
import time
import zlib
from collections.abc import Callable
from itertools import count, product
from random import Random

from ...core import Game
from ...core.components import SETUPS
from ...core.game import ENCOUNTER_ORDERS
from ...core.layouts import LAYOUTS
from ..i18n import N_, _

SIGNED_EVENTS = 400  # of each kind of game

_LABELS = {
    "playout_events": N_("Random playouts, events a second"),
    "perft_leaves": N_("Perft, leaves a second"),
    "copies": N_("Copies a second"),
    "python_events": N_("legal_moves and play from Python, events a second"),
}


def report(seconds: float, *, as_json: bool) -> str:
    rates = {name: round(_rate(work, seconds)) for name, work in _measures().items()}
    if as_json:
        return json.dumps({"per_second": rates, "signature": signature()}) + "\n"
    rows = [(_(_LABELS[name]), f"{rate:,}".replace(",", " ")) for name, rate in rates.items()]
    rows.append((_("Signature"), signature()))
    width = max(len(label) for label, _figure in rows)
    return "".join(f"{label:<{width}}  {figure:>13}\n" for label, figure in rows)


def signature() -> str:
    """A checksum of every legal move along games of each kind.

    Moves are sorted and picked by the checksum itself, so that it depends on the rules alone:
    not on the generator's order, nor on any source of random numbers.
    """
    checksum = 0
    for options in product(SETUPS, LAYOUTS, ENCOUNTER_ORDERS):
        game = Game(*options)
        for _event in range(SIGNED_EVENTS):
            moves = sorted(map(str, game.legal_moves()))
            checksum = zlib.crc32(";".join(moves).encode(), checksum)
            busy = [move for move in moves if not move.endswith(("idle", "end"))] or moves
            if busy:
                game.play(busy[checksum % len(busy)])
    return f"{checksum:08x}"


def python_game(rng: Random) -> int:
    """Plays a random game one call at a time, and returns its number of events."""
    game, events = Game(4), 0
    while moves := game.legal_moves():
        game.play(rng.choice(moves))
        events += 1
    return events


def _measures() -> dict[str, Callable[[], int]]:
    seeds, rng, opened = count(), Random(0), Game(4)
    while opened.is_chance:
        opened.play(min(opened.legal_moves(), key=str))
    return {
        "playout_events": lambda: Game(4).playout(next(seeds)),
        "perft_leaves": lambda: opened.perft(5),
        "copies": lambda: len([opened.copy() for _copy in range(100)]),
        "python_events": lambda: python_game(rng),
    }


def _rate(work: Callable[[], int], seconds: float) -> float:
    start = time.perf_counter()
    done = work()
    while time.perf_counter() - start < seconds:
        done += work()
    return done / (time.perf_counter() - start)
