"""The computer opponents."""

from .bot import Bot
from .levels import LEVELS

__all__ = ["LEVELS", "Bot"]
