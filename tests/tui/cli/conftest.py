from typing import NamedTuple

import pytest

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
