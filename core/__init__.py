"""The rules of Istanbul and its bots. The names exported here are the public interface."""

from .errors import IllegalMove, MalformedMove
from .game import Game
from .notation import Move

__all__ = ["Game", "IllegalMove", "MalformedMove", "Move"]
