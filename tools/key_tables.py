"""Writes the manual's tables of keys from the keymap.

python -m tools.key_tables
"""

import re
from collections.abc import Sequence
from pathlib import Path

from istanbul.tui import keymap

DOCS = Path(__file__).parents[1] / "docs"
TABLES = {"game": keymap.GAME, "replay": keymap.REPLAY, "analysis": keymap.ANALYSIS}
PAGES = {DOCS / "playing.md": ("game", "replay"), DOCS / "analysis.md": ("analysis",)}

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


def up_to_date(path: Path) -> str:
    """Each table follows its mark, `<!-- keys: NAME -->`."""
    page = path.read_text("utf-8")
    for name in PAGES[path]:
        mark = rf"(<!-- keys: {name} -->\n\n)(?:\|.*\n)*"
        page, found = re.subn(mark, rf"\g<1>{table(TABLES[name])}", page)
        if found != 1:
            raise ValueError(f"{path.name} must have one table of keys marked {name}")
    return page


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(up_to_date(each), "utf-8", newline="\n")
