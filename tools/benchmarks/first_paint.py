"""Time from the command to its first full screen, beside an empty Textual app's. Not on Windows.

python tests/benchmarks/first_paint.py
"""

import os
import pty
import select
import subprocess
import sys
import tempfile
import termios
import time
from statistics import median

RUNS = 21
PATIENCE = 30  # seconds
EMPTY = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("painted")
Empty().run()
"""
# Each command, with a word that shows once it has painted.
COMMANDS = {
    "empty Textual app": (["-c", EMPTY], "painted"),
    "istanbul": (["-m", "istanbul.tui"], "Settings"),
    "istanbul --lang fr": (["-m", "istanbul.tui", "--lang", "fr"], "Réglages"),
    "istanbul play": (["-m", "istanbul.tui", "play"], "Fountain"),
}


def seconds_to_paint(arguments, word, bytecode):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "ISTANBUL_HOME": home, "LANGUAGE": "en", "TERM": "xterm"}
        environment.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=bytecode)
        terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        start, shown = time.perf_counter(), b""
        with subprocess.Popen([sys.executable, *arguments], env=environment, **terminal) as process:
            try:
                while word.encode() not in shown:
                    if not select.select([ours], [], [], PATIENCE)[0]:
                        sys.exit(f"{arguments} never showed {word!r}:\n{shown[-2000:]!r}")
                    shown += os.read(ours, 65536)
                return time.perf_counter() - start
            finally:
                process.kill()
                os.close(ours)
                os.close(theirs)


def main():
    with tempfile.TemporaryDirectory() as bytecode:
        # The first run only compiles the modules, as installing does.
        _first, *runs = (
            {name: seconds_to_paint(*how, bytecode) for name, how in COMMANDS.items()}
            for _ in range(RUNS + 1)
        )
    for name in COMMANDS:
        ratio = median(run[name] / run["empty Textual app"] for run in runs)
        print(f"{name:20} {median(run[name] for run in runs) * 1000:5.0f} ms  {ratio:.2f}x")


if __name__ == "__main__":
    main()
