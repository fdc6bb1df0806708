"""The decisions of a turn as menus and pickers. Nothing here knows Textual."""
