"""The rules of Istanbul and its bots. The names exported here are the public interface."""

from .bots import Bot
from .errors import IllegalMove, MalformedMove
from .game import Game
from .notation import Move

__all__ = ["Bot", "Game", "IllegalMove", "MalformedMove", "Move"]
