"""From a key press to the repainted game screen, and its memory, on a real pty. Not on Windows.

python tests/benchmarks/screen.py

The time to the first paint is in first_paint.py.
"""

import contextlib
import os
import pty
import random
import select
import subprocess
import sys
import tempfile
import termios
import time
from itertools import cycle, islice
from statistics import median, quantiles

PRESSES = 120
PATIENCE = 30  # seconds
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
LAUNCH = """
from istanbul.tui.settings import Overrides
from istanbul.tui.launch import Play, show
show({start}, Overrides(name="Ada", language="en", pace=0))
"""

# Keys that lead round in a circle, each with a word that only its repaint brings.
OWN_TURN = [(UP, "fabric,"), ("\r", "Fill up"), ("u", "Leaves an"), (DOWN, "Use the arrows")]
LOOKING = [(RIGHT, "Collect two"), (LEFT, "Show enough")]

# The game, what shows once it is ready, the keys that prepare the circle, and the circle.
SCENES = {
    "your turn": ('Play(("easy",) * 4, seed=1)', "Your turn", "", OWN_TURN),
    "hard bots think": (
        'Play(("hard",) * 5, humans=0, seed=1)',
        "Watching",
        "\t" * 2 + UP * 3 + LEFT * 3,
        LOOKING,
    ),
}


class Terminal:
    def __init__(self, descriptor):
        self._descriptor = descriptor

    def seconds_until(self, word, keys=""):
        start, shown = time.perf_counter(), b""
        os.write(self._descriptor, keys.encode())
        while word.encode() not in shown:
            if time.perf_counter() - start > PATIENCE:
                sys.exit(f"{word!r} never showed:\n{shown[-2000:]!r}")
            shown += self._read(1)
        # The rest of a repaint follows at once; the clock stops at its last byte.
        end = time.perf_counter()
        while self._read(0.002):
            end = time.perf_counter()
        return end - start

    def idle(self, seconds):
        deadline = time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            self._read(left)

    def _read(self, seconds):
        ready = select.select([self._descriptor], [], [], seconds)[0]
        return os.read(self._descriptor, 65536) if ready else b""


@contextlib.contextmanager
def started(start, size, peaks):
    """Yields the game's terminal, and adds its peak of memory, in MB, to `peaks`."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "ISTANBUL_HOME": home, "ISTANBUL_DISCOVERY": "loopback"}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        command = [sys.executable, "-c", LAUNCH.format(start=start)]
        ends = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        with subprocess.Popen(command, env=environment, **ends) as process:
            try:
                yield Terminal(ours)
            finally:
                process.kill()
                peak = os.wait4(process.pid, 0)[2].ru_maxrss
                peaks.append(peak / (2**20 if sys.platform == "darwin" else 2**10))
                os.close(ours)
                os.close(theirs)


def main():
    rng = random.Random(1)
    print(f"{'':26}{'median':>9}{'p95':>9}{'memory':>9}   (targets: 30 ms at p95, 150 MB)")
    for size in (80, 24), (120, 40):
        for name, (start, ready, preparation, circle) in SCENES.items():
            times, peaks = [], []
            with started(start, size, peaks) as terminal:
                terminal.seconds_until(ready)
                terminal.seconds_until("", preparation)
                terminal.idle(0.5)
                for keys, word in islice(cycle(circle), PRESSES):
                    # Uneven, so that presses fall anywhere between the screen's frames.
                    terminal.idle(rng.uniform(0.02, 0.06))
                    times.append(terminal.seconds_until(word, keys) * 1000)
            label, p95 = f"{size[0]}x{size[1]}, {name}", quantiles(times, n=20)[-1]
            print(f"{label:26}{median(times):6.1f} ms{p95:6.1f} ms{peaks[0]:6.0f} MB")


if __name__ == "__main__":
    main()
