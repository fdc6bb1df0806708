"""Whether this screen is worked by a finger. Like the language, it can change mid-run."""

# The least that a finger can hit. A phone shows a cell as about 8 by 18 pixels.
TAP_COLUMNS, TAP_ROWS = 5, 2

_touch = False


def is_touch() -> bool:
    return _touch


def set_touch(touch: bool) -> None:
    global _touch
    _touch = touch
