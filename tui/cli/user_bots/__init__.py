"""Finds the bot that a command names: a level, or a user's own as `module:name` or `path:name`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce, wraps
from typing import Any

from ....core import Bot, Game, Move
from ....core.bots import LEVELS
from ....core.bots.player import BotRaised, Choose, Player
from ...i18n import _
from .. import values
from .folders import Folder, locate


class _Guest:
    """A user's bot, which thinks with its own folder's modules in place."""

    def __init__(self, bot: object, choose: Choose, folder: Folder) -> None:
        @wraps(choose, updated=())  # so that its parameters can be seen
        def at_home(view: Game, /, **limits: object) -> Move | str:
            with folder:
                return choose(view, **limits)

        self._bot = bot
        self.choose: Callable[..., Move | str] = at_home

    def __getattr__(self, name: str) -> Any:
        return getattr(self._bot, name)


def is_level(spec: str) -> bool:
    return spec.lower() in LEVELS


def with_weights(spec: str) -> tuple[str, str] | None:
    """The level and the file of `hard@FILE`, unless that only begins the path of a user's bot."""
    level, at, weights = spec.partition("@")
    is_own = re.search(r"\.py:[\w.]+$", weights, re.IGNORECASE)
    return (level, weights) if at and is_level(level) and not is_own else None


def load_bot(
    spec: str, seed: int | None = None, threads: int | None = None, weights: str | None = None
) -> Player:
    """The name may be a class, an object with `choose(view)`, or such a function itself.

    `weights` is a file, for a level. Raises ValueError with a sentence for the user.
    """
    if is_level(spec):
        return _level(spec.lower(), seed, threads, weights)
    found, folder = find_bot(spec)
    with _blaming(spec), folder:
        bot: Any = found() if isinstance(found, type) else found
        choose = getattr(bot, "choose", bot)
    if not callable(choose):
        raise ValueError(_("The bot {bot} has no choose(view); give it one.").format(bot=spec))
    return _Guest(bot, choose, folder)


def find_bot(spec: str) -> tuple[Any, Folder]:
    """Imports what a user's bot is made from, and makes none. Raises as `load_bot` does."""
    module, name = split_spec(spec)
    with _blaming(spec):
        folder, load = locate(module)
        with folder:
            return reduce(getattr, name.split("."), load()), folder


def split_spec(spec: str) -> tuple[str, str]:
    """The module or path, and the name in it. Raises as `load_bot` does."""
    module, _colon, name = spec.rpartition(":")
    if not (module and all(part.isidentifier() for part in name.split("."))):
        sentence = _("“{bot}” is not a bot; name {levels}, or your own as module:name.")
        raise ValueError(sentence.format(bot=spec, levels=", ".join(LEVELS)))
    return module, name


def _level(level: str, seed: int | None, threads: int | None, weights: str | None) -> Bot:
    if weights is None:
        return Bot(level, seed, threads)
    try:
        return Bot(level, seed, threads, values.path(weights))
    except (OSError, ValueError) as error:
        sentence = _("The weights in {file} cannot be used ({detail}); name another file.")
        detail = getattr(error, "strerror", None) or error
        raise ValueError(sentence.format(file=weights, detail=detail)) from error


@contextmanager
def _blaming(spec: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # the user's code may raise anything
        sentence = _("The bot {bot} cannot be loaded ({error}); check its name and its code.")
        raise ValueError(sentence.format(bot=spec, error=BotRaised(error))) from error
