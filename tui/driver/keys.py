"""Names a key of another alphabet as Textual does the Latin one in its place."""

from textual import events

from ..terminal.layouts import Keyboard

_NAMES = {"?": "question_mark", " ": "space"}


def as_latin(event: events.Key, keyboard: Keyboard) -> str | None:
    """Empty or None as for `Keyboard.latin`."""
    if event.key.startswith("ctrl+") and not event.key.isascii():
        latin = keyboard.latin(event.key.removeprefix("ctrl+"))
        return latin and f"ctrl+{latin}"
    latin = keyboard.latin(event.character) if event.character else None
    return latin and _NAMES.get(latin, latin)
