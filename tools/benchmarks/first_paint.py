"""Time from the command to its first full screen, beside an empty Textual app's."""

import sys
import tempfile
import time
from collections.abc import Sequence
from statistics import median

from .terminal import running

RUNS = 21
EMPTY = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("painted")
Empty().run()
"""
# Python's arguments, with a word that shows once it has painted.
COMMANDS = {
    "istanbul": (["-m", "istanbul.tui"], "Settings"),
    "istanbul --lang fr": (["-m", "istanbul.tui", "--lang", "fr"], "Réglages"),
    "istanbul play": (["-m", "istanbul.tui", "play"], "Fountain"),
}


def seconds_to_paint(python: str, arguments: Sequence[str], word: str, bytecode: str) -> float:
    """`bytecode` is a folder for it, which the first run fills, as installing would."""
    environment = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    start = time.perf_counter()
    with running([python, *arguments], (80, 24), environment) as terminal:
        terminal.wait_for(word)
        return time.perf_counter() - start


def main() -> None:
    commands = {"empty Textual app": (["-c", EMPTY], "painted"), **COMMANDS}
    with tempfile.TemporaryDirectory() as bytecode:
        _first, *runs = (
            {
                name: seconds_to_paint(sys.executable, *how, bytecode)
                for name, how in commands.items()
            }
            for _ in range(RUNS + 1)
        )
    for name in commands:
        ratio = median(run[name] / run["empty Textual app"] for run in runs)
        print(f"{name:20} {median(run[name] for run in runs) * 1000:5.0f} ms  {ratio:.2f}x")


if __name__ == "__main__":
    main()
