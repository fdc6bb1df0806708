"""Who is at this screen: a finger or a keyboard, and this machine's user or a served guest."""

# The least that a finger can hit. A phone shows a cell as about 8 by 18 pixels.
TAP_COLUMNS, TAP_ROWS = 5, 2

_touch = _served = False


def is_touch() -> bool:
    """Like the language, it can change mid-run."""
    return _touch


def set_touch(touch: bool) -> None:
    global _touch
    _touch = touch


def is_served() -> bool:
    """To a guest, who has a seat and nothing else of this machine."""
    return _served


def set_served(served: bool) -> None:
    global _served
    _served = served
