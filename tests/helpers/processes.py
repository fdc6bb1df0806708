"""Runs the real command in processes of its own."""

import os
import re
import subprocess
import sys
import time

LIMIT = 60  # seconds for anything at all, on a loaded machine
COMMAND = [sys.executable, "-m", "istanbul.tui"]


class Process:
    """Its output goes to files, so that it never waits for a reader."""

    def __init__(self, folder, *words, env=None, prefix=(), python=sys.executable):
        folder.mkdir()
        self._out, self._err = folder / "out", folder / "err"
        with self._out.open("wb") as out, self._err.open("wb") as err:
            self.popen = subprocess.Popen(
                [*prefix, python, *COMMAND[1:], *map(str, words)],
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                cwd=folder.parent,
                env=os.environ | (env or {}),
            )

    @property
    def out(self):
        return self._out.read_text("utf-8", "replace")

    @property
    def err(self):
        return self._err.read_text("utf-8", "replace")

    def until(self, condition):
        deadline = time.monotonic() + LIMIT
        while not (found := condition()):
            ended = self.popen.poll() is not None and not condition()
            assert not ended and time.monotonic() < deadline, self.err
            time.sleep(0.02)
        return found

    def address(self):
        return self.until(lambda: re.search(r"127\.0\.0\.1:\d+(?=,)", self.err))[0]

    def wait(self):
        return self.popen.wait(LIMIT)
