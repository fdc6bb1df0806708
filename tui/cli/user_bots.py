"""Finds the bot that a command names: a level, or a user's own as `module:name`."""

import importlib
import sys
from functools import reduce
from pathlib import Path
from typing import Any

from ...core import Bot
from ...core.bots import LEVELS
from ...core.bots.player import Choose, Player
from ..i18n import _


class _Function:
    def __init__(self, choose: Choose) -> None:
        self.choose = choose


def load_bot(spec: str, seed: int | None = None, threads: int | None = None) -> Player:
    """The name may be a class, an object with `choose(view)`, or such a function itself.

    Raises ValueError with a sentence for the user.
    """
    if spec.lower() in LEVELS:
        return Bot(spec.lower(), seed, threads)
    module, _colon, name = spec.rpartition(":")
    if not (module and name):
        sentence = _("“{bot}” is not a bot; name easy, medium, hard, or your own as module:name.")
        raise ValueError(sentence.format(bot=spec))
    try:
        found = _find(module, name)
        bot: Any = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        sentence = _("The bot {bot} cannot be loaded ({error}); check its name and its code.")
        raise ValueError(
            sentence.format(bot=spec, error=f"{type(error).__name__}: {error}")
        ) from error
    player: Player = bot if hasattr(bot, "choose") else _Function(bot)
    if not callable(player.choose):
        raise ValueError(_("The bot {bot} has no choose(view); give it one.").format(bot=spec))
    return player


def _find(module: str, name: str) -> Any:
    """Looks in the current folder too. A file's path will do for the module."""
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = (folder / module).parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    return reduce(getattr, name.split("."), importlib.import_module(module))
