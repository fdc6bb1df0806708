"""The decisions of a turn, as menus and pickers."""
