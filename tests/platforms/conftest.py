"""Tests that need another system's Python. `make platforms` sets those up, and then runs these."""

from functools import partial

import pytest

from tests.helpers.friends import Friend
from tests.helpers.friends import friend as friend
from tests.helpers.lan import lan as lan
from tools.platforms.systems import WINDOWS


@pytest.fixture
def python_of():
    def launcher(system):
        if not system.ready.exists():
            pytest.skip(f"{system.name} is not set up")
        return system.launcher

    return launcher


@pytest.fixture
def on_windows(spawn, tmp_path, python_of):
    """Like `friend`."""
    return partial(Friend, partial(spawn, python=python_of(WINDOWS)), tmp_path)
