"""The computer opponents."""

from .bot import LEVELS, Bot

__all__ = ["LEVELS", "Bot"]
