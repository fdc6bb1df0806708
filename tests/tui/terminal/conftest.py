from tests.helpers.terminals import terminal

__all__ = ["terminal"]
