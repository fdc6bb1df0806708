"""Writes the manual's tables of keys from the keymap.

python -m tools.key_tables
"""

import re
from collections.abc import Sequence
from pathlib import Path

from istanbul.tui import keymap

PAGE = Path(__file__).parents[1] / "docs" / "playing.md"
TABLES = {"game": keymap.GAME, "replay": keymap.REPLAY}

_WRITTEN = {
    "question_mark": "`?`",
    "shift+tab": "Shift+Tab",
    "pageup": "Page Up",
    "pagedown": "Page Down",
}


def table(bindings: Sequence[keymap.Binding]) -> str:
    rows = [f"| {_keys(binding)} | {binding.help} |\n" for binding in bindings]
    return "| Key | Does |\n|---|---|\n" + "".join(rows)


def _keys(binding: keymap.Binding) -> str:
    if len(binding.keys) > 3:
        return binding.cap
    names = (
        _WRITTEN.get(key, f"`{key}`" if len(key) == 1 else key.title()) for key in binding.keys
    )
    return ", ".join(names)


def up_to_date(page: str) -> str:
    """Each table follows its mark, `<!-- keys: NAME -->`."""
    for name, bindings in TABLES.items():
        page, found = re.subn(
            rf"(<!-- keys: {name} -->\n\n)(?:\|.*\n)*", rf"\g<1>{table(bindings)}", page
        )
        if found != 1:
            raise ValueError(f"{PAGE.name} must have one table of keys marked {name}")
    return page


if __name__ == "__main__":
    PAGE.write_text(up_to_date(PAGE.read_text("utf-8")), "utf-8", newline="\n")
