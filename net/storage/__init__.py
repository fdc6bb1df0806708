"""Saves, keys and folders. `journal` is the format alone, and touches no file."""
