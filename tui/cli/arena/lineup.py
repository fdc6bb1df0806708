"""Who plays in a match: what was typed for each bot, read and checked."""

import re
from argparse import ArgumentTypeError
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from ....core.bots.player import Player
from ....core.components import SETUPS
from ...i18n import _
from .. import values
from ..user_bots import is_level, load_bot, split_spec

USUAL_BOTS: Final = ("hard", "medium", "easy")
USUAL_SECONDS: Final = 0.01

read_seconds = values.seconds(3600)
read_iterations = values.whole(1, 10**9)

_LIMIT: Final = r"[-+]?[\d.]+(?:e[-+]?\d+)?[si]?"
_OWN_FILE: Final = re.compile(r"(.+\.py):[\w.]+(@[^:]*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Entrant:
    name: str  # as typed
    bot: str  # for `load_bot`
    seconds: float | None  # for a decision
    iterations: int | None
    weights: str | None = None  # a file, for a level

    @property
    def is_users(self) -> bool:
        return not is_level(self.bot)

    def new_bot(self, seed: int, threads: int) -> Player:
        """Raises ValueError with a sentence for the user."""
        return load_bot(self.bot, seed, threads, self.weights)


def read_lineup(
    words: Sequence[str], players: int | None, seconds: float | None, iterations: int | None
) -> tuple[Entrant, ...]:
    """An entrant for each seat. It runs no user's code. Raises ValueError with a sentence."""
    names = [name for word in words for name in _names(word)] or USUAL_BOTS[:players]
    players = players or min(max(len(names), min(SETUPS)), max(SETUPS))
    if len(names) > players:
        sentence = _("{bots} bots do not fit in {players} seats; name fewer.")
        raise ValueError(sentence.format(bots=len(names), players=players))
    if seconds is None and iterations is None:
        seconds = USUAL_SECONDS
    entrants = [_entrant(name, seconds, iterations) for name in names]
    for entrant in entrants:
        if entrant.is_users:
            split_spec(entrant.bot)
        else:
            entrant.new_bot(0, 1)
    return (*entrants, *[entrants[-1]] * (players - len(entrants)))


def _names(word: str) -> list[str]:
    """Commas part bots, but for those in the path of a file that is there."""
    own = _OWN_FILE.fullmatch(word)
    file = own[1] if own else re.sub(f"@{_LIMIT}$", "", word.partition("@")[2])
    if "," in file and values.path(file).is_file() and not (own and "," in (own[2] or "")):
        return [word]
    return [name.strip() for name in word.split(",") if name.strip()]


def _entrant(name: str, seconds: float | None, iterations: int | None) -> Entrant:
    bot, weights, limit = _parts(name)
    try:
        if limit is not None and limit.endswith("i"):
            seconds, iterations = None, read_iterations(limit[:-1])
        elif limit is not None:
            seconds, iterations = read_seconds(limit.removesuffix("s")), None
    except ArgumentTypeError:
        sentence = _("“{bot}” has no usable limit; write seconds as @0.1, or iterations as @500i.")
        raise ValueError(sentence.format(bot=name[-60:])) from None
    return Entrant(name, bot, seconds, iterations, weights)


def _parts(name: str) -> tuple[str, str | None, str | None]:
    """The bot, its weights and its limit. Any path may hold an @ or a colon of its own."""
    level, at, rest = name.partition("@")
    if not (at and is_level(level)) or _OWN_FILE.fullmatch(name):
        bot, at, limit = name.rpartition("@")
        return (bot, None, limit) if at and ":" not in limit else (name, None, None)
    if re.fullmatch(_LIMIT, rest):
        return level, None, rest
    if values.path(rest).is_file():
        return level, rest, None
    file, at, limit = rest.rpartition("@")
    if at and (re.fullmatch(_LIMIT, limit) or values.path(file).is_file()):
        return level, file, limit
    if first := re.fullmatch(f"({_LIMIT})@(.+)", rest):
        return level, first[2], first[1]
    is_path = re.search(r"[/\\]|\.[a-z]", rest, re.IGNORECASE) or (rest and Path(rest).exists())
    return (level, rest, None) if is_path else (level, None, rest)
