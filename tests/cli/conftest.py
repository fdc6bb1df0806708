from typing import NamedTuple

import pytest
from processes import Process

from istanbul.tui.cli import console, main
from istanbul.tui.i18n import set_language


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def istanbul(capsys):
    """Runs the command in this process."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as ending:
            status = ending.code
        return Ran(status, *capsys.readouterr())

    yield run
    set_language("en")
    console.keep_to_ascii(False)


@pytest.fixture
def spawn(tmp_path):
    started = []

    def start(*words, **options):
        started.append(Process(tmp_path / f"process-{len(started)}", *words, **options))
        return started[-1]

    yield start
    for process in started:
        process.popen.kill()
        process.popen.wait()
